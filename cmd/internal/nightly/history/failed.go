package history

import (
	"fmt"
	"slices"

	"github.com/batch/batch/pipeline"
)

// LastRows returns the results of the last finished run. A row is failed if a finding says so, as
// when it was compared with nothing, or failed in a run that overlapped.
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
	rows, err := h.Rows(recent[last])
	if err != nil {
		return nil, err
	}
	byKey := newBaseline(oneRowEach(rows), 0)
	for _, t := range h.standingAfter(recent).troubles {
		if t.Kind == Failed && t.Status != pipeline.Orphan {
			byKey.put(&pipeline.Row{File: t.File, Solver: t.Solver, Status: t.Status})
		}
	}
	return byKey.rows, nil
}
