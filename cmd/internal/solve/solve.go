package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/batch/batch/cmd/internal/clock"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// ReadInput reads a puzzle from whatever kind of input holds it.
func ReadInput(ctx context.Context, worker *pipeline.Worker, input *discover.Input, stdin io.Reader) (reading puzzle.Reading, err error) {
	switch {
	case input.Unsearchable:
		_, err := os.ReadDir(input.Path())
		return reading, fmt.Errorf("cannot search the folder: %w", cmp.Or(output.Cause(err), fs.ErrPermission))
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

// withTimeout gives one stage of a file's work its time: the reading, or one count.
func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// read fills in what the row says about the puzzle.
func (j *job) read(ctx context.Context, worker *pipeline.Worker, index int, row *results.Row) (puzzle.Puzzle, error) {
	ctx, cancel := withTimeout(ctx, j.Timeout)
	defer cancel()
	start := clock.Now()
	reading, err := ReadInput(ctx, worker, &j.corpus.Inputs[index], j.console.In)
	row.Read = max(1, clock.Now()-start)
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	problem := j.Rules.Problem(reading.Puzzle)
	row.Puzzle, row.Move, row.Modulus = reading.Kind.String(), problem.Move.String(), problem.Modulus
	row.Rows, row.Cols, row.WordLength = problem.Board.Rows(), problem.Board.Cols(), len(problem.Word)
	row.Message, row.Doubtful = reading.Doubt, reading.Doubt != ""
	return reading.Puzzle, nil
}

// solve reads an input and counts its answer.
func (j *job) solve(ctx context.Context, worker *pipeline.Worker, index int) (row results.Row, err error) {
	p, err := j.read(ctx, worker, index, &row)
	if err != nil {
		return row, err
	}
	var result dp.Result
	row.Solve, err = medianOf(j.Repeat, func() (time.Duration, error) {
		ctx, cancel := withTimeout(ctx, j.Timeout)
		defer cancel()
		start := clock.Now()
		result, err = worker.Solver().Count(ctx, j.Rules.Problem(p))
		return clock.Now() - start, err
	})
	if err == nil && (j.Verify || j.Pool.Strict) {
		ctx, cancel := withTimeout(ctx, j.Timeout)
		defer cancel()
		err = j.confirm(ctx, worker.Solver(), p, result.Count)
	}
	if err == nil {
		row.Status, row.Answer, row.Stripes = results.OK, decimal(result.Count), result.Stripes
	}
	return row, err
}

// medianOf returns the median time of some attempts, or the time of the first that fails.
func medianOf(attempts int, attempt func() (time.Duration, error)) (time.Duration, error) {
	times := make([]time.Duration, 0, 8)
	for range attempts {
		took, err := attempt()
		if took = max(1, took); err != nil { // a coarse clock must not empty the cell
			return took, err
		}
		times = append(times, took)
	}
	slices.Sort(times)
	return (times[(attempts-1)/2] + times[attempts/2]) / 2, nil
}

// confirm makes the checks that need the count: those of --strict and --verify.
func (j *job) confirm(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle, count *big.Int) error {
	if j.Pool.Strict {
		if err := j.checkAnswerLimit(ctx, solver, p, count); err != nil {
			return err
		}
	}
	if !j.Verify {
		return nil
	}
	second, err := countReference(solver, ctx, j.Rules.Problem(p))
	if err == nil && second.Cmp(count) != 0 {
		err = fmt.Errorf("the fast engine gives %v, but --verify gives %v: this is a bug in batch", count, second)
	}
	return err
}

// countReference is replaced in tests, since no input is known on which the engines differ.
var countReference = (*dp.Solver).CountReference

func (j *job) checkAnswerLimit(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle, count *big.Int) error {
	if j.Rules != (Rules{}) { // the limit is on the statement's own answer
		result, err := solver.Count(ctx, p.Problem())
		if err != nil {
			return err
		}
		count = result.Count
	}
	if limit := p.Kind.Limits().Answer; count.Cmp(big.NewInt(limit)) > 0 {
		return &puzzle.Error{Message: fmt.Sprintf("the answer is %v, past the statement's limit of %d", count, limit)}
	}
	return nil
}

func decimal(count *big.Int) string {
	if count.IsUint64() {
		return strconv.FormatUint(count.Uint64(), 10) // several times as fast
	}
	return count.String()
}
