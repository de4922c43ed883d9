package show

import (
	"cmp"
	"slices"

	"github.com/batch/batch/cmd/internal/nightly/history"
)

// A series is the runs whose times can share a chart: those of one machine, by one clock.
type series struct {
	machine string
	clock   clock
	runs    []*history.Run // oldest first; the first has a Timing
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

// wholeRuns maps each run whose time leaves out files, so that it would look fast, to a run with
// the same baseline that timed them.
func wholeRuns(runs []*history.Run) map[*history.Run]*history.Run {
	type level struct {
		clock clock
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
