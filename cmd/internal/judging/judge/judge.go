// Package judge is the command that runs several solvers over one corpus, and compares them.
//
// It finds the solvers in their folders (solvers.go), and a referee runs them (referee.go). The rows
// become a scorecard for each (scorecard.go), from which come the ratios of their times (ratio.go),
// a time limit (limit.go) and notes (notes.go). The report is written for people (report.go), for
// scripts (json.go) or as a page (page.go).
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Options are the flags of judge, besides those that it shares with check.
type Options struct {
	// Solvers may name folders of source files.
	Solvers     []program.Spec
	Limits      kattis.Flags
	Format      string
	HTML, JUnit string
	// FailFast stops each solver at its own first failure.
	FailFast bool
}

// Formats are the values of --format.
var Formats = []string{"text", "markdown", "json"}

// Run prints the report, and says whether every file could be judged and every solver did what was expected of it.
func Run(ctx context.Context, c *console.Console, s job.Settings, o Options) (green bool, err error) {
	started := time.Now()
	found, err := gather(o.Solvers, s.Files.Exclude)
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
	s.Pages = []output.Target{{Flag: "--html", Path: o.HTML}, {Flag: "--junit", Path: o.JUnit}}
	referee, err := newReferee(ctx, c, s, found.specs, o.Limits)
	if err != nil {
		return false, err
	}
	defer referee.Close()
	referee.FailFast = o.FailFast
	r := &report{started: started, Rules: referee.Rules, passedOver: referee.passedOver, all: s.Verbosity.All}
	if err := r.fill(ctx, referee, found.others); err != nil {
		return false, err
	}
	saving := context.WithoutCancel(ctx) // an interrupted run has a report too
	err = errors.Join(output.WritePage(saving, c, o.HTML, r.page), output.WritePage(saving, c, o.JUnit, r.junit))
	err = cmp.Or(r.write(out, o.Format), err)
	if !s.Verbosity.Quiet {
		c.Notef("%s", c.Err.Wrap(r.summary()+" "+results.Pace(r.filesRun(), time.Since(started)), "  "))
	}
	return r.isGreen(), err
}

func count(paths []string, wanted string) int {
	return len(slices.DeleteFunc(paths, func(path string) bool { return path != wanted }))
}

// fill runs the solvers on every file, and writes a row for each run. others are what lay among the solvers.
func (r *report) fill(ctx context.Context, referee *Referee, others []pipeline.Row) error {
	j := referee.Job
	if err := j.Open(ctx, nil); err != nil {
		return err
	}
	defer j.Discard()
	for _, e := range referee.Entrants {
		r.scorecards = append(r.scorecards, &scorecard{Entrant: e})
	}
	for _, row := range others {
		if row.Status == pipeline.Skipped {
			r.passedOver = append(r.passedOver, row)
			continue
		}
		row.Solver, r.problems = row.File, append(r.problems, row)
		j.Write(&row)
	}
	verdicts := make([][]Result, len(j.Corpus.Inputs))
	judgeFile := func(ctx context.Context, task job.Task, file *pipeline.Row) (err error) {
		verdicts[task.Index], err = referee.runAll(ctx, task, file)
		for _, row := range verdicts[task.Index] { // for the progress bar, a file fails if any solver does
			if file.Status == "" || file.Status.Good() {
				file.Status = row.Status
			}
		}
		return err
	}
	for index, file := range j.Rows(ctx, judgeFile) {
		rows, isJudged := verdicts[index], verdicts[index] != nil
		if verdicts[index] = nil; !isJudged {
			rows = slices.Repeat([]Result{{Row: *file}}, len(r.scorecards))
		}
		for i, s := range r.scorecards {
			rows[i].File, rows[i].Solver = file.File, s.Name
			j.Write(&rows[i].Row)
		}
		r.add(rows, isJudged)
	}
	r.problems = append(r.problems, j.OrphanRows()...)
	r.leftOut, r.interrupted = j.Tally.LeftOut, ctx.Err() != nil
	return j.Commit(ctx)
}

// add takes the solvers' rows of one file. Unless it was judged, each only says why not.
func (r *report) add(rows []Result, isJudged bool) {
	if !isJudged && results.Failed(&rows[0].Row) {
		r.problems = append(r.problems, rows[0].Row)
		return
	}
	r.total++
	if !slices.ContainsFunc(rows, func(row Result) bool { return row.Status != pipeline.Skipped }) {
		return
	}
	r.files = append(r.files, rows[0].File)
	for i, s := range r.scorecards {
		s.add(&rows[i])
	}
}

// summary reads as in: 3 solvers on 100 files, 1 not as expected.
func (r *report) summary() string {
	files := text.Plural(r.total, "file")
	if r.filesRun() < r.total {
		files = fmt.Sprint(r.filesRun(), " of ", files)
	}
	line := fmt.Sprintf("%s on %s", text.Plural(len(r.scorecards), "solver"), files)
	switch {
	case r.interrupted:
		line += ", interrupted"
	case r.surprises() > 0:
		line += fmt.Sprint(", ", r.surprises(), " not as expected")
	case r.isGreen():
		line += ", all as expected"
	}
	if len(r.problems) > 0 {
		line += ", " + text.Plural(len(r.problems), "file") + " not judged"
	}
	if r.leftOut > 0 {
		line += fmt.Sprint(", ", r.leftOut, " left out")
	}
	return line
}
