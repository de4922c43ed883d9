package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// An Entrant is a solver that takes part, even if it could not be built.
type Entrant struct {
	Name    string // differs from the other entrants'
	Spec    program.Spec
	Unbuilt *program.BuildError
	Hints   Hints
	solver  *program.Solver
	cutoff  job.Cutoff
}

// A Referee gives the inputs of a job to other people's solvers, for check and judge. It must be closed.
type Referee struct {
	Job      *job.Job
	Entrants []*Entrant
	// FailFast stops each entrant at its own first failure.
	FailFast bool
	runner   program.Runner
}

// NewReferee finds the corpus, and builds the solvers.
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
		r.Entrants = append(r.Entrants, &Entrant{Name: name, Spec: spec})
		s.Reads = append(s.Reads, spec.Files()...)
	}
	s.Files.Paired, s.Outputs.Columns.Solver, s.Timeout = true, true, limits.Wall
	if r.Job, err = job.Find(ctx, c, s); err != nil {
		return nil, err
	}
	if err := r.Job.Corpus.CheckExpectedPlace(); err != nil {
		return nil, err
	}
	if err := r.build(ctx, limits); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Referee) build(ctx context.Context, limits program.Limits) error {
	if len(r.Entrants) == 1 {
		return r.prepare(ctx, r.Entrants[0], limits)
	}
	progress := r.Job.Console.StartProgress(r.Job.Verbosity, len(r.Entrants), "solvers")
	defer progress.Stop()
	builds, ctx := errgroup.WithContext(ctx)
	builds.SetLimit(max(1, r.Job.Pool.Jobs))
	for i := range r.Entrants {
		builds.Go(func() error {
			defer progress.Add()
			return r.prepare(ctx, r.Entrants[i], limits)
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

// Judge runs the entrants in turn on one input, and returns a row for each. It fills in what the
// input's own row says about the puzzle.
func (r *Referee) Judge(ctx context.Context, task job.Task, row *pipeline.Row) ([]pipeline.Row, error) {
	p, err := r.read(ctx, task, row)
	if err != nil {
		return nil, err
	}
	input, tries := p.Bytes(), make([][]program.Verdict, len(r.Entrants))
	for range r.Job.Repeat {
		for i, e := range r.Entrants {
			if e.Unbuilt != nil || e.cutoff.Excludes(task.Index) {
				continue
			}
			verdict, err := e.solver.Judge(ctx, input, row.Expected)
			if err != nil {
				// One that cannot be started would not be for the next file either.
				return nil, cmp.Or(ctx.Err(), job.Fatal(err))
			}
			tries[i] = append(tries[i], verdict)
		}
	}
	rows := make([]pipeline.Row, len(r.Entrants))
	for i, e := range r.Entrants {
		rows[i] = e.row(*row, tries[i])
	}
	var pastLimit string
	if slices.ContainsFunc(rows, rejects) {
		if pastLimit, err = p.PassedLimit(ctx, task.Worker.Solver()); err != nil {
			return nil, err
		}
	}
	for i, e := range r.Entrants {
		e.Hints.add(&rows[i], pastLimit != "")
		if rejects(rows[i]) && pastLimit != "" {
			rows[i].Message += "; in this input " + pastLimit + " (--within-limits leaves such files out)"
		}
		if rejects(rows[i]) && r.FailFast {
			e.cutoff.StopAfter(task.Index)
		}
	}
	return rows, nil
}

// JudgeOne is Judge as the job.Work of a referee with one entrant.
func (r *Referee) JudgeOne(ctx context.Context, task job.Task, row *pipeline.Row) error {
	rows, err := r.Judge(ctx, task, row)
	if err == nil {
		*row = rows[0]
		row.Yardstick = task.Worker.Yardstick()
	}
	return err
}

// ran reports whether a row holds a solver's own verdict. The others are about its input or its build.
func ran(row pipeline.Row) bool { return row.CPU > 0 }

func rejects(row pipeline.Row) bool { return ran(row) && !row.Status.Good() }

func (e *Entrant) row(row pipeline.Row, tries []program.Verdict) pipeline.Row {
	switch {
	case e.Unbuilt != nil:
		row.Fail(pipeline.Error, "the solver was not built: "+e.Unbuilt.Cause())
	case len(tries) == 0:
		row.Status, row.Message = pipeline.Skipped, "the solver failed an earlier file"
	default:
		v := program.Combine(tries)
		row.Status, row.Answer, row.Solve, row.CPU, row.PeakKiB = v.Status, v.Answer, v.Wall, v.CPU, int(v.Peak>>10)
		if v.Status != pipeline.OK {
			row.Fail(v.Status, v.Message)
		}
	}
	return row
}

// leastOwnTime keeps a tight limit on the solver from ending batch's own reading or counting.
const leastOwnTime = 10 * time.Second

// read returns the puzzle, and puts its answer in the row. Running out of time here is an error,
// since a timeout would be blamed on the solver.
func (r *Referee) read(ctx context.Context, task job.Task, row *pipeline.Row) (puzzle.Puzzle, error) {
	own := r.Job.Options
	if own.Repeat = 1; own.Timeout > 0 {
		own.Timeout = max(own.Timeout, leastOwnTime)
	}
	reading, err := task.Worker.Read(ctx, task.Source(), own, row)
	p := reading.Puzzle
	if errors.Is(err, context.DeadlineExceeded) {
		return p, fmt.Errorf("batch could not read the input within %v, so no solver ran; a longer --timeout gives it more time", own.Timeout)
	}
	if err == nil {
		err = task.ReadExpected(row)
	}
	if err != nil || row.Expected != "" && !own.Verify && !r.Job.Pool.Strict {
		return p, err
	}
	var counted pipeline.Row
	_, err = task.Worker.Count(ctx, p, own, &counted)
	if errors.Is(err, context.DeadlineExceeded) {
		return p, fmt.Errorf("batch has no answer of its own to judge by within %v", own.Timeout)
	}
	row.Expected, row.OwnExpected = cmp.Or(row.Expected, counted.Answer), row.Expected == ""
	return p, err
}
