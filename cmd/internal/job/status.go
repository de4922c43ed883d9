package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

var errStoppedEarly = errors.New("an earlier file failed")

type fatalError struct{ error }

// Fatal marks an error as one that ends the whole job, and not just one file.
func Fatal(err error) error { return fatalError{err} }

func isFatal(err error) bool {
	_, fatal := errors.AsType[fatalError](err)
	return fatal
}

// fail turns the error of a file into its row's status and message.
func (j *Job) fail(ctx context.Context, row *results.Row, err error) {
	switch {
	case errors.Is(err, context.Canceled) && ctx.Err() != nil:
		*row = results.Row{Status: results.Skipped, Message: "interrupted"}
	case errors.Is(err, context.Canceled) || errors.Is(err, errStoppedEarly):
		*row = results.Row{Status: results.Skipped, Message: errStoppedEarly.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		row.Fail(results.Timeout, fmt.Sprintf("no answer within %v", j.Timeout))
	default:
		row.Fail(StatusOf(err), text.UTF8(err.Error()))
	}
	if isFatal(err) {
		j.fatal = cmp.Or(j.fatal, err)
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
