package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/puzzle"
)

// An Entrant is a solver that takes part, even if it could not be built.
type Entrant struct {
	Name    string // differs from the other entrants'
	Spec    program.Spec
	Unbuilt *program.BuildError
	solver  *program.Solver
}

// A Referee is a job with its entrants. It must be closed.
type Referee struct {
	*job.Job
	Entrants []Entrant
	runner   program.Runner
}

// NewReferee builds the solvers, and finds the corpus.
func NewReferee(ctx context.Context, c *console.Console, s job.Settings, specs []program.Spec, limits program.Limits) (r *Referee, err error) {
	for _, path := range s.Files.Paths {
		if program.IsSource(path) { // as after --source *.cpp
			return nil, fmt.Errorf("%s is a source file and no puzzle; write --source before each solver", path)
		}
	}
	r = new(Referee)
	uses := map[string]int{}
	for _, spec := range specs {
		name := spec.Name()
		for uses[name]++; uses[name] > 1; uses[name]++ {
			name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		r.Entrants = append(r.Entrants, Entrant{Name: name, Spec: spec})
		s.Solvers, s.Reads = append(s.Solvers, name), append(s.Reads, spec.Files()...)
	}
	s.Files.Paired, s.Timeout = true, limits.Wall
	err = r.build(ctx, c, s, limits)
	if err == nil {
		r.Job, err = job.NewJob(ctx, c, s)
	}
	if err == nil {
		err = r.Corpus.CheckExpectedPlace()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Referee) build(ctx context.Context, c *console.Console, s job.Settings, limits program.Limits) error {
	if len(r.Entrants) == 1 {
		return r.prepare(ctx, &r.Entrants[0], limits)
	}
	progress := c.StartProgress(s.Verbosity, len(r.Entrants), "solvers")
	defer progress.Stop()
	builds, ctx := errgroup.WithContext(ctx)
	builds.SetLimit(max(1, s.Pool.Jobs))
	for i := range r.Entrants {
		builds.Go(func() error {
			defer progress.Add()
			return r.prepare(ctx, &r.Entrants[i], limits)
		})
	}
	return builds.Wait()
}

func (r *Referee) prepare(ctx context.Context, e *Entrant, limits program.Limits) (err error) {
	e.solver, err = r.runner.Prepare(ctx, e.Spec, limits)
	if errors.As(err, &e.Unbuilt) {
		return nil
	}
	return err
}

// Close removes the builds.
func (r *Referee) Close() { r.runner.Close() }

// Judge runs the entrants in turn on one input, and returns a row for each. Those that are
// stopped do not run.
func (r *Referee) Judge(ctx context.Context, task job.Task, isStopped func(entrant int) bool) (outcome job.Outcome, err error) {
	p, err := r.read(ctx, task, &outcome.Row)
	if err != nil {
		return outcome, err
	}
	input, tries := p.Bytes(), make([][]program.Verdict, len(r.Entrants))
	for range r.Repeat {
		for i, e := range r.Entrants {
			if e.Unbuilt != nil || isStopped(i) {
				continue
			}
			verdict, err := e.solver.Judge(ctx, input, outcome.Expected)
			if err != nil {
				// One that cannot be started would not be for the next file either.
				return outcome, cmp.Or(ctx.Err(), job.Fatal(err))
			}
			tries[i] = append(tries[i], verdict)
		}
	}
	rows := make([]results.Row, len(r.Entrants))
	for i, e := range r.Entrants {
		rows[i] = e.row(outcome.Row, tries[i])
	}
	if err := markPastLimits(ctx, task, p, rows); err != nil {
		return outcome, err
	}
	outcome.BySolver = rows
	return outcome, nil
}

func (e *Entrant) row(row results.Row, tries []program.Verdict) results.Row {
	switch {
	case e.Unbuilt != nil:
		row.Fail(results.Error, "the solver was not built: "+e.Unbuilt.Cause())
	case len(tries) == 0:
		row.Status, row.Message = results.Skipped, "the solver failed an earlier file"
	default:
		v := program.Combine(tries)
		row.Status, row.Answer, row.Solve, row.CPU, row.PeakKiB = v.Status, v.Answer, v.Wall, v.CPU, int(v.Peak>>10)
		if v.Status != results.OK {
			row.Fail(v.Status, v.Message)
		}
	}
	return row
}

// leastOwnTime keeps a tight limit on the solver from ending batch's own reading or counting.
const leastOwnTime = 10 * time.Second

// read returns the puzzle, and puts its answer in the row. Running out of time here is an error,
// since a timeout would be blamed on the solver.
func (r *Referee) read(ctx context.Context, task job.Task, row *results.Row) (puzzle.Puzzle, error) {
	limit := r.Timeout
	if limit > 0 {
		limit = max(limit, leastOwnTime)
	}
	p, err := task.Read(ctx, row, limit)
	if errors.Is(err, context.DeadlineExceeded) {
		return p, fmt.Errorf("batch could not read the input within %v, so no solver ran; a longer --timeout gives it more time", limit)
	}
	if err == nil {
		err = task.ReadExpected(row)
	}
	if err != nil || row.Expected != "" && !r.Verify && !r.Pool.Strict {
		return p, err
	}
	err = task.Confirmed(ctx, p, limit, func() (*big.Int, error) {
		ctx, cancel := job.WithTimeout(ctx, limit)
		defer cancel()
		result, err := task.Worker.Solver().Count(ctx, r.Rules.Problem(p))
		if err == nil {
			row.Expected = cmp.Or(row.Expected, result.Count.String())
		}
		return result.Count, err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return p, fmt.Errorf("batch has no answer of its own to judge by within %v", limit)
	}
	return p, err
}
