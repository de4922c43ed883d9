package expected

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline/puzzle"
)

// maxSize is several times the longest answer within batch's limits, in UTF-16.
const maxSize = 1 << 20

// Content is what an expected file holds.
type Content struct {
	Exists bool
	Answer string // empty unless the file holds one number
	Text   string
}

// Read reads an expected file. One that is missing is no error.
func Read(file folder.File) (Content, error) {
	data, err := output.ReadStart(file.Path(), maxSize)
	if errors.Is(err, fs.ErrNotExist) {
		if _, linkErr := os.Lstat(file.Path()); linkErr != nil {
			return Content{}, nil
		}
	}
	if err != nil {
		return Content{}, fmt.Errorf("cannot read the expected file %s: %w", file.Name(), err)
	}
	content := Content{Exists: true, Text: text.Trim(text.Decode(data))}
	if len(data) < maxSize {
		content.Answer, _ = text.ParseNumber(content.Text)
	}
	return content, nil
}

// IsScrap reports whether a file that holds no number holds so little that printing it loses nothing.
func (c Content) IsScrap() bool {
	return len(c.Text) <= 40 && !strings.ContainsAny(c.Text, "\r\n")
}

// HoldsPuzzle reports whether a regular file can be read as either puzzle.
func HoldsPuzzle(ctx context.Context, path string) bool {
	data, err := output.ReadStart(path, puzzle.MaxFileSize)
	return err == nil && slices.ContainsFunc([]puzzle.Kind{puzzle.Unicorn, puzzle.LetterBoard}, func(kind puzzle.Kind) bool {
		_, err := (&puzzle.Reader{Kind: kind}).Parse(ctx, data, "")
		return err == nil
	})
}
