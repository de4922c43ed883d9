package expected

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/judge"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output/results"
)

// CheckSolver is Check with the answers of somebody's solver. batch's own stand in for missing expected files.
func CheckSolver(ctx context.Context, c *console.Console, s job.Settings, solver program.Spec, limits program.Limits) (green bool, err error) {
	r, err := judge.NewReferee(ctx, c, s, []program.Spec{solver}, limits)
	if err != nil {
		return false, err
	}
	defer r.Close()
	if unbuilt := r.Entrants[0].Unbuilt; unbuilt != nil {
		if unbuilt.Missing != "" {
			return false, unbuilt
		}
		c.Notef("%s", unbuilt.Report()) // the job goes on, so that its results say so too
	}
	k := &solverChecker{checker: checker{r.Job}, referee: r}
	green, err = r.Run(ctx, k)
	for _, hint := range k.hints.Sentences() {
		c.Notef("%s", c.Err.Wrap("hint: "+hint, "  "))
	}
	return green, err
}

type solverChecker struct {
	checker
	referee *judge.Referee
	hints   judge.Hints
}

func (k *solverChecker) Process(ctx context.Context, task job.Task) (job.Outcome, error) {
	return k.referee.Judge(ctx, task, func(int) bool { return false })
}

func (k *solverChecker) Report(outcome *job.Outcome) {
	k.hints.Add(&outcome.Row)
	if k.referee.Entrants[0].Unbuilt == nil || outcome.Status != results.Error { // which was said once
		k.checker.Report(outcome)
	}
}
