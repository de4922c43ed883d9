package show

import (
	"cmp"
	"slices"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

// A series is the runs whose times can share a chart: those of one machine, by one clock.
type series struct {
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

// seriesOf puts the series with the newest run first.
func seriesOf(runs []*history.Run) (all []*series) {
	for _, run := range runs {
		// A run without a time leaves a gap in its machine's latest series.
		i := slices.IndexFunc(all, func(s *series) bool {
			return s.machine == run.Machine && (run.Timing == nil || s.clock == clockOf(run))
		})
		var s *series
		switch {
		case i >= 0:
			s = all[i]
			all = slices.Delete(all, i, i+1)
		case run.Timing != nil:
			s = &series{machine: run.Machine, clock: clockOf(run)}
		default:
			continue
		}
		s.runs, all = append(s.runs, run), slices.Insert(all, 0, s)
	}
	return all
}

// ofFirstMachines keeps the series of at most some machines, and counts the other machines.
func ofFirstMachines(all []*series, most int) (kept []*series, others int) {
	places := map[string]int{}
	for _, s := range all {
		if _, seen := places[s.machine]; !seen {
			places[s.machine] = len(places)
		}
		if places[s.machine] < most {
			kept = append(kept, s)
		}
	}
	return kept, len(places) - most
}

// wholeRuns maps each run whose time leaves out files, so that it would look fast, to a run with
// the same baseline that timed them.
func wholeRuns(runs []*history.Run) map[*history.Run]*history.Run {
	type level struct {
		clock compare.Clock
		first int
	}
	byLevel := map[level][]*history.Run{}
	for _, run := range runs {
		if run.Timing != nil {
			l := level{clockOf(run), run.Timing.LevelRun}
			byLevel[l] = append(byLevel[l], run)
		}
	}
	wholeOf := map[*history.Run]*history.Run{}
	for _, runs := range byLevel {
		whole := firstWhole(runs)
		for _, run := range runs {
			timed, usual := run.Timing.Files, whole.Timing.Files
			if lostFiles(run) && timed != usual || timed < min(usual, run.Files) {
				wholeOf[run] = whole
			} else if !lostFiles(run) {
				whole = run
			}
		}
	}
	return wholeOf
}

// firstWhole returns the first run that timed all its files, or else the one that timed the most.
func firstWhole(runs []*history.Run) *history.Run {
	for _, run := range runs {
		if !lostFiles(run) && run.Timing.Files >= run.Files {
			return run
		}
	}
	return slices.MaxFunc(runs, func(a, b *history.Run) int { return cmp.Compare(a.Timing.Files, b.Timing.Files) })
}

func lostFiles(run *history.Run) bool {
	return run.Counts[history.Failed]+run.Counts[history.Vanished] > 0
}
