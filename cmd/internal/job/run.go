package job

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/report"
)

// Run solves every input, and reports whether all were fine.
func Run(ctx context.Context, c *console.Console, s Settings) (green bool, err error) {
	j, err := newJob(ctx, c, s, false)
	if err != nil {
		return false, err
	}
	j.process, j.tell = j.solve, j.noteFailure
	return j.run(ctx, func() {})
}

func (j *job) noteFailure(row *report.Row) {
	if !row.Status.Good() {
		j.notes = appendLine(j.notes, row.Line())
	}
}
