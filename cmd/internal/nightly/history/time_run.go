package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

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

const (
	levelRuns  = 15 // the level is the median of this many first runs, so that a drift cannot move it
	noiseSteps = 60 // the noise comes from this many last steps between runs, in which a drift hardly shows
	// Until there are this many steps, a guess makes up for those that are lacking.
	enoughSteps, guessedDeviation = 8, 0.08
	// A slowdown must be past the limit by so many standard deviations: in one run, or on average in two.
	oneRunDeviations, twoRunDeviations = 3, 1.5
	// spareMargin is added to both, since a shared machine has moods that the steps between runs do not show.
	spareMargin = 0.04
)

// A series follows one measure over the runs, as the logarithm of its ratio to the reference times.
//
// Its fields are a stored format: see State.
type series struct {
	First []float64
	Last  float64
	Steps []float64
	// Recent has the values of the last runs that were not slower, by which a change is dated.
	Recent      map[int]float64
	SlowerSince int
	Drift       bool
}

// measure judges a run's time, and its ratio to the reference, against a limit in percent.
func (s *series) measure(id int, took time.Duration, ratio, limit float64) Measure {
	if len(s.First) == 0 {
		return Measure{Time: took, Ratio: 1, Noise: 1}
	}
	deviation := s.deviation()
	// A slowdown that a young history took for noise must not stay in the level once the noise is known.
	usual := min(median(s.First), s.First[0]+oneRunDeviations*deviation)
	now, last := math.Log(ratio)-usual, s.Last-usual
	oneRunNoise, twoRunNoise := spareMargin+oneRunDeviations*deviation, spareMargin+twoRunDeviations*deviation
	m := Measure{Time: took, Ratio: math.Exp(now), Noise: rounded(math.Exp(oneRunNoise)), Deviation: rounded(deviation)}
	const roundingError = 1e-3
	switch bar := math.Log1p(limit/100) + roundingError; {
	case now <= bar:
	case s.SlowerSince != 0:
		m.SlowerSince, m.Drift = s.SlowerSince, s.Drift
	case now > bar+oneRunNoise, last > bar && (now+last)/2 > bar+twoRunNoise:
		ids, values := slices.Sorted(maps.Keys(s.Recent)), []float64(nil)
		for _, id := range ids {
			values = append(values, s.Recent[id])
		}
		start, isDrift := startOfChange(append(values, math.Log(ratio)), deviation)
		m.SlowerSince = append(ids, id)[start]
		m.Drift = isDrift
	}
	m.OrEarlier = m.Drift && s.mayHaveRisenBefore(m.SlowerSince, usual+deviation)
	return m
}

// mayHaveRisenBefore reports whether a drift may have begun in runs that are no longer kept. That is so
// if it is dated as early as it can be, or if the runs before its date were above a height already.
func (s *series) mayHaveRisenBefore(since int, height float64) bool {
	var before []float64
	for id, value := range s.Recent {
		if id < since {
			before = append(before, value)
		}
	}
	return len(s.Recent) == noiseSteps && (len(before) <= 1 || median(before) > height)
}

// startOfChange returns the index at which a series rose: the start of the jump or of the drift
// that fits it best. A drift must fit clearly better than any jump.
func startOfChange(values []float64, deviation float64) (start int, isDrift bool) {
	// fit returns what a shape, which is 0 before its start, takes off the sum of squares.
	mean := stats.Mean(values)
	fit := func(from int, shape func(run float64) float64) float64 {
		var sum, squares, product float64
		for i, value := range values[from:] {
			height := shape(float64(i + 1))
			sum, squares, product = sum+height, squares+height*height, product+height*(value-mean)
		}
		return product * math.Abs(product) / (squares - sum*sum/float64(len(values)))
	}
	best := math.Inf(-1)
	for from := 1; from < len(values); from++ {
		jump := fit(from, func(float64) float64 { return 1 })
		drift := fit(from, func(run float64) float64 { return run })
		if better := max(jump, drift-4*deviation*deviation); better > best {
			best, start, isDrift = better, from, better > jump
		}
	}
	return start, isDrift
}

// deviation estimates the standard deviation of one run.
func (s *series) deviation() float64 {
	// Two normal values are this many standard deviations apart on average.
	const meanStep = 2 / math.SqrtPi
	steps := make([]float64, len(s.Steps), max(len(s.Steps), enoughSteps))
	for i, step := range s.Steps {
		steps[i] = math.Abs(step)
	}
	for len(steps) < enoughSteps {
		steps = append(steps, guessedDeviation*meanStep)
	}
	const mostTimesMedian = 4 // a larger step is rather a real change
	largest := mostTimesMedian * median(steps)
	for i := range steps {
		steps[i] = min(steps[i], largest)
	}
	return stats.Mean(steps) / meanStep
}

// add takes in a run that has been measured. While its job is slower, the level that found the
// slowdown stays, since that is the one that must clear it.
func (s *series) add(id int, ratio float64, m Measure, jobIsSlower bool) {
	value, isSlower := rounded(math.Log(ratio)), m.SlowerSince != 0
	if len(s.First) > 0 && (s.SlowerSince != 0) == isSlower { // the start or end of a slowdown is no noise
		s.Steps = append(slices.Clone(s.Steps[max(0, len(s.Steps)+1-noiseSteps):]), rounded(value-s.Last))
	}
	if jobIsSlower {
		s.First = slices.Repeat([]float64{rounded(math.Log(ratio / m.Ratio))}, len(s.First))
	} else if len(s.First) < levelRuns {
		s.First = append(slices.Clip(s.First), value)
	}
	if !isSlower {
		recent := map[int]float64{id: value}
		ids := slices.Sorted(maps.Keys(s.Recent))
		for _, id := range ids[max(0, len(ids)+1-noiseSteps):] {
			recent[id] = s.Recent[id]
		}
		s.Recent = recent
	}
	s.Last, s.SlowerSince, s.Drift = value, m.SlowerSince, m.Drift
}

func median(values []float64) float64 { return stats.Sample{Xs: values}.Quantile(0.5) }

// rounded keeps the records short.
func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }
