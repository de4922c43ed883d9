package show

import (
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

// fileCharts returns a chart for each of the files that was slower in a run of the series.
func (v view) fileCharts(s *series, tracks []*track) (charts []*chart) {
	for _, t := range tracks {
		var samples []sample
		for place, run := range v.runs {
			if len(samples) < len(s.runs) && run == s.runs[len(samples)] {
				samples = append(samples, t.steps[place].sample(run))
			}
		}
		if slices.ContainsFunc(samples, func(s sample) bool { return s.slowerSince != 0 }) {
			spreadLevels(samples)
			charts = append(charts, v.timeline("file", "A file that got slower: "+t.key.String(), samples))
		}
	}
	return charts
}

func (s step) sample(run *history.Run) sample {
	switch {
	case s.trouble != nil && s.trouble.slow.Since != 0:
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
