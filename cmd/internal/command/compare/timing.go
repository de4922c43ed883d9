package compare

import (
	"cmp"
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
	// slowestShown is how many of the files that slowed most are listed.
	slowestShown = 5
)

type timing struct {
	limit float64 // percent; negative for none
	files []timedFile
	// The geometric mean of new time over old time, and its confidence interval.
	ratio, low, high float64
}

type timedFile struct {
	name     string
	old, now time.Duration
}

func (f timedFile) ratio() float64 { return float64(f.now) / float64(f.old) }

func (t *timing) add(name string, old, now time.Duration) {
	if old > 0 && now > 0 {
		t.files = append(t.files, timedFile{name, old, now})
	}
}

// estimate takes the wider of two t-intervals on the logarithms: over files, and over blocks of them.
func (t *timing) estimate() {
	logs := make([]float64, len(t.files))
	for i, file := range t.files {
		logs[i] = math.Log(file.ratio())
	}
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
	t.ratio, t.low, t.high = math.Exp(mean), math.Exp(mean-margin), math.Exp(mean+margin)
}

func (t *timing) hasInterval() bool { return len(t.files) >= 2 }

// tooSlow reports whether the whole interval is past the limit.
func (t *timing) tooSlow() bool {
	const roundingError = 1e-9
	return t.limit >= 0 && t.hasInterval() && t.low > 1+t.limit/100+roundingError
}

func (t *timing) slowest() (slowest section) {
	files := slices.SortedStableFunc(slices.Values(t.files), func(a, b timedFile) int { return cmp.Compare(b.ratio(), a.ratio()) })
	for _, file := range files[:min(len(files), slowestShown)] {
		if file.ratio() > 1 {
			slowest.add(file.name, "%.2f× (%v → %v)", file.ratio(), file.old, file.now)
		}
	}
	return slowest
}
