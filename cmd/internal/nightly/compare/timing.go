package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Timed is one file's time in two runs.
type Timed struct {
	Key      results.Key
	Old, New time.Duration
	// Lasting says that the file was as slow in the run before, so that this is no stall.
	Lasting bool
}

// Ratio returns the new time over the old.
func (t Timed) Ratio() float64 { return float64(t.New) / float64(t.Old) }

// Detail reads as in: 2.00× (1ms → 2ms).
func (t Timed) Detail() string {
	return fmt.Sprintf("%.2f× (%s → %s)", t.Ratio(), text.Duration(t.Old), text.Duration(t.New))
}

// Times are the files that two runs both timed.
type Times []Timed

// Add takes a file's two rows, if their times can be compared.
func (times *Times) Add(old, now *pipeline.Row) {
	if old.Status.Good() && now.Status.Good() && old.Solve > 0 && now.Solve > 0 && sameRules(old, now) {
		*times = append(*times, Timed{Key: results.KeyOf(now), Old: old.Solve, New: now.Solve})
	}
}

// Typical returns the geometric mean of the files' ratios, in which small boards count as much as large ones.
func (times Times) Typical() float64 {
	var sum float64
	for _, t := range times {
		sum += math.Log(t.Ratio())
	}
	return math.Exp(sum / float64(len(times)))
}

// Total returns the files' times added up, which large boards decide. It leaves out stalls.
func (times Times) Total() (total Timed) {
	steady, _ := times.SplitStalls()
	for _, t := range steady {
		total.Old, total.New = total.Old+t.Old, total.New+t.New
	}
	return total
}

// A stall is a small file during which the system ran something else: 3µs become 8ms. One of
// them can outweigh a thousand files, in either run.
const (
	stallRatio   = 10
	longestStall = 20 * time.Millisecond
	// More than one in this many files is no accident.
	filesPerStall = 100
)

// SplitStalls returns the stalls, longest first, and the other files.
func (times Times) SplitStalls() (steady, stalls Times) {
	var usual time.Duration
	for _, t := range times {
		usual += min(t.Old, t.New)
	}
	for _, t := range times {
		short, long := min(t.Old, t.New), max(t.Old, t.New)
		isSmall := short < usual/20 // of the whole run
		if !t.Lasting && isSmall && long > stallRatio*short && long-short < longestStall {
			stalls = append(stalls, t)
		} else {
			steady = append(steady, t)
		}
	}
	slices.SortFunc(stalls, func(a, b Timed) int { return cmp.Compare((b.New - b.Old).Abs(), (a.New - a.Old).Abs()) })
	most := min(len(stalls), 1+len(times)/filesPerStall)
	return append(steady, stalls[most:]...), stalls[:most]
}

// SlowedMost returns the few files that explain a slowdown: of those that are slower by more than
// a factor, the ones that added the most time.
func (times Times) SlowedMost(factor float64) Times {
	const shown = 5
	steady, _ := times.SplitStalls()
	slowed := slices.DeleteFunc(steady, func(t Timed) bool { return t.Ratio() <= factor })
	slices.SortStableFunc(slowed, func(a, b Timed) int { return cmp.Compare(b.New-b.Old, a.New-a.Old) })
	return slowed[:min(len(slowed), shown)]
}
