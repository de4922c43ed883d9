package compare

import (
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"
)

const (
	confidence = 0.95
	// blocks is how many stretches a run is cut into. Files that run at about the same time
	// share the machine's noise, so they are less evidence than their number suggests.
	blocks = 8
)

// An interval is a ratio of new time over old time, and its confidence interval.
type interval struct{ ratio, low, high float64 }

func newInterval(ratio, margin float64) interval {
	return interval{ratio, ratio * math.Exp(-margin), ratio * math.Exp(margin)}
}

// isPast reports whether the whole interval is more than some percent above 1.
func (i interval) isPast(percent float64) bool {
	const roundingError = 1e-9
	return i.low > 1+percent/100+roundingError
}

func typicalInterval(times Times) interval {
	return newInterval(times.Typical(), marginOf(times))
}

// totalInterval takes the noise from the quicker half of the files. Among all of them, large
// boards that really slowed would pass for noise.
func totalInterval(times Times) interval {
	olds := make([]time.Duration, len(times))
	for i, t := range times {
		olds[i] = t.Old
	}
	slices.Sort(olds)
	slowestKept := olds[min(len(olds)-1, max(1, (len(olds)-1)/2))]
	quick := slices.DeleteFunc(slices.Clone(times), func(t Timed) bool { return t.Old > slowestKept })
	return newInterval(times.Total().Ratio(), min(marginOf(quick), marginOf(times)))
}

// marginOf returns the wider of two t-intervals on the logarithms: over files, and over blocks of them.
func marginOf(times Times) float64 {
	logs := times.logs()
	mean, _, high := stats.MeanCI(logs, confidence)
	margin := high - mean
	if len(logs) >= 2*blocks {
		means := make([]float64, blocks)
		for i := range means {
			means[i] = stats.Mean(logs[i*len(logs)/blocks : (i+1)*len(logs)/blocks])
		}
		middle, _, high := stats.MeanCI(means, confidence)
		margin = max(margin, high-middle)
	}
	return margin
}
