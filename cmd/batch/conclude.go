package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// These are the steps that run, update, check and merge share. A recording is nil without --history.

// openOutput opens the job's outputs, and begins its run in the history.
func openOutput(
	ctx context.Context, streams *console.Console, settings *job.Settings, j *pipeline.Job,
	recording *history.Recording,
) (*job.Output, error) {
	out, err := settings.Open(streams, j)
	if err != nil || recording == nil {
		return out, err
	}
	if err := recording.Begin(ctx); err != nil {
		out.Discard()
		return nil, err
	}
	out.KeepRows()
	return out, nil
}

// conclude puts the rows in place, reaches the verdict, and writes the reports.
func conclude(ctx context.Context, out *job.Output, recording *history.Recording) (green bool, err error) {
	if err := out.EndRows(); err != nil {
		return false, err
	}
	rowsErr := out.CommitRows() // a file that cannot be finished does not cost the others
	green = out.Tally.Green()
	if recording != nil {
		green, err = judgeByHistory(ctx, out, recording)
	}
	return green, cmp.Or(rowsErr, err, out.Close(green && err == nil && rowsErr == nil && ctx.Err() == nil))
}

// judgeByHistory records the run, prints the history's report, and returns its verdict.
func judgeByHistory(ctx context.Context, out *job.Output, recording *history.Recording) (green bool, err error) {
	advice := map[string]console.Advice{}
	out.Findings.Advice(advice)
	out.Notes.Advice(advice)
	report, err := recording.Finish(ctx, results.CSV(out.Kept), out.Kept, advice)
	if err != nil {
		return false, err
	}
	if out.Cases != nil {
		addRedFindings(out.Cases, report.Findings, out.Kept)
	}
	to := out.Outputs.ForPeople(out.Console)
	_, err = io.WriteString(to, report.Text(to.Screen, out.Verbosity.All))
	return report.Verdict == history.Green, err
}

// addRedFindings gives each red finding a failed case, unless its row is such a case already.
func addRedFindings(cases *results.JUnit, findings []history.Finding, rows []pipeline.Row) {
	hasCase := map[results.Key]bool{}
	for i := range rows {
		if !rows[i].Status.Good() {
			hasCase[results.KeyOf(&rows[i])] = true
		}
	}
	for _, f := range findings {
		row := pipeline.Row{File: cmp.Or(f.File, "history"), Solver: f.Solver, Status: pipeline.Status(f.Kind)}
		if f.Red && (f.Kind != history.Failed || !hasCase[results.KeyOf(&row)]) {
			row.Message = fmt.Sprintf("%s (since run %d)", cmp.Or(f.Detail, string(f.Kind)), f.Since)
			cases.Add(&row)
		}
	}
}
