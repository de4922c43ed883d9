package compare

import (
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"
)

// LongEnough is the time from which a file is measured on its own.
const LongEnough = 500 * time.Microsecond

// Scatter takes the logarithms of some files' ratios. It returns their middle, which is how the whole
// run moved, and one file's standard deviation above that. With too few files to tell, the middle is the run's.
func Scatter(logs []float64, run float64) (middle, deviation float64) {
	const fewest, leastDeviation, oneDeviation = 5, 0.05, 0.84
	if len(logs) < fewest {
		return run, 3 * leastDeviation
	}
	sorted := (&stats.Sample{Xs: slices.Clone(logs)}).Sort()
	middle = sorted.Quantile(0.5)
	// The index is rounded down, so that among a few files the one that slowed is not taken for noise.
	return middle, max(sorted.Xs[int(oneDeviation*float64(len(logs)-1))]-middle, leastDeviation)
}

// slowerFiles returns the files that are past a limit, in percent, by more than the rest of the run
// and the noise explain. With only two times for each, the bar is high: noise that can make one
// file seem much faster can make another seem slower.
func (times Times) slowerFiles(limit float64) Times {
	const deviations, gainMargin, leastAdded = 5, 1.5, 3 * time.Millisecond
	logs := slices.DeleteFunc(slices.Clone(times), func(t Timed) bool { return t.Old < LongEnough }).logs()
	middle, deviation := Scatter(logs, math.Log(times.Typical()))
	largestGain := middle - slices.Min(append(logs, middle))
	bar := (1 + limit/100) * math.Exp(max(middle, 0)+max(deviations*deviation, gainMargin*largestGain))
	isWithin := func(t Timed) bool { return t.Ratio() <= bar || t.New-t.Old < leastAdded }
	return slices.DeleteFunc(slices.Clone(times), isWithin)
}
