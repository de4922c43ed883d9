package job

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"time"

	"github.com/batch/batch/cmd/internal/clock"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Task is one input in the hands of a worker.
type Task struct {
	job    *Job
	Worker *pipeline.Worker
	Index  int
}

// Input returns the task's input.
func (t Task) Input() *corpus.Input { return &t.job.Corpus.Inputs[t.Index] }

// ExpectedFile returns where the input's answer is kept, in a job whose files are paired.
// It is zero for standard input.
func (t Task) ExpectedFile() disk.File { return t.job.Corpus.Expected[t.Index] }

// WithTimeout gives one stage of a file's work its time: the reading, or one count. 0 is no limit.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return clock.WithTimeout(ctx, timeout)
}

// Solve reads the input, counts its answer, and fills in the row.
func (t Task) Solve(ctx context.Context, row *results.Row) error {
	j := t.job
	p, err := t.Read(ctx, row, j.Timeout)
	if err != nil {
		return err
	}
	var result dp.Result
	err = t.Confirmed(ctx, p, j.Timeout, func() (*big.Int, error) {
		row.Solve, err = MedianOf(j.Repeat, func() (time.Duration, error) {
			ctx, cancel := WithTimeout(ctx, j.Timeout)
			defer cancel()
			start := clock.Now()
			result, err = t.Worker.Solver().Count(ctx, j.Rules.Problem(p))
			return clock.Now() - start, err
		})
		return result.Count, err
	})
	if err == nil {
		row.Status, row.Answer, row.Stripes = results.OK, decimal(result.Count), result.Stripes
	}
	return err
}

// Read reads the input within a time, and fills in what the row says about the puzzle. It returns
// ErrLeftOut for one that the job's filter leaves out. The board is valid until the task ends.
func (t Task) Read(ctx context.Context, row *results.Row, timeout time.Duration) (puzzle.Puzzle, error) {
	ctx, cancel := WithTimeout(ctx, timeout)
	defer cancel()
	start := clock.Now()
	reading, err := ReadInput(ctx, t.Worker, t.Input(), t.job.Console.In)
	row.Read = max(1, clock.Now()-start)
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	problem := t.job.Rules.Problem(reading.Puzzle)
	row.Puzzle, row.Move, row.Modulus = reading.Kind.String(), problem.Move.String(), problem.Modulus
	row.Rows, row.Cols, row.WordLength = problem.Board.Rows(), problem.Board.Cols(), len(problem.Word)
	row.Message, row.Doubtful = reading.Doubt, reading.Doubt != ""
	return reading.Puzzle, t.job.Filter.Admit(ctx, t.Worker.Solver(), reading.Puzzle)
}

// ReadExpected fills in the row's expected answer, if there is a file for it.
func (t Task) ReadExpected(row *results.Row) error {
	file := t.ExpectedFile()
	if file.Folder == nil {
		return nil
	}
	content, err := corpus.ReadExpected(file)
	row.Expected = content.Answer
	if err == nil && content.Exists && content.Answer == "" {
		err = fmt.Errorf("expected one number in %s, found %s", file.Name(), text.Excerpt(content.Text))
	}
	return err
}

// MedianOf returns the median time of some attempts, or the time of the first that fails.
func MedianOf(attempts int, attempt func() (time.Duration, error)) (time.Duration, error) {
	times := make([]time.Duration, 0, 8)
	for range attempts {
		took, err := attempt()
		took = max(1, took) // a coarse clock must not empty the cell
		if err != nil {
			return took, err
		}
		times = append(times, took)
	}
	return clock.Median(times), nil
}

// Confirmed calls count, with the checks of --strict and --verify around it if the job asks for
// them. Each check gets the timeout to itself.
func (t Task) Confirmed(ctx context.Context, p puzzle.Puzzle, timeout time.Duration, count func() (*big.Int, error)) (err error) {
	var second *big.Int
	// The plain engine needs more memory, so going first it refuses a puzzle before time is spent on it.
	if t.job.Verify {
		ctx, cancel := WithTimeout(ctx, timeout)
		defer cancel()
		if second, err = countReference(t.Worker.Solver(), ctx, t.job.Rules.Problem(p)); err != nil {
			return err
		}
	}
	first, err := count()
	if err != nil {
		return err
	}
	if second != nil && second.Cmp(first) != 0 {
		return fmt.Errorf("the fast engine gives %v, but --verify gives %v: this is a bug in batch", first, second)
	}
	if !t.job.Pool.Strict {
		return nil
	}
	ctx, cancel := WithTimeout(ctx, timeout)
	defer cancel()
	passed, err := PassedLimit(ctx, t.Worker.Solver(), p)
	if passed != "" {
		return &puzzle.Error{Message: passed}
	}
	return err
}

// countReference is replaced in tests, since no input is known on which the engines differ.
var countReference = (*dp.Solver).CountReference

func decimal(count *big.Int) string {
	if count.IsUint64() {
		return strconv.FormatUint(count.Uint64(), 10) // several times as fast
	}
	return count.String()
}
