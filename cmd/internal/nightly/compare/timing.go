package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// UsualLimit is the slowdown, in percent, that a job without a limit of its own is told of.
const UsualLimit = 10

// A Timed is one file's time in two runs.
type Timed struct {
	Row      *pipeline.Row // the new one
	Old, New time.Duration
}

// Name returns the file, and the solver if there is one.
func (t Timed) Name() string { return results.Name(t.Row) }

// Ratio returns the new time over the old.
func (t Timed) Ratio() float64 { return float64(t.New) / float64(t.Old) }

// Detail reads as in: 2.00× (1ms → 2ms).
func (t Timed) Detail() string {
	return fmt.Sprintf("%.2f× (%s → %s)", t.Ratio(), text.Duration(t.Old), text.Duration(t.New))
}

// capped keeps one interruption of a small file, in which 3µs become 8ms, from outweighing a thousand files.
func (t Timed) capped() Timed {
	const mostRatio, longestInterruption = 10, 20 * time.Millisecond
	if (t.New - t.Old).Abs() < longestInterruption {
		t.Old, t.New = min(t.Old, mostRatio*t.New), min(t.New, mostRatio*t.Old)
	}
	return t
}

// Times are the files that two runs both timed.
type Times []Timed

// add takes a file's two rows, if their times can be compared. It divides the new time by the machine's pace.
func (times *Times) add(old, now *pipeline.Row, clock Clock, pace float64) {
	if old.Status.Good() && now.Status.Good() && clock.Of(old) > 0 && clock.Of(now) > 0 && SameWork(old, now) {
		*times = append(*times, Timed{now, clock.Of(old), Scaled(clock.Of(now), 1/pace)})
	}
}

// SameWork reports whether two rows have the same puzzle, rules and size, as far as they say.
func SameWork(a, b *pipeline.Row) bool {
	sameSize := a.Rows == 0 || b.Rows == 0 || a.Rows == b.Rows && a.Cols == b.Cols && a.WordLength == b.WordLength
	return sameSize && sameRules(a, b) && !IsEdited(a, b)
}

// logs returns the logarithms of the files' ratios.
func (times Times) logs() []float64 {
	logs := make([]float64, len(times))
	for i, t := range times {
		logs[i] = math.Log(t.Ratio())
	}
	return logs
}

// Typical returns the geometric mean of the files' ratios, in which small boards count as much as large ones.
func (times Times) Typical() float64 { return math.Exp(stats.Mean(times.logs())) }

// Total returns the files' times added up, which large boards decide.
func (times Times) Total() (total Timed) {
	for _, t := range times {
		t = t.capped()
		total.Old, total.New = total.Old+t.Old, total.New+t.New
	}
	return total
}

// SlowedMost returns the few files that explain a slowdown: of those that are slower by more than a
// factor, the ones that added the most time. One that added under a tenth of what the first did may be noise.
func (times Times) SlowedMost(factor float64) Times {
	const shown = 5
	slowed := slices.DeleteFunc(slices.Clone(times), func(t Timed) bool { return t.Ratio() <= factor })
	added := func(t Timed) time.Duration { return t.capped().New - t.capped().Old }
	slices.SortStableFunc(slowed, func(a, b Timed) int { return cmp.Compare(added(b), added(a)) })
	slowed = slowed[:min(len(slowed), shown)]
	return slices.DeleteFunc(slowed, func(t Timed) bool { return added(t) < added(slowed[0])/10 })
}
