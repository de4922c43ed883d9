package judge

import (
	"fmt"
	"math"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// A ratio is one solver's CPU time over another's, with a 95% interval if there are two files or more.
type ratio struct {
	Ratio float64 `json:"ratio"`
	Low   float64 `json:"low,omitempty"`
	High  float64 `json:"high,omitempty"`
	Files int     `json:"files"`
}

// ratioOf compares the totals over the files that both solvers passed, so that the large files
// count most, as they do against a time limit. It is nil if there is no such file.
func ratioOf(runs, base []pipeline.Row) *ratio {
	var xs, ys stats.Sample
	for file := range runs {
		if runs[file].Status.Good() && base[file].Status.Good() {
			xs.Xs, ys.Xs = append(xs.Xs, base[file].CPU.Seconds()), append(ys.Xs, runs[file].CPU.Seconds())
		}
	}
	n := len(xs.Xs)
	if n == 0 {
		return nil
	}
	r := &ratio{Ratio: ys.Sum() / xs.Sum(), Files: n}
	if n == 1 {
		return r
	}
	// A ratio of sums has the standard error of what it leaves unexplained in each pair.
	residuals := make([]float64, n)
	for i := range residuals {
		residuals[i] = ys.Xs[i] - r.Ratio*xs.Xs[i]
	}
	relativeError := stats.StdDev(residuals) * math.Sqrt(float64(n)) / ys.Sum()
	factor := math.Exp(stats.InvCDF(stats.TDist{V: float64(n - 1)})(0.975) * relativeError)
	r.Low, r.High = r.Ratio/factor, r.Ratio*factor
	return r
}

func (r *ratio) String() string {
	if r == nil {
		return ""
	}
	decimals := max(2, 1-int(math.Floor(math.Log10(r.Ratio)))) // for at least two digits that count
	if r.High == 0 {
		return fmt.Sprintf("%.*f×", decimals, r.Ratio)
	}
	return fmt.Sprintf("%.*f× (%.*f–%.*f)", decimals, r.Ratio, decimals, r.Low, decimals, r.High)
}

// base is the first solver that passed a file, or nil.
func (r *report) base() *standing {
	for _, s := range r.standings {
		if s.passed > 0 {
			return s
		}
	}
	return nil
}

func (r *report) ratioOf(s *standing) *ratio {
	base := r.base()
	switch base {
	case nil:
		return nil
	case s:
		return &ratio{Ratio: 1, Files: s.passed}
	}
	return ratioOf(s.runs, base.runs)
}

// A gap is the room for a time limit.
type gap struct {
	right   *standing     // the slowest that must pass
	tooSlow *standing     // the fastest that must be too slow, or nil
	limit   time.Duration // 0 if there is no room
}

// gap is nil unless the times of the solvers that must pass are known.
func (r *report) gap() *gap {
	var g gap
	for _, s := range r.standings {
		switch {
		case !s.mustPass():
		case s.failedWith(pipeline.Timeout):
			return nil
		case s.isAsExpected() && s.passed > 0 && (g.right == nil || s.mostCPU() > g.right.mostCPU()):
			g.right = s
		}
	}
	if g.right == nil || r.interrupted {
		return nil
	}
	least := g.right.mostCPU()
	for _, s := range r.standings {
		// One that waits fails by wall time, whatever the limit on CPU time.
		waits := s.failedWith(pipeline.Timeout) && s.mostCPU() < r.limits.Wall/100
		if s.expected.folder == "time_limit_exceeded" && s.mostCPU() > 0 && !waits && (g.tooSlow == nil || s.mostCPU() < g.tooSlow.mostCPU()) {
			g.tooSlow = s
		}
	}
	if g.tooSlow == nil {
		const shortest = 100 * time.Millisecond // below that, a limit mostly measures how a process starts
		g.limit = max(shortest, roundBetween(2*least, 4*least))
	} else {
		g.limit = roundBetween(least, g.tooSlow.mostCPU())
	}
	return &g
}

// roundBetween returns a round time between two, as far from each by ratio as can be, or 0 if there is none.
func roundBetween(low, high time.Duration) time.Duration {
	middle := time.Duration(math.Sqrt(float64(low) * float64(high)))
	margin := (middle - low) / 2
	for unit := 1000 * time.Second; unit >= time.Microsecond; unit /= 10 {
		if round := middle.Round(unit); low+margin < round && round < high-margin && unit <= middle && low < high {
			return round
		}
	}
	return 0
}

// String is a sentence that suggests a time limit.
func (g *gap) String() string {
	right := fmt.Sprintf("the slowest solver that must pass (%s) needs %s", g.right.Name, text.Duration(g.right.mostCPU()))
	if g.tooSlow == nil {
		return fmt.Sprintf("Suggested time limit: %v, since %s.", g.limit, right)
	}
	needs := text.Duration(g.tooSlow.mostCPU())
	if g.tooSlow.failedWith(pipeline.Timeout) {
		needs = "at least " + needs
	}
	tooSlow := fmt.Sprintf("the fastest that must be too slow (%s) needs %s", g.tooSlow.Name, needs)
	if g.limit == 0 {
		return fmt.Sprintf("No time limit fits, since %s, and %s.", right, tooSlow)
	}
	return fmt.Sprintf("Suggested time limit: %v, since %s, and %s.", g.limit, right, tooSlow)
}
