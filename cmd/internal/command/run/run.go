// Package run is the command that solves puzzles and prints their answers.
package run

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
)

// Run solves every input, and reports whether all were fine.
func Run(ctx context.Context, c *console.Console, s job.Settings) (green bool, err error) {
	job, err := job.NewJob(ctx, c, s)
	if err != nil {
		return false, err
	}
	return job.Run(ctx, runner{job})
}

type runner struct{ *job.Job }

func (runner) Process(ctx context.Context, task job.Task) (outcome job.Outcome, err error) {
	err = task.Solve(ctx, &outcome.Row)
	return outcome, err
}

func (r runner) Report(outcome *job.Outcome) {
	if !outcome.Status.Good() {
		r.Notes.Add(outcome.Entry())
	}
}

func (runner) Finish(context.Context) error { return nil }
