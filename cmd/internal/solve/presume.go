package solve

import (
	"errors"
	"sync"
	"time"

	"github.com/batch/batch/cmd/internal/results"
)

// longestHold is how long output may wait, in the hope that every path has been read by then.
const longestHold = 300 * time.Millisecond

var errPresumedWrongly = errors.New("not every argument is a file")

// holdsOutput reports whether rows must wait, since the paths are only presumed to be files.
// Reading one proves it, so only a run that is long or has unread files needs to ask.
func (j *job) holdsOutput() (bool, error) {
	if !j.Files.Presume {
		return false, nil
	}
	finished := j.tally.Files == len(j.corpus.Inputs)
	if !finished && time.Since(j.started) < longestHold {
		return true, nil
	}
	allRead := finished && len(j.corpus.Inputs) == len(j.Files.Paths) &&
		j.tally.Count(results.Error)+j.tally.Count(results.Timeout)+j.tally.Count(results.Skipped) == 0
	if !allRead && !j.Files.Confirm() {
		return true, errPresumedWrongly
	}
	j.Files.Presume = false
	return false, nil
}

// endHoldOnTime flushes when the hold is over, even if a slow file brings no new row by then.
// The function that it returns calls that off.
func (j *job) endHoldOnTime(stop func()) (callOff func()) {
	var timing sync.WaitGroup
	calledOff := make(chan struct{})
	timing.Go(func() {
		select {
		case <-calledOff:
		case <-time.After(longestHold):
			j.writing.Lock()
			defer j.writing.Unlock()
			if err := j.flush(); err != nil {
				j.fatal = err
				stop()
			}
		}
	})
	return func() {
		close(calledOff)
		timing.Wait()
	}
}
