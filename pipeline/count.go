package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/internal/clock"
	"github.com/batch/batch/pipeline/puzzle"
	"github.com/batch/batch/pipeline/schedule"
)

// Count puts a puzzle's answer in the row, with the checks of Verify and of a strict pool around it.
func (w *Worker) Count(ctx context.Context, p puzzle.Puzzle, o *Options, row *Row) (*big.Int, error) {
	problem := o.Problem(p)
	// The plain engine needs more memory, so going first it refuses a puzzle before time is spent on it.
	second, err := w.countAgain(ctx, problem, o)
	if err != nil {
		return nil, o.reword(err)
	}
	result, err := w.timeCount(ctx, problem, o, row)
	if err != nil {
		return nil, o.reword(err)
	}
	if second != nil && second.Cmp(result.Count) != 0 {
		return nil, fmt.Errorf("the fast engine gives %v, but --verify gives %v: this is a bug in batch", result.Count,
			second)
	}
	if err := w.checkLimits(ctx, p, o); err != nil {
		return nil, o.reword(err)
	}
	row.Status, row.Answer, row.Stripes = OK, decimal(result.Count), result.Stripes
	return result.Count, nil
}

// countReference is replaced in tests, since no input is known on which the engines differ.
var countReference = (*dp.Solver).CountReference

// countAgain returns the plain engine's count, or nil if that is not asked for.
func (w *Worker) countAgain(ctx context.Context, problem dp.Problem, o *Options) (*big.Int, error) {
	if !o.Verify {
		return nil, nil
	}
	ctx, cancel := schedule.WithTimeout(ctx, o.Timeout)
	defer cancel()
	return countReference(w.Solver(), ctx, problem)
}

// timeCount gives the row the median times of the counts, or the time of the first that fails.
func (w *Worker) timeCount(
	ctx context.Context, problem dp.Problem, o *Options, row *Row,
) (result dp.Result, err error) {
	walls, cpus := make([]time.Duration, 0, 8), make([]time.Duration, 0, 8)
	for range max(1, o.Repeat) {
		ctx, cancel := schedule.WithTimeout(ctx, o.Timeout)
		start := clock.Now()
		result, err = w.Solver().Count(ctx, problem)
		row.Solve = since(start)
		cancel()
		if err != nil {
			return result, err
		}
		walls = append(walls, row.Solve)
		cpus = append(cpus, result.CPU)
	}
	row.Solve, row.CPU, row.Yardstick = median(walls), median(cpus), w.Yardstick()
	return result, nil
}

// checkLimits holds the answer to its statement's limit, in a strict pool.
func (w *Worker) checkLimits(ctx context.Context, p puzzle.Puzzle, o *Options) error {
	if !w.tools().reader.Strict {
		return nil
	}
	ctx, cancel := schedule.WithTimeout(ctx, o.Timeout)
	defer cancel()
	passed, err := p.PassedLimit(ctx, w.Solver())
	if passed != "" {
		return &puzzle.Error{Message: passed}
	}
	return err
}

// A reworded error has a message for a row, which names its file already.
type reworded struct {
	message string
	cause   error
}

func (e reworded) Error() string { return e.message }
func (e reworded) Unwrap() error { return e.cause }

func (o *Options) reword(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, context.DeadlineExceeded) && o.Timeout > 0 {
		return reworded{fmt.Sprintf("no answer within %v", o.Timeout), err}
	}
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return reworded{"cannot read the file: " + unread.Err.Error(), err}
	}
	return err
}

// since is never 0, as a coarse clock must not empty a cell.
func since(start time.Duration) time.Duration { return max(1, clock.Now()-start) }

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}

func decimal(count *big.Int) string {
	if count.IsUint64() {
		return strconv.FormatUint(count.Uint64(), 10) // several times as fast
	}
	return count.String()
}
