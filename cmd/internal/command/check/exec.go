package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/solve"
	"github.com/batch/batch/pipeline/puzzle"
)

// A solverChecker checks the answers of somebody's solver.
type solverChecker struct {
	checker
	solver *program.Solver
}

var errRejected = errors.New("the solver failed")

func (k solverChecker) Process(ctx context.Context, task solve.Task) (outcome solve.Outcome, err error) {
	row := &outcome.Row
	p, err := task.Read(ctx, row, k.Timeout)
	if err == nil {
		err = task.ReadExpected(row)
	}
	if err == nil && (row.Expected == "" || k.Verify || k.Pool.Strict) {
		err = k.solveBuiltIn(ctx, task, p, row)
	}
	if err != nil {
		return outcome, err
	}
	input := p.Bytes()
	var verdict program.Verdict
	row.Solve, err = solve.MedianOf(k.Repeat, func() (time.Duration, error) {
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
		return outcome, solve.Fatal(err) // it could not be started, and would not be for the next file
	default:
		return outcome, err
	}
	return outcome, nil
}

// leastOwnTime keeps a tight limit on the solver from ending batch's own count.
const leastOwnTime = 10 * time.Second

// solveBuiltIn stands in for a missing expected file.
func (k solverChecker) solveBuiltIn(ctx context.Context, task solve.Task, p puzzle.Puzzle, row *results.Row) error {
	limit := k.Timeout
	if limit > 0 {
		limit = max(limit, leastOwnTime)
	}
	err := task.Confirmed(ctx, p, limit, func() (*big.Int, error) {
		ctx, cancel := solve.WithTimeout(ctx, limit)
		defer cancel()
		result, err := task.Worker.Solver().Count(ctx, k.Rules.Problem(p))
		if err == nil {
			row.Expected = cmp.Or(row.Expected, result.Count.String())
		}
		return result.Count, err
	})
	if errors.Is(err, context.DeadlineExceeded) { // which would be blamed on the solver
		return fmt.Errorf("batch has no answer of its own to judge by within %v", limit)
	}
	return err
}
