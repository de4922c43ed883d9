// Package stress finds a puzzle that a solver gets wrong, and makes it as small as it can.
//
// The puzzles come in a fixed order (schedule.go). The first failure (search.go) is repeated
// (confirm.go), shrunk (shrink.go, large.go) and printed (show.go) with a hint (hint.go).
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/making/generate"
	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/puzzle"
)

// Options are the flags of stress.
type Options struct {
	Puzzles generate.Options
	Solver  program.Spec
	Limits  kattis.Flags
	// Duration is how long the search lasts, if Count puzzles take less.
	Duration time.Duration
	// From is a file to start from, in place of a search.
	From       string
	ShrinkTime time.Duration
	Output     string
	// PrintsWhole asks for the whole puzzle, however large it is.
	PrintsWhole bool
}

// A trial is a puzzle, and what the solver made of it.
type trial struct {
	puzzle    puzzle.Puzzle
	answer    *big.Int
	pastLimit string // says why no judge would give this puzzle, if so
	verdict   program.Verdict
	limits    program.Limits // that the verdict was under
}

func (t *trial) solve(ctx context.Context, engine *dp.Solver) error {
	result, err := engine.Count(ctx, t.puzzle.Problem())
	t.answer = result.Count
	if err == nil {
		t.pastLimit, err = t.puzzle.PassedLimit(ctx, engine)
	}
	return err
}

func (t *trial) runSolver(ctx context.Context, solver *program.Solver) (err error) {
	t.limits = solver.Limits
	t.verdict, err = solver.Judge(ctx, t.puzzle.Bytes(), t.answer.String())
	if t.verdict.Status == pipeline.Error { // no other puzzle would fare better
		return errors.New(t.verdict.Message)
	}
	return err
}

func (t *trial) failed() bool { return t.verdict.Status != pipeline.OK }

// A tester is one run of the command.
type tester struct {
	options Options
	console *console.Console
	solver  *program.Solver
	// usualTime replaces the limits on time by those that suit the language and the puzzle.
	usualTime bool
}

// Run reports whether the solver was right on every puzzle.
func Run(ctx context.Context, c *console.Console, o Options) (green bool, err error) {
	policy := output.Policy{Reads: o.Solver.Files()}
	var from *corpus.Corpus
	if o.From != "" {
		from, err = job.FindOne(ctx, o.From)
		if err != nil {
			return false, fmt.Errorf("--from: %w", err)
		}
		policy.Reads = append(policy.Reads, from.Inputs[0].Path())
	}
	if err := cmp.Or(o.Puzzles.Spec.Validate(), policy.Check(o.target())); err != nil {
		return false, err
	}
	rules, err := kattis.ReadRules(o.Limits, o.Solver.Words()...)
	if err != nil {
		return false, err
	}
	t := &tester{options: o, console: c, usualTime: rules.Limits.CPU == 0 && !o.Limits.HasCPU && !o.Limits.HasWall}
	for _, sentence := range rules.Unfollowed {
		c.Notef("%s", c.Err.Wrap(text.Printable(sentence), "  "))
	}
	var runner program.Runner
	defer runner.Close()
	t.solver, err = runner.Prepare(ctx, o.Solver, rules.Limits)
	if unbuilt, ok := errors.AsType[*program.BuildError](err); ok && unbuilt.SetUp == "" {
		c.Notef("%s", unbuilt.Report())
		return false, nil
	}
	if err != nil {
		return false, err
	}

	var found *failure
	if from != nil {
		found, err = t.retry(ctx, from)
	} else {
		found, err = t.search(ctx)
	}
	if err != nil || found == nil {
		return err == nil, err
	}
	if found.flaky == "" { // a failure that comes and goes would lead the shrinking astray
		t.sayf("%s failed (%s); shrinking it", found.name, describe(found.puzzle))
		if !shrink(ctx, t.solverFor(found.puzzle), found, max(o.ShrinkTime, time.Nanosecond)) {
			t.sayf("shrinking was cut short; a longer --shrink-time may find a smaller puzzle")
		}
	}
	return false, t.show(context.WithoutCancel(ctx), found)
}

// solverFor returns the solver with the limits for a puzzle.
func (t *tester) solverFor(p puzzle.Puzzle) *program.Solver {
	solver := *t.solver
	if t.usualTime {
		limits := p.Kind.Limits()
		size, largest := p.Board.Rows()*p.Board.Cols()*len(p.Word), limits.Side*limits.Side*limits.WordLength
		solver.Limits.CPU = solver.UsualCPU(float64(size) / float64(largest))
		solver.Limits.Wall = solver.Limits.UsualWall()
	}
	return &solver
}

// retry gives the solver the puzzle of --from.
func (t *tester) retry(ctx context.Context, files *corpus.Corpus) (*failure, error) {
	job.AskForPuzzle(t.console, files)
	read := func(ctx context.Context, worker *pipeline.Worker, _ int) (puzzle.Reading, error) {
		reading, err := worker.Read(ctx, &files.Inputs[0], &pipeline.Options{}, new(pipeline.Row))
		return reading.Clone(), err
	}
	pool := pipeline.Pool{Kind: t.options.Puzzles.Spec.Kind, MaxMemory: memory.DefaultBudget()}
	reading, err := job.Alone(ctx, pool, read)
	if err != nil {
		return nil, fmt.Errorf("--from %s: %w", t.options.From, err)
	}
	name := text.Printable(files.Inputs[0].Name())
	known := trial{puzzle: reading.Puzzle}
	if err := known.solve(ctx, new(dp.Solver)); err != nil {
		return nil, err
	}
	if err := known.runSolver(ctx, t.solverFor(known.puzzle)); err != nil {
		return nil, err
	}
	if known.failed() {
		return t.confirm(ctx, failure{trial: known, name: name})
	}
	t.console.Notef("no failure to shrink: the solver's answer to %s is right", name)
	return nil, nil
}

// sayf prints what --quiet leaves out.
func (t *tester) sayf(format string, arguments ...any) {
	if !t.options.Puzzles.Verbosity.Quiet {
		t.console.Notef(format, arguments...)
	}
}
