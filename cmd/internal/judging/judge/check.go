package judge

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Check is batch check with the answers of somebody's solver.
func Check(
	ctx context.Context, c *console.Console, settings *job.Settings, recorder job.Recorder,
	spec program.Spec, limits kattis.Flags,
) (green bool, err error) {
	referee, err := newReferee(ctx, c, settings, []program.Spec{spec}, limits)
	if err != nil {
		return false, err
	}
	defer referee.close()
	for _, sentence := range referee.rules.Unfollowed {
		c.Notef("%s", c.Err.Wrap(text.Printable(sentence), "  "))
	}
	solver := referee.entrants[0]
	if solver.Unbuilt != nil {
		if solver.Unbuilt.SetUp != "" {
			return false, solver.Unbuilt
		}
		c.Notef("%s", solver.Unbuilt.Report()) // the job goes on, so that its results say so too
	}

	referee.job.Solver = solver.Name
	out, err := settings.Open(ctx, c, referee.job, recorder)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	for i := range referee.passedOver {
		out.Notes.Add(results.Entry(&referee.passedOver[i]))
	}
	// If the solver was not built, every row is an error, whose cause has been told once.
	isListed := func(row *pipeline.Row) bool { return solver.Unbuilt == nil || row.Status != pipeline.Error }
	if err := out.Check(ctx, referee.work, isListed); err != nil {
		return false, err
	}
	green, err = out.Finish(ctx)
	for _, hint := range solver.hints.sentences() {
		c.Notef("%s", c.Err.Wrap("hint: "+hint, "  "))
	}
	return green, err
}
