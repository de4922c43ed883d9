package history

import (
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// LastFailed returns the names of the inputs that were not good in the last finished run.
func (h *History) LastFailed() ([]string, error) {
	rows, err := h.LastRows()
	return results.FilesNotGood(rows), err
}

// LastRows returns the results of the last finished run.
func (h *History) LastRows() ([]pipeline.Row, error) {
	recent, err := h.recent()
	if err != nil {
		return nil, err
	}
	// An earlier run must not stand in for one whose record cannot be read.
	last := slices.IndexFunc(recent, func(run *Run) bool { return run.Finished() || run.Damage != "" })
	switch {
	case last < 0:
		return nil, fmt.Errorf("no run in %s has finished", h.Dir)
	case !recent[last].Finished():
		return nil, fmt.Errorf("run %d is damaged: %s", recent[last].ID, recent[last].Damage)
	}
	return h.Rows(recent[last])
}
