// Package judge is the command that runs several solvers over one corpus, and compares them.
//
// It finds the solvers in their folders (solvers.go), and a referee (referee.go) gives them each input
// (question.go). The rows become a scorecard for each (scorecard.go), from which come the ratios of their
// times (ratio.go), a time limit (limit.go) and notes (notes.go). The report is written for people
// (report.go), for scripts (json.go) or as a page (page.go).
package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/expected"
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
func Run(ctx context.Context, c *console.Console, s *job.Settings, o Options) (green bool, err error) {
	started := time.Now()
	found, err := gather(o.Solvers, s.Files.Exclude)
	if err != nil {
		return false, err
	}
	out := c.Out
	s.Pages = []output.Target{
		{Flag: "--html", Path: o.HTML, Format: output.HTML}, {Flag: "--junit", Path: o.JUnit, Format: output.JUnit},
	}
	switch len(slices.DeleteFunc([]string{s.Outputs.Rows, o.HTML, o.JUnit}, isFile)) {
	case 0:
	case 1:
		out = c.Err
	default:
		return false, errors.New("only one of -o, --html and --junit can go to standard output")
	}
	referee, err := newReferee(ctx, c, s, found.specs, o.Limits)
	if err != nil {
		return false, err
	}
	defer referee.close()
	referee.failFast = o.FailFast
	r := &report{started: started, rules: referee.rules, all: s.Verbosity.All}
	r.unjudgedPrograms, r.passedOver = found.unjudged, slices.Concat(referee.passedOver, found.passedOver)
	rows, err := s.Open(ctx, c, referee.job, nil)
	if err != nil {
		return false, err
	}
	defer rows.Discard()
	if err := r.fill(ctx, referee, rows); err != nil {
		return false, err
	}
	err = errors.Join(output.WritePage(c, o.HTML, r.page), output.WritePage(c, o.JUnit, r.junit))
	err = cmp.Or(r.write(out, o.Format), err)
	if !s.Verbosity.Quiet {
		c.Notef("%s", c.Err.Wrap(r.summary()+" "+results.Speed(len(r.files), time.Since(started)), "  "))
	}
	return r.isGreen(), err
}

func isFile(path string) bool { return path != "-" }

// fill runs the solvers on every file, and writes a row for each run.
func (r *report) fill(ctx context.Context, referee *referee, out *job.Output) error {
	j := referee.job
	for _, e := range referee.entrants {
		r.scorecards = append(r.scorecards, &scorecard{entrant: e})
	}
	verdicts := make([][]judgedRow, len(j.Corpus.Inputs))
	judgeFile := func(ctx context.Context, w *pipeline.Worker, index int, file *pipeline.Row) (err error) {
		verdicts[index], err = referee.runAll(ctx, w, index, file)
		for _, row := range verdicts[index] { // for the progress bar, a file fails if any solver does
			if file.Status == "" || file.Status.Good() {
				file.Status = row.Status
			}
		}
		return err
	}
	if err := out.WriteRows(r.unjudgedPrograms); err != nil {
		return err
	}
	for block := range out.Blocks(ctx, judgeFile) {
		for i, file := range block.Rows {
			if err := out.WriteRows(r.addFile(file, verdicts[block.First+i])); err != nil {
				return err
			}
			verdicts[block.First+i] = nil
		}
	}
	if referee.needsUpdate.Load() {
		r.makeAnswers = job.CommandsFor(j).Update("--missing")
	}
	r.leftovers = expected.LeftoverRows(j.Corpus)
	r.leftOut, r.interrupted = out.LeftOut(), ctx.Err() != nil
	return out.FinishRows()
}

// addFile takes a file's own row and its verdicts, which are nil unless it was judged. It returns the rows to write.
func (r *report) addFile(file pipeline.Row, verdicts []judgedRow) (rows []pipeline.Row) {
	switch {
	case file.Status == pipeline.LeftOut:
		return []pipeline.Row{file}
	case verdicts == nil && file.Status.Failed():
		r.unjudgedFiles = append(r.unjudgedFiles, file)
	default:
		r.total++
	}
	wasRun := slices.ContainsFunc(verdicts, func(v judgedRow) bool { return v.wasRun })
	if wasRun {
		r.files = append(r.files, file.File)
	}
	for i, s := range r.scorecards {
		row := file
		if verdicts != nil {
			row = verdicts[i].Row
		}
		if wasRun {
			s.add(&verdicts[i])
		}
		row.File, row.Solver = file.File, s.entrant.Name
		rows = append(rows, row)
	}
	return rows
}
