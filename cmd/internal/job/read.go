package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// ReadInput reads a puzzle from whatever kind of input holds it.
func ReadInput(ctx context.Context, worker *pipeline.Worker, input *corpus.Input, stdin io.Reader) (reading puzzle.Reading, err error) {
	switch {
	case input.Err != nil:
		return reading, input.Err
	case input.IsStdin():
		reading, err = worker.ReadStream(ctx, func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil }, "")
	case input.Stream:
		reading, err = worker.ReadStream(ctx, func() (io.ReadCloser, error) { return os.Open(input.Path()) }, input.Path())
	default:
		reading, err = worker.ReadFile(ctx, input.Path())
	}
	if err == nil {
		return reading, nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read the file: %w", pathError.Err)
	}
	return reading, err
}
