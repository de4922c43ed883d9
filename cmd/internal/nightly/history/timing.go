package history

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/batch/batch/cmd/internal/nightly/compare"
)

// Each run is measured against one set of times for each machine, as the logarithm of the ratio.
// A series of those gives the usual level, from its first runs only so that a drift cannot move
// it, and the noise, from the steps between runs so that neither a drift nor a jump counts as noise.
const (
	levelRuns  = 7  // the level is the median of this many first runs
	noiseSteps = 60 // the noise comes from this many last steps
	// A run is slower once it is past the limit by this many standard deviations of noise.
	deviations = 2.5
	// Until a history has this many steps, a guess makes up for those that it lacks.
	enoughSteps = 8
	// A job that sets no limit is told of a slowdown past this percentage, if it costs this much time.
	reportedSlowdown, reportedCost = 10, 250 * time.Microsecond
)

// A Timing is how a run's time stands against the baseline's.
type Timing struct {
	// Files is how many were timed in both. Total adds them up, and Typical is their geometric mean.
	Files   int     `json:"files"`
	Total   Measure `json:"total"`
	Typical Measure `json:"typical"`
	// Limit is in percent. Unless it is Enforced, a slowdown is reported but is not red.
	Limit    float64 `json:"limit"`
	Enforced bool    `json:"enforced"`
	// LevelRun is the first run of the level on this machine, and SlowerSince is 0 unless the run is slower.
	LevelRun    int `json:"level_run"`
	SlowerSince int `json:"slower_since,omitempty"`
}

// A Measure is one of the two ways to time a run.
type Measure struct {
	Time time.Duration `json:"ns"`
	// Ratio is Time over the baseline's level. Noise is the factor that it may pass the limit by.
	Ratio float64 `json:"ratio"`
	Noise float64 `json:"noise"`
}

// Level returns the baseline's time for the same files.
func (m Measure) Level() time.Duration { return scaled(m.Time, 1/m.Ratio) }

func (m Measure) cost() time.Duration { return m.Time - m.Level() }

func scaled(d time.Duration, factor float64) time.Duration {
	return time.Duration(math.Round(float64(d) * factor))
}

// A level is what a history knows of one machine's times since the baseline last moved.
type level struct {
	Run         int      `json:"run"`   // its first, or 0 if it has had none
	Times       string   `json:"times"` // names the file that runs are measured against
	Flags       []string `json:"flags"` // of its first run
	Total       series   `json:"total"`
	Typical     series   `json:"typical"`
	SlowerSince int      `json:"slower_since,omitempty"`
	// Stalled names the files with the longest stalls in the last run.
	Stalled []string `json:"stalled,omitempty"`
}

type series struct {
	First []float64 `json:"first"`
	Last  float64   `json:"last"`
	Steps []float64 `json:"steps"`
}

// restarted forgets all but the noise, which is the machine's own.
func (l level) restarted() level {
	return level{Total: series{Steps: l.Total.Steps}, Typical: series{Steps: l.Typical.Steps}}
}

// add judges a run's times, and returns the level with that run in it. maxSlowdown is nil for no limit.
func (l level) add(id int, times compare.Times, maxSlowdown *float64) (level, *Timing) {
	l.Stalled = markLasting(times, l.Stalled)
	total, typical := times.Total(), times.Typical()
	guess := guessNoise(times)
	var logs float64
	for _, t := range times {
		logs += math.Log(float64(t.New))
	}
	timing := &Timing{
		Files: len(times), Limit: reportedSlowdown, LevelRun: cmp.Or(l.Run, id),
		Total:   l.Total.measure(total.New, total.Ratio(), guess),
		Typical: l.Typical.measure(time.Duration(math.Exp(logs/float64(len(times)))), typical, guess),
	}
	if maxSlowdown != nil {
		timing.Limit, timing.Enforced = *maxSlowdown, true
	}
	wasSlower := l.SlowerSince != 0
	matters := timing.Enforced || wasSlower || max(timing.Total.cost(), timing.Typical.cost()*time.Duration(len(times))) >= reportedCost
	if matters && (timing.Total.isPast(timing.Limit, wasSlower) || timing.Typical.isPast(timing.Limit, wasSlower)) {
		timing.SlowerSince = cmp.Or(l.SlowerSince, id)
	}
	isSlower := timing.SlowerSince != 0
	l.Total.add(total.Ratio(), timing.Total, wasSlower, isSlower)
	l.Typical.add(typical, timing.Typical, wasSlower, isSlower)
	l.Run, l.SlowerSince = timing.LevelRun, timing.SlowerSince
	return l, timing
}

// markLasting marks the files that stall as they did in the last run, and returns those that stall in this one.
func markLasting(times compare.Times, before []string) (now []string) {
	const mostKept = 10
	_, stalls := times.SplitStalls()
	for _, t := range stalls {
		if t.New > t.Old && len(now) < mostKept {
			now = append(now, t.Key.String())
		}
	}
	for i := 0; i < len(times) && len(before) > 0; i++ {
		times[i].Lasting = times[i].New > times[i].Old && slices.Contains(before, times[i].Key.String())
	}
	return now
}

// isPast allows for less noise once a slowdown is found, so that the verdict does not flicker.
func (m Measure) isPast(limit float64, wasSlower bool) bool {
	const roundingError = 1e-3
	noise := m.Noise
	if wasSlower {
		noise = math.Cbrt(noise)
	}
	return m.Ratio > (1+limit/100+roundingError)*noise
}

func (s *series) measure(took time.Duration, ratio, guess float64) Measure {
	if len(s.First) == 0 {
		return Measure{Time: took, Ratio: 1, Noise: 1}
	}
	deviation := s.deviation(guess)
	// A slowdown that a young history took for noise must not stay in the level once the noise is known.
	usual := min(median(s.First), s.First[0]+deviations*deviation)
	// The level is uncertain too, and the more so the fewer runs it has.
	allowance := deviations * deviation * math.Sqrt(1+1/float64(len(s.First)))
	return Measure{Time: took, Ratio: ratio / math.Exp(usual), Noise: rounded(math.Exp(allowance))}
}

// medianStep is how many standard deviations two normal values are apart, half of the time.
const medianStep = 0.6745 * math.Sqrt2

// deviation estimates the standard deviation of one run, in two ways. The median step suits even
// noise. The steps down suit a machine that is busy for several runs on end, and no slowdown adds to them.
func (s *series) deviation(guess float64) float64 {
	if len(s.Steps) == 0 {
		return guess
	}
	const largestStepDown = 0.35 // a larger one is rather a real gain
	sizes, squaresDown := make([]float64, len(s.Steps)), 0.0
	for i, step := range s.Steps {
		down := min(max(-step, 0), largestStepDown)
		sizes[i], squaresDown = math.Abs(step), squaresDown+down*down
	}
	measured := max(median(sizes)/medianStep, math.Sqrt(squaresDown/float64(len(s.Steps))))
	trust := min(1, float64(len(s.Steps))/enoughSteps)
	return trust*measured + (1-trust)*guess
}

// guessNoise takes whole runs to vary as much as single files do, and at least as much as on a quiet machine.
func guessNoise(times compare.Times) float64 {
	const least, most = 0.08, 0.25
	logs := make([]float64, len(times))
	for i, t := range times {
		logs[i] = math.Log(t.Ratio())
	}
	middle := median(logs)
	for i := range logs {
		logs[i] = math.Abs(logs[i] - middle)
	}
	return min(max(median(logs)/medianStep, least), most)
}

func (s *series) add(ratio float64, m Measure, wasSlower, isSlower bool) {
	value := rounded(math.Log(ratio))
	if len(s.First) > 0 && wasSlower == isSlower { // the start or end of a slowdown is no noise
		s.Steps = append(slices.Clone(s.Steps[max(0, len(s.Steps)+1-noiseSteps):]), rounded(value-s.Last))
	}
	if isSlower { // the level that found a slowdown is the one that must clear it
		s.First = slices.Repeat([]float64{rounded(math.Log(ratio / m.Ratio))}, len(s.First))
	} else if len(s.First) < levelRuns {
		s.First = append(slices.Clip(s.First), value)
	}
	s.Last = value
}

func median(values []float64) float64 { return stats.Sample{Xs: values}.Quantile(0.5) }

// rounded keeps the records short.
func rounded(value float64) float64 { return math.Round(value*1e4) / 1e4 }
