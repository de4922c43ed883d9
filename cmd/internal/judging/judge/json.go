package judge

import (
	"encoding/json"
	"io"

	"github.com/batch/batch/pipeline"
)

type jsonReport struct {
	Green     bool          `json:"green"`
	Files     int           `json:"files"`
	LeftOut   int           `json:"left_out"`
	Solvers   []jsonSolver  `json:"solvers"`
	NotJudged []jsonFailure `json:"not_judged"`
	TimeLimit *jsonGap      `json:"time_limit"`
}

type jsonSolver struct {
	Solver       string       `json:"solver"`
	Verdict      string       `json:"verdict"`
	Expected     string       `json:"expected"`
	AsExpected   bool         `json:"as_expected"`
	Passed       int          `json:"passed"`
	FirstFailure *jsonFailure `json:"first_failure"`
	SlowestFile  string       `json:"slowest_file"`
	CPU          int64        `json:"cpu_us"`
	PeakKiB      int          `json:"peak_kib"`
	TimeRatio    *ratio       `json:"time_ratio"`
	Notes        []string     `json:"notes"`
}

type jsonFailure struct {
	File    string          `json:"file"`
	Status  pipeline.Status `json:"status"`
	Message string          `json:"message"`
}

type jsonGap struct {
	Suggested      int64 `json:"suggested_us,omitempty"`
	SlowestRight   int64 `json:"slowest_right_us"`
	FastestTooSlow int64 `json:"fastest_too_slow_us,omitempty"`
}

func (r *report) writeJSON(to io.Writer) error {
	whole := jsonReport{Green: r.isGreen(), Files: r.total, LeftOut: r.leftOut, NotJudged: []jsonFailure{}}
	for _, s := range r.standings {
		n := r.noteOn(s)
		solver := jsonSolver{
			Solver: s.Name, Verdict: s.verdicts()[0], Expected: s.expected.folder, AsExpected: s.isAsExpected(), Passed: s.passed,
			CPU: s.mostCPU().Microseconds(), PeakKiB: s.peakKiB, TimeRatio: r.ratioOf(s), Notes: append(append([]string{}, n.Lines...), n.Output...),
		}
		if len(s.failures) > 0 {
			first := s.failures[0]
			solver.FirstFailure = &jsonFailure{r.files[first], s.runs[first].Status, s.runs[first].Message}
		}
		if s.mostCPU() > 0 {
			solver.SlowestFile = r.files[s.slowest]
		}
		whole.Solvers = append(whole.Solvers, solver)
	}
	for _, row := range r.problems {
		whole.NotJudged = append(whole.NotJudged, jsonFailure{row.File, row.Status, row.Message})
	}
	if g := r.gap(); g != nil {
		whole.TimeLimit = &jsonGap{Suggested: g.limit.Microseconds(), SlowestRight: g.right.mostCPU().Microseconds()}
		if g.tooSlow != nil {
			whole.TimeLimit.FastestTooSlow = g.tooSlow.mostCPU().Microseconds()
		}
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(whole)
}
