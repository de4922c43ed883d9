package job

import (
	"context"
	"errors"
	"time"

	"github.com/batch/batch/cmd/internal/judge"
	"github.com/batch/batch/cmd/internal/report"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

var errRejected = errors.New("the solver failed")

// checkSolver judges a user's solver on one input.
func (k checker) checkSolver(ctx context.Context, worker *pipeline.Worker, index int) (row report.Row, err error) {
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
	var verdict judge.Verdict
	row.Solve, err = medianOf(k.Repeat, func() (time.Duration, error) {
		if verdict, err = k.solver.Judge(ctx, input, row.Expected); err == nil && verdict.Status != report.OK {
			err = errRejected
		}
		return verdict.Wall, err
	})
	switch row.Answer = verdict.Answer; {
	case err == nil:
		row.Status = report.OK
	case errors.Is(err, errRejected):
		row.Fail(verdict.Status, verdict.Message)
	case ctx.Err() == nil:
		return row, fatalError{err} // it could not be started, and would not be for the next file
	default:
		return row, err
	}
	return row, nil
}

// solveBuiltIn stands in for a missing expected file. The timeout is the solver's, not batch's.
func (k checker) solveBuiltIn(ctx context.Context, worker *pipeline.Worker, p puzzle.Puzzle, row *report.Row) error {
	result, err := worker.Solver().Count(ctx, k.Rules.Problem(p))
	if err != nil {
		return err
	}
	if row.Expected == "" {
		row.Expected = decimal(result.Count)
	}
	return k.confirm(ctx, 0, worker.Solver(), p, result.Count)
}
