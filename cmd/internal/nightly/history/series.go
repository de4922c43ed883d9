package history

import (
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"
)

const (
	levelRuns  = 7  // the level is the median of this many first runs, so that a drift cannot move it
	noiseSteps = 60 // the noise comes from this many last steps between runs, in which a drift hardly shows
	// Until there are this many steps, a guess makes up for those that are lacking.
	enoughSteps, guessedDeviation = 8, 0.08
	// A slowdown must be past the limit by so many standard deviations: in one run, or on average in two.
	oneRunDeviations, twoRunDeviations = 3, 1.5
)

// A series follows one measure over the runs, as the logarithm of its ratio to the reference times.
type series struct {
	First []float64 `json:"first"`
	Last  float64   `json:"last"`
	Steps []float64 `json:"steps"`
	// Rose is the run in which the measure last left its level. It stays while the measure is Slower.
	Rose   int  `json:"rose,omitempty"`
	Slower bool `json:"slower,omitempty"`
}

// measure judges a run's time, and its ratio to the reference, against a limit in percent. It also
// returns the run in which the measure left its level.
func (s *series) measure(id int, took time.Duration, ratio, limit float64) (m Measure, rose int) {
	if len(s.First) == 0 {
		return Measure{Time: took, Ratio: 1, Noise: 1}, id
	}
	deviation := s.deviation()
	// A slowdown that a young history took for noise must not stay in the level once the noise is known.
	usual := min(median(s.First), s.First[0]+oneRunDeviations*deviation)
	now, last := math.Log(ratio)-usual, s.Last-usual
	m = Measure{Time: took, Ratio: math.Exp(now), Noise: rounded(math.Exp(oneRunDeviations * deviation)), Deviation: rounded(deviation)}
	if rose = s.Rose; !s.Slower && (rose == 0 || risesAnew(last, now, deviation)) {
		rose = id
	}
	const roundingError = 1e-3
	bar := math.Log1p(limit/100) + roundingError
	if now > bar && (s.Slower || now > bar+oneRunDeviations*deviation || last > bar && (now+last)/2 > bar+twoRunDeviations*deviation) {
		m.SlowerSince = rose
	}
	return m, rose
}

// risesAnew dates a change, from how far two runs on end are above their level. The first is no
// part of it if it is within the noise, or if most of the change came after it.
func risesAnew(last, now, deviation float64) bool { return last < max(deviation/2, now/3) }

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
func (s *series) add(ratio float64, m Measure, rose int, jobIsSlower bool) {
	value, isSlower := rounded(math.Log(ratio)), m.SlowerSince != 0
	if len(s.First) > 0 && s.Slower == isSlower { // the start or end of a slowdown is no noise
		s.Steps = append(slices.Clone(s.Steps[max(0, len(s.Steps)+1-noiseSteps):]), rounded(value-s.Last))
	}
	if jobIsSlower {
		s.First = slices.Repeat([]float64{rounded(math.Log(ratio / m.Ratio))}, len(s.First))
	} else if len(s.First) < levelRuns {
		s.First = append(slices.Clip(s.First), value)
	}
	s.Last, s.Rose, s.Slower = value, rose, isSlower
}

func median(values []float64) float64 { return stats.Sample{Xs: values}.Quantile(0.5) }

// rounded keeps the records short.
func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }
