package show

import (
	"math"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

// fileCharts returns a chart for each of the files that was slower in a run of the series. It has
// at most some of the series' runs before the first slowdown, and after the last.
func (v view) fileCharts(s *series, tracks []*track, around int) (charts []*chart) {
	places := make([]int, len(s.runs)) // in the view
	for i, run := range s.runs {
		places[i] = slices.Index(v.runs, run)
	}
	shown, unread := make([][]int, len(tracks)), map[int][]*track{}
	for i, t := range tracks {
		shown[i] = v.aroundSlowdowns(t, places, around)
		for _, place := range shown[i] {
			if t.steps[place].trouble == nil {
				unread[place] = append(unread[place], t)
			}
		}
	}
	for place, tracks := range unread {
		v.addRows(place, tracks)
	}
	for i, t := range tracks {
		var samples []sample
		for _, place := range shown[i] {
			samples = append(samples, t.steps[place].sample(v.runs[place]))
		}
		if samples != nil {
			spreadLevels(samples)
			charts = append(charts, v.timeline("file", "A file that got slower: "+t.key.String(), samples))
		}
	}
	return charts
}

// aroundSlowdowns returns those of some places that a file's chart has, and none if it was slower in none.
func (v view) aroundSlowdowns(t *track, places []int, around int) []int {
	since, end := math.MaxInt, 0
	for i, place := range places {
		if trouble := t.steps[place].trouble; trouble != nil {
			since, end = min(since, trouble.slow.Since), i+1
		}
	}
	if end == 0 {
		return nil
	}
	start := slices.IndexFunc(places, func(place int) bool { return v.runs[place].ID >= since })
	return places[max(0, start-around) : end+min(around, len(places)-end)]
}

func (s step) sample(run *history.Run) sample {
	switch {
	case s.trouble != nil:
		slow := s.trouble.slow
		return sample{run: run, time: slow.Time, level: slow.Level, slowerSince: slow.Since}
	case !s.known:
		return untimed(run)
	case s.status == "":
		return sample{run: run, remark: "the file was not in the run."}
	case !s.status.Good():
		return sample{run: run, remark: "the file's status was " + string(s.status) + "."}
	case run.Timing == nil || s.time == 0:
		return untimed(run)
	}
	return sample{run: run, time: compare.Scaled(s.time, 1/run.Timing.Pace)}
}

// spreadLevels gives a file's level, which only its slower runs record, to the other runs with the same baseline.
func spreadLevels(samples []sample) {
	byBaseline := map[int]time.Duration{}
	for _, s := range slices.Backward(samples) {
		if s.level > 0 {
			byBaseline[s.run.Timing.LevelRun] = s.level
		}
	}
	for i, s := range samples {
		if s.level > 0 {
			byBaseline[s.run.Timing.LevelRun] = s.level
		} else if s.time > 0 {
			samples[i].level = byBaseline[s.run.Timing.LevelRun]
		}
	}
}
