package show

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

// A sample is one run in a chart of times.
type sample struct {
	run         *history.Run
	time        time.Duration // 0 if there is none
	level       time.Duration // the baseline's time; 0 if it is not known
	noise       float64       // the factor by which the limit may be passed; 0 for a file
	slowerSince int
	drift       bool // slowerSince is an estimate
	orEarlier   bool // the drift may be older
	partial     bool // the time leaves out files
	timedOut    bool
	remark      string // a sentence that says why the time is partial or missing
}

func (s sample) limit() float64 { return float64(s.level) * (1 + s.run.Timing.Limit/100) }

// reading says all that the chart shows of the sample.
func (s sample) reading() string {
	if s.time == 0 {
		return s.run.Describe() + ": " + s.remark
	}
	words := s.run.Describe() + ": " + text.Duration(s.time)
	if t := s.run.Timing; t.Clock.Describe(t.Pace) != t.Clock.Name() {
		words += " (" + t.Clock.Describe(t.Pace) + ")"
	}
	if s.level > 0 {
		words += fmt.Sprintf(", %.2f× the baseline's %s", float64(s.time)/float64(s.level), text.Duration(s.level))
	}
	if s.slowerSince != 0 {
		words += ", " + describeSlower(s.slowerSince, s.drift)
	}
	if s.slowerSince != 0 && s.orEarlier {
		words += " or earlier"
	}
	if s.noise > 0 {
		words += ". The limit and the noise allow one run " + text.Duration(time.Duration(s.limit()*s.noise))
	}
	return strings.TrimSpace(words + ". " + s.remark)
}

func describeSlower(since int, isEstimate bool) string {
	if isEstimate {
		return fmt.Sprint("slower since about run ", since)
	}
	return fmt.Sprint("slower since run ", since)
}

// timeline draws samples, which are oldest first, with the acceptances of the view's runs.
func (v view) timeline(class, title string, samples []sample) *chart {
	var (
		band     = &shape{Class: "noise", Label: "noise above the limit", Key: areaKey}
		baseline = &shape{Class: "baseline", Label: "baseline", Key: lineKey}
		limit    = &shape{Class: "limit", Label: "limit", Key: lineKey}
		line     = &shape{Class: "time", Label: "time", Key: lineKey}
		dots     = &shape{Class: "dots"}
		slower   = &shape{Class: "slower", Label: "slower", Key: dotKey}
	)
	first, last := samples[0].run.ID, samples[len(samples)-1].run.ID
	runs, times := runAxis(first, last), timeAxis(samples)
	c := &chart{
		Class: class, Title: title, XTicks: runs.ticks(runs.rightwards, ""), YTicks: times.timeTicks(),
		Shapes: []*shape{band, baseline, limit, line, dots, slower}, Points: pointsAlong(runs, samples),
	}
	var before sample
	for i, s := range samples {
		p := &c.Points[i]
		if s.time > 0 {
			p.Y, p.Partial, p.Slower = times.upwards(float64(s.time)), s.partial, s.slowerSince != 0
			line.extend(before.time > 0, p.X, p.Y)
			dots.dot(p.X, p.Y)
			if p.Slower {
				slower.dot(p.X, p.Y)
			}
		}
		if s.timedOut {
			c.Events = append(c.Events, event{p.X, "timeout", "T", "timed out, so too slow to draw"})
		}
		if s.level > 0 {
			baseline.step(before.level > 0, p, times.upwards(float64(s.level)))
		}
		if s.noise > 0 {
			limit.step(before.noise > 0, p, times.upwards(s.limit()))
			band.box(p, times.upwards(s.limit()), times.upwards(s.limit()*s.noise))
		}
		before = s
	}
	for _, id := range slowdownStarts(samples) {
		if id >= first {
			at := runs.rightwards(float64(id))
			c.Events = append(c.Events, event{at, "slowdown", "▼", "a slowdown began about here"})
		}
	}
	for _, run := range v.runs {
		if run.Acceptance != nil && first <= run.ID && run.ID <= last {
			c.Events = append(c.Events, event{runs.rightwards(float64(run.ID) + 0.5), "accepted", "★", "accepted"})
		}
	}
	return c
}

func timeAxis(samples []sample) axis {
	least, most := math.Inf(1), 1.0
	for _, s := range samples {
		if s.time > 0 {
			least, most = min(least, float64(s.time)), max(most, float64(s.time))
		}
		if s.level > 0 {
			least, most = min(least, float64(s.level)), max(most, float64(s.level), s.limit()*s.noise)
		}
	}
	return evenAxis(min(least, most), most)
}

// pointsAlong shares out the chart's width, so that a tap anywhere chooses the nearest run.
func pointsAlong(runs axis, samples []sample) []point {
	points := make([]point, len(samples))
	for i, s := range samples {
		points[i] = point{X: runs.rightwards(float64(s.run.ID)), Right: 100, Blank: s.time == 0, Reading: s.reading()}
		if i > 0 {
			between := (points[i-1].X + points[i].X) / 2
			points[i-1].Right, points[i].Left = between, between
		}
	}
	return points
}

// slowdownStarts returns the run in which each slowdown began, as the last of its runs dates it.
func slowdownStarts(samples []sample) (ids []int) {
	var later sample
	for _, s := range slices.Backward(samples) {
		if s.time == 0 {
			continue
		}
		goesOn := later.slowerSince != 0 && later.run.Timing.LevelRun == s.run.Timing.LevelRun
		if s.slowerSince != 0 && !goesOn && !slices.Contains(ids, s.slowerSince) {
			ids = append(ids, s.slowerSince)
		}
		later = s
	}
	return ids
}
