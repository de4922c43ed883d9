package history

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
)

// reportedCost is the time that a slowdown must add, for a job that sets no limit to be told of it.
const reportedCost = 250 * time.Microsecond

// A Timing is how a run's time stands against the baseline's.
type Timing struct {
	// Clock says which of the rows' times count. They were divided by Pace, which is how many times
	// as slow the machine was as in the level's first run.
	Clock compare.Clock `json:"clock"`
	Pace  float64       `json:"pace"`
	// Files is how many were timed in both. Total adds them up, and Typical is their geometric mean.
	Files   int     `json:"files"`
	Total   Measure `json:"total"`
	Typical Measure `json:"typical"`
	// TimedOut counts the files that have a time in the baseline, and were stopped in this run.
	TimedOut int `json:"timed_out,omitempty"`
	// Limit is in percent. Unless it is Enforced, a slowdown is reported but is not red.
	Limit    float64 `json:"limit"`
	Enforced bool    `json:"enforced"`
	// LevelRun is the first run of the level on this machine, and SlowerSince is 0 unless the whole run is slower.
	LevelRun    int `json:"level_run"`
	SlowerSince int `json:"slower_since,omitempty"`
}

// A Measure is one of the two ways to time a run.
type Measure struct {
	Time time.Duration `json:"ns"`
	// Ratio is Time over the baseline's level. Noise is the factor by which one run may pass the
	// limit, which follows from the standard Deviation of the logarithm.
	Ratio     float64 `json:"ratio"`
	Noise     float64 `json:"noise"`
	Deviation float64 `json:"deviation"`
	// SlowerSince is 0 unless this measure is slower. It is the run in which the change began,
	// which for a Drift is an estimate.
	SlowerSince int  `json:"slower_since,omitempty"`
	Drift       bool `json:"drift,omitempty"`
	// OrEarlier is as in a Finding.
	OrEarlier bool `json:"or_earlier,omitempty"`
}

// Level returns the baseline's time for the same files.
func (m Measure) Level() time.Duration { return compare.Scaled(m.Time, 1/m.Ratio) }

func (m Measure) cost() time.Duration { return m.Time - m.Level() }

// isPastLimit reports whether a slowdown is found, or may be in the next run.
func (t *Timing) isPastLimit() bool { return max(t.Total.Ratio, t.Typical.Ratio) > 1+t.Limit/100 }

// isDrift reports whether the start of a slowdown is an estimate.
func (t *Timing) isDrift() bool { return t.Total.Drift || t.Typical.Drift }

// A level is what a history knows of one machine's times, by one clock, since the baseline last moved.
//
// Its fields are a stored format: see State.
type level struct {
	// Run is its first, or 0 if it has had none. Flags and Yardstick describe that run.
	Run         int
	Flags       []string
	Yardstick   time.Duration
	Total       series
	Typical     series
	SlowerSince int
}

func (l *level) restarted() level {
	return level{Total: series{Steps: l.Total.Steps}, Typical: series{Steps: l.Typical.Steps}}
}

// keepSlower makes a slowdown that was found in another way stand, until a run is within the limit.
func (l *level) keepSlower(since int) {
	if since != 0 {
		l.SlowerSince, l.Total.SlowerSince, l.Typical.SlowerSince = since, since, since
	}
}

// add takes in a run's times, and returns how they compare. maxSlowdown is nil for no limit.
func (l *level) add(id int, times compare.Times, maxSlowdown *float64) *Timing {
	t := &Timing{Files: len(times), Limit: compare.UsualLimit, LevelRun: cmp.Or(l.Run, id)}
	if maxSlowdown != nil {
		t.Limit, t.Enforced = *maxSlowdown, true
	}
	var logs float64
	for _, file := range times {
		logs += math.Log(float64(file.New))
	}
	total, typical := times.Total(), times.Typical()
	t.Total = l.Total.measure(id, total.New, total.Ratio(), t.Limit)
	t.Typical = l.Typical.measure(id, time.Duration(math.Exp(logs/float64(len(times)))), typical, t.Limit)
	cost := max(t.Total.cost(), t.Typical.cost()*time.Duration(len(times)))
	if !t.Enforced && l.SlowerSince == 0 && cost < reportedCost {
		t.Total.SlowerSince, t.Typical.SlowerSince = 0, 0
	}
	if since := cmp.Or(t.Total.SlowerSince, t.Typical.SlowerSince); since != 0 {
		t.SlowerSince = cmp.Or(l.SlowerSince, min(since, cmp.Or(t.Typical.SlowerSince, since)))
	}
	l.Total.add(id, total.Ratio(), t.Total, t.SlowerSince != 0)
	l.Typical.add(id, typical, t.Typical, t.SlowerSince != 0)
	l.Run, l.SlowerSince = t.LevelRun, t.SlowerSince
	return t
}

// describe gives the measure that is nearer to failing, as in: Time: 1.03× the baseline (fails above 1.46×).
func (t *Timing) describe() string {
	m := t.Total
	if t.Typical.Ratio/t.Typical.Noise > m.Ratio/m.Noise {
		m = t.Typical
	}
	if !t.Enforced {
		return fmt.Sprintf("Time: %.2f× the baseline.", m.Ratio)
	}
	return fmt.Sprintf("Time: %.2f× the baseline (fails above %.2f×).", m.Ratio, (1+t.Limit/100)*m.Noise)
}

func (t *Timing) describeSlowdown() string {
	total := compare.Timed{Old: t.Total.Level(), New: t.Total.Time}
	typical := compare.Timed{Old: t.Typical.Level(), New: t.Typical.Time}
	sentence := fmt.Sprintf("For the %s with a baseline, the total time is %s, and a typical file's is %s, in %s.",
		text.Plural(t.Files, "file"), total.Detail(), typical.Detail(), t.Clock.Describe(t.Pace))
	if !t.Enforced {
		return sentence + " Without --max-slowdown, that does not fail the job."
	}
	return sentence + fmt.Sprintf(" The limit is %g%%.", t.Limit)
}
