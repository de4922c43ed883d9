package pairing

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/internal/raw"
	"github.com/batch/batch/pipeline/internal/usertext"
)

// maxExpectedSize is several times the longest answer within batch's limits, in UTF-32.
const maxExpectedSize = 1 << 20

// Expected is what an expected file holds.
type Expected struct {
	Exists bool
	Answer string // empty unless the file holds one number
	Text   string
}

// ReadExpected reads an expected file. One that is missing is no error.
func ReadExpected(ctx context.Context, file filetree.File) (Expected, error) {
	path := file.Path()
	data, err := raw.ReadStart(ctx, path, maxExpectedSize)
	if errors.Is(err, fs.ErrNotExist) && !filetree.Exists(path) {
		return Expected{}, nil
	}
	if err != nil {
		return Expected{}, fmt.Errorf("cannot read the expected file %s: %w", file.Name(), disk.Cause(err))
	}
	content := Expected{Exists: true, Text: usertext.Trim(string(disk.Decode(data)))}
	if len(data) < maxExpectedSize {
		content.Answer, _ = ParseAnswer(content.Text)
	}
	return content, nil
}

// ParseAnswer returns the one number that some text holds, without leading zeros.
func ParseAnswer(content string) (digits string, ok bool) { return usertext.ParseNumber(content) }
