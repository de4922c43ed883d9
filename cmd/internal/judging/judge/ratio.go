package judge

import (
	"fmt"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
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
func ratioOf(runs, base []run) *ratio {
	var xs, ys stats.Sample
	for file := range runs {
		if runs[file].status.Good() && base[file].status.Good() {
			xs.Xs = append(xs.Xs, base[file].cpu.Seconds())
			ys.Xs = append(ys.Xs, runs[file].cpu.Seconds())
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

// ratioOf compares a solver with the first that passed a file.
func (r *report) ratioOf(s *scorecard) *ratio {
	switch base := slices.IndexFunc(r.scorecards, func(s *scorecard) bool { return s.passed > 0 }); {
	case base < 0:
		return nil
	case r.scorecards[base] == s:
		return &ratio{Ratio: 1, Files: s.passed}
	default:
		return ratioOf(s.runs, r.scorecards[base].runs)
	}
}
