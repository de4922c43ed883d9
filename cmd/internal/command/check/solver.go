package check

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/referee"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/solve"
)

// RunSolver is Run with the answers of somebody's solver. batch's own stand in for missing expected files.
func RunSolver(ctx context.Context, c *console.Console, s solve.Settings, solver program.Spec, limits program.Limits) (green bool, err error) {
	r, err := referee.New(ctx, c, s, []program.Spec{solver}, limits)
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
	referee *referee.Referee
	hints   referee.Hints
}

func (k *solverChecker) Process(ctx context.Context, task solve.Task) (solve.Outcome, error) {
	return k.referee.Judge(ctx, task, func(int) bool { return false })
}

func (k *solverChecker) Report(outcome *solve.Outcome) {
	k.hints.Add(&outcome.Row)
	if k.referee.Entrants[0].Unbuilt == nil || outcome.Status != results.Error { // which was said once
		k.checker.Report(outcome)
	}
}
