package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// explain turns the error of a file into its row's status and message.
func (j *job) explain(ctx context.Context, row *results.Row, err error) {
	switch {
	case errors.Is(err, context.Canceled) && ctx.Err() != nil:
		*row = results.Row{File: row.File, Status: results.Skipped, Message: "interrupted"}
	case errors.Is(err, context.Canceled) || errors.Is(err, errStoppedEarly):
		*row = results.Row{File: row.File, Status: results.Skipped, Message: errStoppedEarly.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		row.Fail(results.Timeout, fmt.Sprintf("no answer within %v", j.Timeout))
	default:
		row.Fail(StatusOf(err), text.UTF8(err.Error()))
	}
	if fatal, ok := errors.AsType[fatalError](err); ok {
		j.fatal = cmp.Or(j.fatal, fatal.error)
	}
}

// StatusOf tells a file that is no puzzle, or past a limit, from one that met any other error.
func StatusOf(err error) results.Status {
	_, isNoPuzzle := errors.AsType[*puzzle.Error](err)
	_, isTooLarge := errors.AsType[*pipeline.MemoryError](err)
	if isNoPuzzle || isTooLarge {
		return results.Invalid
	}
	return results.Error
}
