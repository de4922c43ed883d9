package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

var errRejected = errors.New("the solver failed")

// checkSolver judges a user's solver on one input.
func (k checker) checkSolver(ctx context.Context, worker *pipeline.Worker, index int) (row results.Row, err error) {
	p, err := k.read(ctx, worker, index, &row)
	if err == nil {
		err = k.readExpected(index, &row)
	}
	if err == nil && (row.Expected == "" || k.Verify || k.Pool.Strict) {
		err = k.solveBuiltIn(ctx, worker, p, &row)
	}
	if err != nil {
		return row, err
	}
	input := p.Bytes()
	var verdict program.Verdict
	row.Solve, err = medianOf(k.Repeat, func() (time.Duration, error) {
		if verdict, err = k.solver.Judge(ctx, input, row.Expected); err == nil && verdict.Status != results.OK {
			err = errRejected
		}
		return verdict.Wall, err
	})
	switch row.Answer = verdict.Answer; {
	case err == nil:
		row.Status = results.OK
	case errors.Is(err, errRejected):
		row.Fail(verdict.Status, verdict.Message)
	case ctx.Err() == nil:
		return row, fatalError{err} // it could not be started, and would not be for the next file
	default:
		return row, err
	}
	return row, nil
}

// leastOwnTime keeps a tight limit on the solver from ending batch's own count.
const leastOwnTime = 10 * time.Second

// solveBuiltIn stands in for a missing expected file.
func (k checker) solveBuiltIn(ctx context.Context, worker *pipeline.Worker, p puzzle.Puzzle, row *results.Row) error {
	limit := k.Timeout
	if limit > 0 {
		limit = max(limit, leastOwnTime)
	}
	ctx, cancel := withTimeout(ctx, limit)
	defer cancel()
	result, err := worker.Solver().Count(ctx, k.Rules.Problem(p))
	if err == nil {
		row.Expected = cmp.Or(row.Expected, decimal(result.Count))
		err = k.confirm(ctx, worker.Solver(), p, result.Count)
	}
	if errors.Is(err, context.DeadlineExceeded) { // which would be blamed on the solver
		return fmt.Errorf("batch has no answer of its own to judge by within %v", limit)
	}
	return err
}
