package stress

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// A failure is a trial that the solver has failed more than by chance.
type failure struct {
	trial
	name  string // of the puzzle, as in "puzzle 9 of 500"
	flaky string // why the solver is taken for flaky, if it is
}

const (
	mostRepeats = 10
	// repeatTime ends the repeats of a slow solver early.
	repeatTime = 3 * time.Second
)

// confirm repeats a failure while nothing else runs. It returns nil for a one-off.
func (t *tester) confirm(ctx context.Context, first trial, name string) (*failure, error) {
	if !isSolversOwn(first) {
		// A solver that only waits has been tried twice already, and would wait again.
		isWaiting := first.verdict.Retried && first.verdict.CPU < first.limits.Wall/100
		again := first
		if !isWaiting {
			if err := again.judge(ctx, t.solverFor(first.puzzle)); err != nil {
				return nil, err
			}
		}
		switch {
		case !again.failed():
			return t.noteOneOff(first, name), nil
		case !isSolversOwn(again):
			return &failure{trial: again, name: name}, nil
		}
		first = again
	}
	tries, failures := 1, 1
	for spent := time.Duration(0); tries <= mostRepeats && spent < repeatTime; tries++ {
		again := first
		if err := again.judge(ctx, t.solverFor(first.puzzle)); err != nil {
			return nil, err
		}
		spent += again.verdict.Wall
		if again.failed() {
			failures++
		}
	}
	switch failures {
	case tries:
		return &failure{trial: first, name: name}, nil
	case 1:
		return t.noteOneOff(first, name), nil
	}
	return &failure{first, name, fmt.Sprintf("it failed %d of %d tries on this puzzle", failures, tries)}, nil
}

// noteOneOff lets a failure pass, unless it is the second such wrong answer or crash.
func (t *tester) noteOneOff(once trial, name string) *failure {
	if isSolversOwn(once) && slices.ContainsFunc(t.oneOffs, isSolversOwn) {
		return &failure{once, name, "it failed this puzzle and an earlier one, and passed each when it was tried again"}
	}
	t.oneOffs = append(t.oneOffs, once)
	t.console.Notef("one-off: %s (%s) passed when it was tried again, after %s: %s", name, describe(once.puzzle), once.verdict.Status, text.Printable(once.verdict.Message))
	return nil
}

// isSolversOwn reports whether a failure is of a kind that a busy machine cannot cause.
func isSolversOwn(t trial) bool {
	return t.verdict.Status == pipeline.Wrong || t.verdict.Status == pipeline.Crash
}
