package show

import (
	"time"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/pipeline"
)

// A clock is the kind of time that a history judges.
type clock struct{}

func clockOf(*history.Run) clock { return clock{} }

func (clock) Name() string { return "wall time" }

func (clock) Of(row *pipeline.Row) time.Duration { return row.Solve }

func standing(run *history.Run) history.Verdict {
	if run.Acceptance != nil {
		return history.Green
	}
	return run.Verdict
}
