package job

import (
	"context"
	"sync"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/report"
)

// Run solves every input, and reports whether all were fine.
func Run(ctx context.Context, c *console.Console, s Settings) (green bool, err error) {
	if s.Outputs.Rows == "-" && s.Files.CanPresume() {
		presuming, confirmed := s, make(chan bool, 1)
		presuming.Files.Presume = true
		go func() { confirmed <- s.Files.Confirm() }()
		mayWrite := sync.OnceValue(func() bool { return <-confirmed })
		if green, err = runOnce(ctx, c, presuming, mayWrite); mayWrite() {
			return green, err
		}
	}
	return runOnce(ctx, c, s, nil)
}

func runOnce(ctx context.Context, c *console.Console, s Settings, mayWrite func() bool) (green bool, err error) {
	j, err := newJob(ctx, c, s, false)
	if err != nil {
		return false, err
	}
	j.mayWrite = mayWrite
	j.process, j.tell = j.solve, j.noteFailure
	return j.run(ctx, func() {})
}

func (j *job) noteFailure(row *report.Row) {
	if !row.Status.Good() {
		j.notes = appendLine(j.notes, row.Line())
	}
}
