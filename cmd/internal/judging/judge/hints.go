package judge

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/batch/batch/pipeline/puzzle"
)

// Hints looks through one solver's rows for failures that may not be its fault. The zero value is empty.
type Hints struct {
	mutex    sync.Mutex // since workers add the rows
	byPuzzle map[string]score
	ofRun    string // the hint that came with some verdict
}

type score struct {
	passed, failed int
	passedZeros    int // a solver for another puzzle often prints 0
	pastLimits     int // of the failures
}

func (h *Hints) add(row *Result, isPastLimits bool) {
	if row.CPU == 0 { // the row is about the input, the build or the set-up
		return
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.byPuzzle == nil {
		h.byPuzzle = map[string]score{}
	}
	h.ofRun = cmp.Or(h.ofRun, row.hint)
	s := h.byPuzzle[row.Puzzle]
	switch {
	case row.Status.Good() && row.Expected == "0":
		s.passed, s.passedZeros = s.passed+1, s.passedZeros+1
	case row.Status.Good():
		s.passed++
	case isPastLimits:
		s.failed, s.pastLimits = s.failed+1, s.pastLimits+1
	default:
		s.failed++
	}
	h.byPuzzle[row.Puzzle] = s
}

// Sentences returns the hints, each about "the solver".
func (h *Hints) Sentences() (hints []string) {
	var failed, pastLimits int
	var solved, foreign string
	for _, kind := range puzzle.Kinds() {
		s := h.byPuzzle[kind.String()]
		failed, pastLimits = failed+s.failed, pastLimits+s.pastLimits
		switch {
		case s.failed > s.pastLimits && 10*(s.passed-s.passedZeros) <= s.failed:
			foreign = fmt.Sprintf("%d of %d %v files", s.failed, s.failed+s.passed, kind)
		case s.passed > 0 && s.failed == s.pastLimits:
			solved = kind.String()
		}
	}
	if h.ofRun != "" {
		hints = append(hints, h.ofRun)
	}
	if solved != "" && foreign != "" {
		hints = append(hints, fmt.Sprintf("the solver fails %s, and passes the legal %s ones; if it is for that puzzle alone, add --only %[2]s", foreign, solved))
	}
	if pastLimits > 0 {
		hints = append(hints, fmt.Sprintf("the statement's limits rule out %d of the %d that the solver fails; to leave such files out, add --within-limits", pastLimits, failed))
	}
	return hints
}
