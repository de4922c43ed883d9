package history

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"
)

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
		m.SlowerSince, m.Drift = append(ids, id)[start], isDrift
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
