package show

import (
	"slices"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

// A machineRuns is the runs whose times can share a chart: those of one machine, by one clock.
type machineRuns struct {
	machine string
	clock   compare.Clock
	runs    []*history.Run // oldest first; the first has a Timing
}

// clockOf returns the clock that a run was judged by, or wall time if it was not timed.
func clockOf(run *history.Run) compare.Clock {
	if run.Timing == nil {
		return compare.Wall
	}
	return run.Timing.Clock
}

// byMachine puts the series with the newest run first.
func byMachine(runs []*history.Run) (all []*machineRuns) {
	for _, run := range runs {
		// A run without a time leaves a gap in its machine's latest series.
		i := slices.IndexFunc(all, func(s *machineRuns) bool {
			return s.machine == run.Machine && (run.Timing == nil || s.clock == clockOf(run))
		})
		var s *machineRuns
		switch {
		case i >= 0:
			s = all[i]
			all = slices.Delete(all, i, i+1)
		case run.Timing != nil:
			s = &machineRuns{machine: run.Machine, clock: clockOf(run)}
		default:
			continue
		}
		s.runs = append(s.runs, run)
		all = slices.Insert(all, 0, s)
	}
	return all
}
