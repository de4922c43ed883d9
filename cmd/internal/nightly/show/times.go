package show

import (
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/pipeline"
)

// A measure is one of the two ways to time a run.
type measure struct {
	class, title string
	of           func(*history.Timing) history.Measure
	isSum        bool // so more files cannot make it less
}

var (
	total = measure{
		class: "total", title: "Total time, which large boards decide", isSum: true,
		of: func(t *history.Timing) history.Measure { return t.Total },
	}
	typical = measure{
		class: "typical", title: "Typical time: the geometric mean of the files",
		of: func(t *history.Timing) history.Measure { return t.Typical },
	}
)

// runCharts returns a chart for each measure.
func (v view) runCharts(s *machineRuns) []*chart {
	return []*chart{v.runChart(s, total), v.runChart(s, typical)}
}

// runChart leaves a gap where more files begin to time out. A line that fell as the slowest files
// dropped out of it would look like a recovery.
func (v view) runChart(s *machineRuns, by measure) *chart {
	var samples []sample
	timedOutBefore := 0
	for _, run := range s.runs {
		switch {
		case run.Timing == nil:
			samples = append(samples, untimed(run))
			continue
		case run.Timing.TimedOut > timedOutBefore:
			remark := text.Plural(run.Timing.TimedOut, "file") + " timed out, so its time is not known."
			samples = append(samples, sample{run: run, timedOut: true, remark: remark})
		default:
			samples = append(samples, v.sample(run, by))
		}
		timedOutBefore = run.Timing.TimedOut
	}
	return v.timeline(by.class, by.title, samples)
}

// sample is for a timed run. If its time leaves out files, it gets the time that they all would take at its ratio.
func (v view) sample(run *history.Run, by measure) sample {
	m, files := by.of(run.Timing), run.Timing.Files
	s := sample{run: run, time: m.Time, level: m.Level(), noise: m.Noise, partial: !isComplete(run)}
	s.slowerSince, s.drift, s.orEarlier = m.SlowerSince, m.Drift, m.OrEarlier
	if !s.partial {
		return s
	}
	s.remark = fmt.Sprintf("That is for only the %s that could be compared.", text.Plural(files, "file"))
	if run.Timing.TimedOut > 0 {
		s.remark += fmt.Sprintf(" It leaves out %s that timed out.", text.Plural(run.Timing.TimedOut, "file"))
		return s
	}
	complete := v.completeRunLike(run)
	if complete == nil {
		return s
	}
	// A young history's level still moves, so that of more files may be the lower one.
	level := by.of(complete.Timing).Level()
	if by.isSum && level <= s.level {
		return s
	}
	s.level, s.time = level, compare.Scaled(level, m.Ratio)
	s.remark = fmt.Sprintf("That is scaled to the %s of run %d, from %s for the %d that could be compared.",
		text.Plural(complete.Timing.Files, "file"), complete.ID, text.Duration(m.Time), files)
	return s
}

func lostFiles(run *history.Run) bool {
	return run.Counts[history.Failed]+run.Counts[history.Vanished] > 0
}

// isComplete reports whether a run's time covers every file of the job.
func isComplete(run *history.Run) bool {
	return run.Timing.Files >= run.FileCount && (!lostFiles(run) || run.Timing.LevelRun == run.ID)
}

// completeRunLike returns the last complete run with the same baseline, or for a run that added files the next.
func (v view) completeRunLike(run *history.Run) (found *history.Run) {
	for _, other := range v.all {
		t := other.Timing
		if t == nil || t.Clock != run.Timing.Clock || t.LevelRun != run.Timing.LevelRun || !isComplete(other) {
			continue
		}
		if other.ID < run.ID && lostFiles(run) || other.ID > run.ID && found == nil {
			found = other
		}
	}
	return found
}

func untimed(run *history.Run) sample {
	if !isWhole(run) {
		return sample{run: run, remark: "it is " + markOf(run).Label + "."}
	}
	return sample{run: run, remark: "no time of it was compared."}
}

// fileChart has at most some of a series' runs before the file's first slowdown, and after its last.
// It is nil if the file was slower in none of them.
func (v view) fileChart(s *machineRuns, t *track, around int) *chart {
	var samples []sample
	since, end := 0, 0
	levels := map[int]time.Duration{} // by the baseline's run; only a slower run records the file's level
	for place, run := range v.runs {
		if !slices.Contains(s.runs, run) {
			continue
		}
		samples = append(samples, t.runs[place].sample(run))
		if f := t.runs[place].slower; f != nil {
			levels[run.Timing.LevelRun], end = f.Level, len(samples)
			if since == 0 {
				since = f.Since
			}
		}
	}
	if end == 0 {
		return nil
	}
	for i, s := range samples {
		if s.time > 0 {
			samples[i].level = levels[s.run.Timing.LevelRun]
		}
	}
	start := slices.IndexFunc(samples, func(s sample) bool { return s.run.ID >= since })
	samples = samples[max(0, start-around) : end+min(around, len(samples)-end)]
	return v.timeline("file", "A file that got slower: "+t.name, samples)
}

func (t *track) wasSlower() bool {
	return slices.ContainsFunc(t.runs, func(s fileInRun) bool { return s.slower != nil })
}

func (s fileInRun) sample(run *history.Run) sample {
	switch {
	case s.isRead && s.status == "":
		return sample{run: run, remark: "the file was not in the run."}
	case s.isRead && !s.status.Good():
		remark := "the file's status was " + string(s.status) + "."
		return sample{run: run, timedOut: s.status == pipeline.Timeout, remark: remark}
	case run.Timing == nil || s.time == 0:
		return untimed(run)
	}
	timed := sample{run: run, time: compare.Scaled(s.time, 1/run.Timing.Pace)}
	if s.slower != nil {
		timed.slowerSince, timed.drift = s.slower.Since, s.slower.Estimated
	}
	return timed
}
