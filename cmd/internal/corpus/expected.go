package corpus

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// maxExpectedSize is several times the longest answer within batch's limits, in UTF-16.
const maxExpectedSize = 1 << 20

// Expected is what an expected file holds.
type Expected struct {
	Exists bool
	Answer string // empty unless the file holds one number
	Text   string
}

// ReadExpected reads an expected file. One that is missing is no error.
func ReadExpected(file disk.File) (Expected, error) {
	data, err := disk.ReadStart(file.Path(), maxExpectedSize)
	if errors.Is(err, fs.ErrNotExist) {
		if _, linkErr := os.Lstat(file.Path()); linkErr != nil {
			return Expected{}, nil
		}
	}
	if err != nil {
		return Expected{}, fmt.Errorf("cannot read the expected file %s: %w", file.Name(), err)
	}
	content := Expected{Exists: true, Text: text.Trim(text.Decode(data))}
	if len(data) < maxExpectedSize {
		content.Answer, _ = text.ParseNumber(content.Text)
	}
	return content, nil
}

// IsScrap reports whether a file that holds no number holds so little that printing it loses nothing.
func (e Expected) IsScrap() bool {
	return len(e.Text) <= 40 && !strings.ContainsAny(e.Text, "\r\n")
}

// HoldsPuzzle reports whether a regular file can be read as any of the puzzles.
func HoldsPuzzle(ctx context.Context, path string) bool {
	data, err := disk.ReadStart(path, puzzle.MaxFileSize)
	return err == nil && slices.ContainsFunc(puzzle.Kinds(), func(kind puzzle.Kind) bool {
		_, err := (&puzzle.Reader{Kind: kind}).Parse(ctx, data, "")
		return err == nil
	})
}
