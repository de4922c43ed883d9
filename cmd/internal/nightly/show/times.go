package show

import (
	"fmt"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/nightly/history"
)

// A measure picks one of the two ways to time a run.
type measure func(*history.Timing) history.Measure

func total(t *history.Timing) history.Measure   { return t.Total }
func typical(t *history.Timing) history.Measure { return t.Typical }

// runCharts returns a chart for each measure.
func (v view) runCharts(s *series) []*chart {
	samples := func(of measure) (samples []sample) {
		for _, run := range s.runs {
			samples = append(samples, v.sample(run, of))
		}
		return samples
	}
	return []*chart{
		v.timeline("total", "Total time, which large boards decide", samples(total)),
		v.timeline("typical", "Typical time: the geometric mean of the files", samples(typical)),
	}
}

// sample gives a run that lacks files the time that they all would take at its pace.
func (v view) sample(run *history.Run, of measure) sample {
	if run.Timing == nil {
		return untimed(run)
	}
	m := of(run.Timing)
	s := sample{run: run, time: m.Time, level: m.Level(), noise: m.Noise, slowerSince: m.SlowerSince}
	if whole := v.wholeOf[run]; whole != nil {
		s.level, s.scaled = of(whole.Timing).Level(), true
		s.time = compare.Scaled(s.level, m.Ratio)
		s.remark = fmt.Sprintf("That is scaled to the %s of run %d, from %s for the %d with a time in this run.",
			text.Plural(whole.Timing.Files, "file"), whole.ID, text.Duration(m.Time), run.Timing.Files)
	}
	return s
}

func untimed(run *history.Run) sample {
	if !isWhole(run) {
		return sample{run: run, remark: "it is " + markOf(run).Label + "."}
	}
	return sample{run: run, remark: "no time of it was compared."}
}
