package show

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

func timeLabel(nanoseconds float64) string { return text.Duration(time.Duration(nanoseconds)) }

// timeCharts returns a chart for each of the two measures, or none if no run was timed.
func timeCharts(runs []*history.Run) []*chart {
	if !slices.ContainsFunc(runs, func(run *history.Run) bool { return run.Timing != nil }) {
		return nil
	}
	return []*chart{
		timeChart("Total time, which large boards decide", runs, func(t *history.Timing) history.Measure { return t.Total }),
		timeChart("Typical time: the geometric mean of the files", runs, func(t *history.Timing) history.Measure { return t.Typical }),
	}
}

// bounds are the baseline's level in one run, the limit above it, and the top of the noise above that.
func bounds(t *history.Timing, m history.Measure) (level, limit, noise float64) {
	level = float64(m.Time) / m.Ratio
	limit = level * (1 + t.Limit/100)
	return level, limit, limit * m.Noise
}

func timeChart(title string, runs []*history.Run, measureOf func(*history.Timing) history.Measure) *chart {
	var axis logAxis
	for _, run := range runs {
		if run.Timing != nil {
			level, _, noise := bounds(run.Timing, measureOf(run.Timing))
			axis.cover(float64(measureOf(run.Timing).Time), level, noise)
		}
	}
	var (
		band     = &shape{Class: "noise", Label: "noise above the limit", Key: areaKey}
		baseline = &shape{Class: "baseline", Label: "baseline", Key: lineKey}
		limits   = &shape{Class: "limit", Label: "limit", Key: lineKey}
		line     = &shape{Class: "time", Label: "time", Key: lineKey}
		dots     = &shape{Class: "dots"}
		slower   = &shape{Class: "slower", Label: "slower run", Key: dotKey}
	)
	c := &chart{Title: title, YTicks: axis.ticks(axis.upwards, timeLabel), Shapes: []*shape{band, baseline, limits, line, dots, slower}}
	width := 100 / float64(len(runs))
	for i, run := range runs {
		left := float64(i) * width
		middle, right := left+width/2, left+width
		if (len(runs)-1-i)%(1+len(runs)/7) == 0 {
			c.XTicks = append(c.XTicks, tick{percent(middle), strconv.Itoa(run.ID)})
		}
		c.Events = append(c.Events, eventsOf(run, middle, right)...)
		if run.Timing == nil {
			continue
		}
		m := measureOf(run.Timing)
		level, limit, noise := bounds(run.Timing, m)
		band.moveTo(left, axis.upwards(limit))
		band.lineTo(right, axis.upwards(limit))
		band.lineTo(right, axis.upwards(noise))
		band.lineTo(left, axis.upwards(noise))
		draw := (*shape).moveTo
		if i > 0 && runs[i-1].Timing != nil && runs[i-1].Machine == run.Machine {
			draw = (*shape).lineTo
		}
		draw(baseline, left, axis.upwards(level))
		baseline.lineTo(right, axis.upwards(level))
		draw(limits, left, axis.upwards(limit))
		limits.lineTo(right, axis.upwards(limit))
		y := axis.upwards(float64(m.Time))
		draw(line, middle, y)
		if run.Timing.SlowerSince != 0 {
			slower.dot(middle, y)
		} else {
			dots.dot(middle, y)
		}
		c.Summary = fmt.Sprintf("%s. In run %d it was %s, which is %.2f times the baseline's.", title, run.ID, text.Duration(m.Time), m.Ratio)
	}
	return c
}

func eventsOf(run *history.Run, middle, right float64) (events []event) {
	if t := run.Timing; t != nil && t.SlowerSince == run.ID {
		events = append(events, event{percent(middle), "slowdown", "▼", "a slowdown began", run.Describe()})
	} else if t != nil && t.LevelRun == run.ID && run.State.BaselineRun != run.ID {
		events = append(events, event{percent(middle), "machine", "◆", "another machine's level began", run.Machine})
	}
	if run.Acceptance != nil {
		events = append(events, event{percent(right), "accepted", "★", "accepted", run.Describe() + " " + text.Shorten(run.Acceptance.Note, 200)})
	}
	return events
}
