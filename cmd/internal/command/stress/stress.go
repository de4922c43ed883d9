// Package stress finds a puzzle that a solver gets wrong, and makes it as small as it can.
package stress

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/batch/batch/cmd/internal/command/gen"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/generate"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// Options are the flags of stress.
type Options struct {
	gen.Options
	Command    string
	Timeout    time.Duration
	ShrinkTime time.Duration
	Output     string
	// CommandLine is the arguments that started this run.
	CommandLine []string
}

// A trial is a puzzle, and what the solver made of it.
type trial struct {
	puzzle  puzzle.Puzzle
	answer  *big.Int
	verdict program.Verdict
}

func (t *trial) solve(ctx context.Context, engine *dp.Solver) error {
	result, err := engine.Count(ctx, t.puzzle.Problem())
	t.answer = result.Count
	return err
}

func (t *trial) judge(ctx context.Context, solver *program.Solver) (err error) {
	t.verdict, err = solver.Judge(ctx, t.puzzle.Bytes(), t.answer.String())
	return err
}

// legal reports whether a judge could give this puzzle.
func (t *trial) legal() bool {
	return t.puzzle.CheckStatement() == nil && t.answer.Cmp(big.NewInt(t.puzzle.Kind.Limits().Answer)) <= 0
}

// Run reports whether the solver was right on every puzzle.
func Run(ctx context.Context, c *console.Console, o Options) (green bool, err error) {
	solver, err := program.NewSolver(o.Command, o.Timeout)
	if err := cmp.Or(err, o.Validate(), output.Policy{Reads: solver.Files()}.Check(ctx, o.target())); err != nil {
		return false, err
	}
	started := time.Now()
	found, index, err := search(ctx, c, o, solver)
	if err != nil || found == nil {
		if err == nil && !o.Verbosity.Quiet {
			c.Notef("no failure in %s %s", text.Plural(o.Count, "puzzle"), results.Pace(o.Count, time.Since(started)))
		}
		return err == nil, err
	}
	if !o.Verbosity.Quiet {
		c.Notef("puzzle %d of %d failed (%s); shrinking it", index+1, o.Count, describe(found.puzzle))
	}
	smallest, finished := shrink(ctx, solver, *found, o.ShrinkTime)
	if !finished && !o.Verbosity.Quiet {
		c.Notef("shrinking was cut short; a longer --shrink-time may find a smaller puzzle")
	}
	return false, show(c, o, smallest)
}

var errFound = errors.New("found a failure")

// search returns the first puzzle that fails, which does not depend on the number of jobs.
func search(ctx context.Context, c *console.Console, o Options, solver *program.Solver) (found *trial, index int, err error) {
	progress := c.StartProgress(o.Verbosity, o.Count, "puzzles")
	defer progress.Stop()
	err = pipeline.Run(ctx, pipeline.Pool{Jobs: o.Jobs}, o.Count, func(ctx context.Context, worker *pipeline.Worker, i int) (failure *trial, err error) {
		var t trial
		if t.puzzle, err = o.Puzzle(ctx, worker.Solver(), i, sizeAt(i, o.Count, o.Kind)); err == nil {
			err = t.solve(ctx, worker.Solver())
		}
		if err == nil {
			err = t.judge(ctx, solver)
		}
		if err != nil || t.verdict.Status != results.OK {
			return &t, err
		}
		progress.Add()
		return nil, nil
	}, func(results []pipeline.Result[*trial]) error {
		for _, result := range results {
			if result.Err != nil || result.Value != nil {
				found, index = result.Value, result.Index
				return cmp.Or(result.Err, errFound)
			}
		}
		return nil
	})
	if errors.Is(err, errFound) {
		err = nil
	}
	return found, index, err
}

const (
	firstSize = 3
	// mostGrowing is the most puzzles that are spent on growing to full size.
	mostGrowing = 300
	// Of the puzzles after those, one in largestEvery is of the largest size, and so is the last.
	largestEvery = 10
)

// sizeAt grows by a constant factor, so that most puzzles are small enough to read.
func sizeAt(index, count int, kind puzzle.Kind) generate.Size {
	growing := min(count*3/4, mostGrowing)
	if index >= growing {
		return generate.Size{Largest: (count-1-index)%largestEvery == 0}
	}
	factor := math.Pow(float64(kind.Limits().Side)/firstSize, float64(index)/float64(growing))
	return generate.Size{Most: int(firstSize * factor)}
}
