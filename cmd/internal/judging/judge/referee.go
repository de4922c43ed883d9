package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/schedule"
)

// An entrant is a solver that takes part, even if it could not be built.
type entrant struct {
	Name     string // differs from the other entrants'
	Spec     program.Spec
	Expected kattis.Expectation // by judge
	Unbuilt  *program.BuildError
	hints    hints
	solver   *program.Solver
	cutoff   schedule.Cutoff
}

// A referee gives the inputs of a job to other people's solvers, for check and judge. It must be closed.
type referee struct {
	job      *pipeline.Job
	entrants []*entrant
	rules    kattis.Rules
	// passedOver are the files of a package that no judge runs.
	passedOver []pipeline.Row
	// failFast stops each entrant at the first failure that settles whether it is as expected.
	failFast bool
	runner   program.Runner
	// needsUpdate says that some test lacks an answer which update would write.
	needsUpdate atomic.Bool
}

// newReferee finds the corpus, and builds the solvers.
func newReferee(
	ctx context.Context, c *console.Console, s *job.Settings, specs []program.Spec, flags kattis.Flags,
) (r *referee, err error) {
	for _, path := range s.Files.Paths {
		if program.IsSource(path) { // as after --source *.cpp
			return nil, fmt.Errorf("%s is a source file and no puzzle; write --source before each solver", path)
		}
	}
	r = new(referee)
	uses := map[string]int{}
	for _, spec := range specs {
		name := spec.Name()
		uses[name]++
		for uses[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, uses[name])
			uses[name]++
		}
		r.entrants = append(r.entrants, &entrant{Name: name, Spec: spec})
		s.Reads = append(s.Reads, spec.Files()...)
	}
	s.Files.Paired, s.Outputs.Columns.Solver = true, true
	r.job, err = s.Find(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := r.job.Corpus.CheckExpectedPlace(); err != nil {
		return nil, err
	}
	if err := r.readPackages(flags); err != nil {
		return nil, err
	}
	if err := r.build(ctx, c, s.Verbosity); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// readPackages chooses the tests, and sets the limits and what is expected of each entrant.
func (r *referee) readPackages(flags kattis.Flags) (err error) {
	var paths []string
	for _, input := range r.job.Corpus.Inputs {
		if !input.IsStdin() {
			paths = append(paths, filepath.Dir(input.Path()))
		}
	}
	firstTest := cmp.Or(paths...)
	for _, e := range r.entrants {
		paths = append(paths, e.Spec.Words()...)
	}
	r.rules, err = kattis.ReadRules(flags, slices.Compact(paths)...)
	if err != nil {
		return err
	}
	for _, e := range r.entrants {
		e.Expected = r.rules.ExpectationOf(e.Spec.Words(), firstTest)
	}
	r.job.Options.Timeout = r.rules.Limits.Wall
	r.passedOver, err = kattis.KeepTests(r.job.Corpus)
	return err
}

func (r *referee) build(ctx context.Context, c *console.Console, v console.Verbosity) error {
	if len(r.entrants) == 1 {
		return r.prepare(ctx, r.entrants[0])
	}
	progress := c.StartProgress(v, len(r.entrants), "solvers")
	defer progress.Stop()
	builds, ctx := errgroup.WithContext(ctx)
	builds.SetLimit(max(1, r.job.Pool.Jobs))
	for i := range r.entrants {
		builds.Go(func() error {
			defer progress.Add()
			return r.prepare(ctx, r.entrants[i])
		})
	}
	return builds.Wait()
}

func (r *referee) prepare(ctx context.Context, e *entrant) (err error) {
	e.solver, err = r.runner.Prepare(ctx, e.Spec, r.rules.Limits)
	if errors.As(err, &e.Unbuilt) {
		return nil
	}
	return err
}

// close removes the builds.
func (r *referee) close() { r.runner.Close() }

// A judgedRow is an entrant's row for one input.
type judgedRow struct {
	pipeline.Row
	wasRun bool
	// brief is the message without the excerpt of standard error, and stderr has that as lines.
	brief  string
	stderr []string
	// These are for a failure: the input is past the statement's limits, or the solver passes its clean form.
	isPastLimits, isOnlyAsSaved bool
}

func (r *judgedRow) remark(remark string) {
	r.Message += "; " + remark
	r.brief += "; " + remark
}

func (r *judgedRow) rejects() bool { return run{status: r.Status, cpu: r.CPU}.rejects() }

// runAll runs the entrants in turn on one input, and returns a result for each. It fills in what the
// input's own row says about the puzzle. If the input cannot be judged, there are no results.
func (r *referee) runAll(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) ([]judgedRow, error) {
	q, err := r.ask(ctx, w, index, row)
	if q == nil || err != nil {
		return nil, err
	}
	tries := make([][]program.Verdict, len(r.entrants))
	for range r.job.Options.Repeat {
		for i, e := range r.entrants {
			if e.Unbuilt != nil || e.cutoff.Excludes(index) {
				continue
			}
			verdict, err := e.solver.Judge(ctx, q.given, row.Expected)
			if err != nil {
				// One that cannot be started would not be for the next file either.
				return nil, cmp.Or(ctx.Err(), pipeline.Fatal(err))
			}
			tries[i] = append(tries[i], verdict)
		}
	}
	all := make([]judgedRow, len(r.entrants))
	for i, e := range r.entrants {
		all[i] = e.result(*row, tries[i])
	}
	if err := r.findExcuses(ctx, w, q, all); err != nil {
		return nil, err
	}
	for i, e := range r.entrants {
		e.hints.add(&all[i])
		if r.failFast && e.isSettledBy(all[i].Status) {
			e.cutoff.StopAfter(index)
		}
	}
	return all, nil
}

// findExcuses marks the failures that may be the input's fault, and says so in their messages.
func (r *referee) findExcuses(ctx context.Context, w *pipeline.Worker, q *question, all []judgedRow) error {
	if !slices.ContainsFunc(all, func(result judgedRow) bool { return result.rejects() }) {
		return nil
	}
	pastLimit, err := q.puzzle.PassedLimit(ctx, w.Solver())
	if err != nil {
		return err
	}
	for i, e := range r.entrants {
		result := &all[i]
		if !result.rejects() {
			continue
		}
		result.isPastLimits = pastLimit != ""
		result.isOnlyAsSaved, err = q.failsOnlyAsSaved(ctx, e.solver, result.Expected)
		switch {
		case err != nil:
			return err
		case result.isOnlyAsSaved:
			result.remark("the solver passes a clean copy of this test, but a judge gives it the file as it is, " +
				"where " + q.firstDifference())
		case result.isPastLimits:
			result.remark("in this input " + pastLimit + " (--within-limits leaves such files out)")
		}
	}
	return nil
}

// isSettledBy is false for a failure that is only permitted, since the one that is required may yet come.
func (e *entrant) isSettledBy(status pipeline.Status) bool {
	isOnlyPermitted := e.Expected.MustFail() && e.Expected.Permits(status) && !e.Expected.Requires(status)
	return !status.Good() && status != pipeline.Skipped && !isOnlyPermitted
}

// work is the pipeline.Work of a referee with one entrant.
func (r *referee) work(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) error {
	all, err := r.runAll(ctx, w, index, row)
	if all != nil {
		*row = all[0].Row
		row.Yardstick = w.Yardstick()
	}
	return err
}

func (e *entrant) result(row pipeline.Row, tries []program.Verdict) judgedRow {
	r := judgedRow{Row: row, wasRun: len(tries) > 0}
	switch {
	case e.Unbuilt != nil:
		r.Fail(pipeline.Error, "the solver was not built: "+e.Unbuilt.Cause())
	case len(tries) == 0:
		r.Status, r.Message = pipeline.Skipped, "the solver failed an earlier file"
	default:
		v := program.Combine(tries)
		r.Status, r.Answer, r.Solve, r.CPU, r.PeakKiB = v.Status, v.Answer, v.Wall, v.CPU, int(v.Peak>>10)
		if v.Status != pipeline.OK {
			r.Fail(v.Status, v.Line())
			row.Fail(v.Status, v.Message)
			r.brief, r.stderr = row.Message, v.Stderr
		}
	}
	return r
}
