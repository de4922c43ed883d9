package judge

import (
	"fmt"
	"sync"

	"github.com/batch/batch/cmd/internal/console/text"
)

// hints looks through one solver's rows for failures that may not be its fault. The zero value is empty.
type hints struct {
	mutex sync.Mutex // since workers add the rows
	// passed and failed count each puzzle's files. A 0 is no pass, since the other puzzle's solvers often print it.
	passed, failed map[string]int
	pastLimits     int // the failures on files that no judge would give
	onlyAsSaved    int // the failures that a clean copy of the file does not cause
}

func (h *hints) add(row *judgedRow) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.passed == nil {
		h.passed, h.failed = map[string]int{}, map[string]int{}
	}
	switch {
	case row.isOnlyAsSaved:
		h.onlyAsSaved++
	case row.isPastLimits:
		h.pastLimits++
	case row.rejects():
		h.failed[row.Puzzle]++
	case row.Status.Good() && row.Expected != "0":
		h.passed[row.Puzzle]++
	}
}

// sentences returns the hints, each about "the solver".
func (h *hints) sentences() (hints []string) {
	for solved := range h.passed {
		for other, failures := range h.failed {
			if h.failed[solved] == 0 && 10*h.passed[other] <= failures {
				const only = "the solver fails %d of the %s files; if it is for the other puzzle alone, add --only %s"
				hints = append(hints, fmt.Sprintf(only, failures, other, solved))
			}
		}
	}
	if h.pastLimits > 0 {
		const within = "%d of the solver's failures are on files past the statement's limits; add --within-limits"
		hints = append(hints, fmt.Sprintf(within, h.pastLimits))
	}
	if h.onlyAsSaved > 0 {
		const saved = "the solver fails %s only because of how the file is saved; batch run --strict finds such files"
		hints = append(hints, fmt.Sprintf(saved, text.Plural(h.onlyAsSaved, "test")))
	}
	return hints
}
