// Package expected is the command that compares answers with the expected files.
package expected

import (
	"context"
	"errors"
	"fmt"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
)

// Check compares batch's own answers with the expected files, and reports whether all agree and no
// expected file is left over.
func Check(ctx context.Context, c *console.Console, s job.Settings) (green bool, err error) {
	s.Files.Paired = true
	job, err := job.NewJob(ctx, c, s)
	if err != nil {
		return false, err
	}
	if job.Corpus.HasStdin() {
		return false, errors.New("standard input has no expected file to check against")
	}
	return job.Run(ctx, checker{job})
}

// A checker checks batch's own answers.
type checker struct{ *job.Job }

func (k checker) Process(ctx context.Context, task job.Task) (outcome job.Outcome, err error) {
	row := &outcome.Row
	err = task.Solve(ctx, row)
	if readErr := task.ReadExpected(row); err == nil {
		err = readErr
	}
	switch {
	case err != nil:
	case row.Expected == "":
		row.Fail(results.Missing, fmt.Sprintf("there is no expected file %s; to make it, run: %s", task.ExpectedFile().Name(), k.UpdateCommandFor(task.Input())))
	case row.Expected != row.Answer:
		row.Fail(results.Wrong, fmt.Sprintf("expected %s, got %s", row.Expected, row.Answer))
	}
	return outcome, err
}

func (k checker) Report(outcome *job.Outcome) {
	if outcome.Status.Good() {
		return
	}
	entry := outcome.AnnotatedEntry()
	if outcome.Status == results.Missing || outcome.Status == results.Orphan {
		entry.Brief = outcome.File // the advice says the rest, once
	}
	k.Findings.Add(entry)
}

func (k checker) Finish(context.Context) error {
	for _, orphan := range k.Corpus.Orphans {
		outcome := job.Outcome{Row: results.OrphanRow(orphan.Name())}
		k.Record(&outcome.Row)
		k.Report(&outcome)
	}
	// The command for one kind of failure must not replace an answer that differs.
	var careful []string
	if k.Solvers != nil || k.Tally.Files > k.Tally.Count(results.OK)+k.Tally.Count(results.Missing) {
		careful = []string{"--missing"}
	}
	k.Findings.Advise(string(results.Missing), "They have no expected files. To write those, run:",
		func() string { return k.UpdateCommand(careful...) })
	k.Findings.Advise(string(results.Orphan), "Their inputs are gone. Restore those, or delete these files with:",
		func() string { return k.UpdateCommand(append(careful, "--prune")...) })
	if k.Solvers == nil && k.Rules == (job.Rules{}) { // with other rules, update would keep the files
		k.Findings.Advise(string(results.Wrong), "If it is the expected files that are out of date, replace them with:",
			func() string { return k.UpdateCommand("--verify") })
	}
	return nil
}
