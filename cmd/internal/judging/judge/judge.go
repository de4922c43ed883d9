// Package judge is the command that runs several solvers over one corpus, and compares them.
//
// The rows become a standing for each solver (standing.go), with its times (timing.go). The
// report is written for people (report.go), for scripts (json.go) or as a page (page.go).
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
)

// Options are the flags of judge, besides those that it shares with check.
type Options struct {
	// Solvers may name folders of source files.
	Solvers     []program.Spec
	Limits      program.Limits
	Format      string
	HTML, JUnit string
}

// Formats are the values of --format.
var Formats = []string{"text", "markdown", "json"}

// Run prints the report, and says whether every file could be judged and every solver did what was expected of it.
func Run(ctx context.Context, c *console.Console, s job.Settings, o Options) (green bool, err error) {
	started := time.Now()
	specs, err := expand(c, o.Solvers)
	if err != nil {
		return false, err
	}
	out := c.Out
	switch count([]string{s.Outputs.Rows, o.HTML, o.JUnit}, "-") {
	case 0:
	case 1:
		out = c.Err
	default:
		return false, errors.New("only one of -o, --html and --junit can go to standard output")
	}
	// The job would stop every solver at the first failure of any.
	j := &judge{failFast: s.FailFast, firstFailures: make([]atomic.Int64, len(specs))}
	s.FailFast, s.Pages = false, []output.Target{{Flag: "--html", Path: o.HTML}, {Flag: "--junit", Path: o.JUnit}}
	if j.Referee, err = NewReferee(ctx, c, s, specs, o.Limits); err != nil {
		return false, err
	}
	defer j.Close()
	j.report.limits, j.report.all = o.Limits, s.Verbosity.All
	for i, entrant := range j.Entrants {
		j.firstFailures[i].Store(math.MaxInt64)
		j.report.standings = append(j.report.standings, &standing{Entrant: entrant, expected: expectationOf(entrant.Spec)})
	}
	if _, err := j.Run(ctx, j); err != nil {
		return false, err
	}

	r := &j.report
	err = errors.Join(save(c, o.HTML, r.page), save(c, o.JUnit, r.junit))
	err = cmp.Or(r.write(out, o.Format), err)
	if !s.Verbosity.Quiet {
		c.Notef("%s", c.Err.Wrap(r.summary()+" "+results.Pace(len(r.files), time.Since(started)), "  "))
	}
	return r.isGreen(), err
}

func count(paths []string, wanted string) int {
	return len(slices.DeleteFunc(paths, func(path string) bool { return path != wanted }))
}

func save(c *console.Console, path string, render func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	content, err := render()
	if err != nil {
		return err
	}
	if path == "-" {
		_, err = c.Out.Write(content)
		return err
	}
	return output.Write(path, content)
}

type judge struct {
	*Referee
	failFast      bool
	firstFailures []atomic.Int64 // for each solver, the index after which it is stopped
	report        report
	lastFile      string
}

func (j *judge) Process(ctx context.Context, task job.Task) (job.Outcome, error) {
	index := int64(task.Index)
	outcome, err := j.Judge(ctx, task, func(entrant int) bool { return index > j.firstFailures[entrant].Load() })
	for i, row := range outcome.BySolver {
		if j.failFast && err == nil && Ran(&row) && !row.Status.Good() {
			j.firstFailures[i].Store(min(index, j.firstFailures[i].Load()))
		}
	}
	return outcome, err
}

// Report is called for each solver's row, but takes all of a file's rows at the first call.
func (j *judge) Report(outcome *job.Outcome) {
	if outcome.File == j.lastFile {
		return
	}
	j.lastFile = outcome.File
	if outcome.BySolver == nil {
		j.report.problems = append(j.report.problems, outcome.Row)
		return
	}
	j.report.files = append(j.report.files, outcome.File)
	for i, s := range j.report.standings {
		s.add(&outcome.BySolver[i])
	}
}

func (j *judge) Finish(ctx context.Context) error {
	j.report.total = j.Tally.Files/len(j.Entrants) - len(j.report.problems)
	for _, orphan := range j.Corpus.Orphans {
		j.report.problems = append(j.report.problems, results.OrphanRow(orphan.Name()))
	}
	j.report.leftOut, j.report.interrupted = j.Tally.LeftOut, ctx.Err() != nil
	j.Verbosity.Quiet = true // the job's summary would count each file once for each solver
	return nil
}

// summary reads as in: 3 solvers on 100 files, 1 not as expected.
func (r *report) summary() string {
	line := fmt.Sprintf("%s on %s, ", text.Plural(len(r.standings), "solver"), text.Plural(r.total, "file"))
	switch {
	case r.interrupted:
		line += "interrupted"
	case r.surprises() > 0:
		line += fmt.Sprint(r.surprises(), " not as expected")
	default:
		line += "all as expected"
	}
	if len(r.problems) > 0 {
		line += ", " + text.Plural(len(r.problems), "file") + " not judged"
	}
	if r.leftOut > 0 {
		line += fmt.Sprint(", ", r.leftOut, " left out")
	}
	return line
}
