package solve

import (
	"context"
	"errors"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/results"
)

// Run solves every input, and reports whether all were fine.
func Run(ctx context.Context, c *console.Console, s Settings) (green bool, err error) {
	s.Files.Presume = s.Outputs.Rows == "-" && s.Files.CanPresume()
	if green, err = runOnce(ctx, c, s); errors.Is(err, errPresumedWrongly) {
		s.Files.Presume = false
		return runOnce(ctx, c, s)
	}
	return green, err
}

func runOnce(ctx context.Context, c *console.Console, s Settings) (green bool, err error) {
	j, err := newJob(ctx, c, s, false)
	if err != nil {
		return false, err
	}
	j.process, j.tell = j.solve, j.noteFailure
	return j.run(ctx, func() {})
}

func (j *job) noteFailure(row *results.Row) {
	if !row.Status.Good() {
		j.notes = appendLine(j.notes, row.Line())
	}
}
