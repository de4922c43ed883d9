package stress

import (
	"context"
	"fmt"
	"time"

	"github.com/batch/batch/pipeline"
)

// A failure is a trial that the solver has failed.
type failure struct {
	trial
	name  string // of the puzzle, as in "puzzle 9 of 500"
	flaky string // how often the solver failed it, unless that was every time
	// isTrimmed says that shrinking has had the time to remove what rows, columns and letters it can.
	isTrimmed bool
}

const (
	mostRepeats = 10
	// repeatTime ends the repeats of a slow solver early.
	repeatTime = 3 * time.Second
)

// confirm repeats a failure while nothing else runs. It returns nil for a timeout that does not
// come again, which is the only failure that a busy machine can cause.
func (t *tester) confirm(ctx context.Context, f failure) (*failure, error) {
	solver := t.solverFor(f.puzzle)
	// A solver that only waits has been tried twice already, and would wait again.
	isWaiting := f.verdict.Retried && f.verdict.CPU < f.limits.Wall/100
	if f.verdict.Status == pipeline.Timeout && !isWaiting {
		if err := f.runSolver(ctx, solver); err != nil {
			return nil, err
		}
	}
	switch f.verdict.Status {
	case pipeline.OK:
		t.console.Notef("%s (%s) timed out once, and passed when it was tried again", f.name, describe(f.puzzle))
		return nil, nil
	case pipeline.Timeout:
		return &f, nil
	}
	tries, failures := 1, 1
	for spent := time.Duration(0); tries <= mostRepeats && spent < repeatTime; tries++ {
		again := f.trial
		if err := again.runSolver(ctx, solver); err != nil {
			return nil, err
		}
		spent += again.verdict.Wall
		if again.failed() {
			failures++
		}
	}
	if failures < tries {
		f.flaky = fmt.Sprintf("it failed %d of %d tries on this puzzle", failures, tries)
	}
	return &f, nil
}
