package judge

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/pipeline"
)

type jsonReport struct {
	Green     bool            `json:"green"`
	Files     int             `json:"files"`
	LeftOut   int             `json:"left_out"`
	Solvers   []jsonSolver    `json:"solvers"`
	NotJudged []jsonFailure   `json:"not_judged"`
	TimeLimit *jsonSuggestion `json:"time_limit"`

	FilesRun    int           `json:"files_run"`
	PassedOver  []jsonFailure `json:"passed_over"`
	NotFollowed []string      `json:"not_followed"`
	Limits      jsonLimits    `json:"limits"`
}

// jsonLimits has 0 for no limit.
type jsonLimits struct {
	CPU       int64 `json:"cpu_us"`
	Wall      int64 `json:"wall_us"`
	MemoryKiB int64 `json:"memory_kib"`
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
	NotRun       int          `json:"not_run"`
}

type jsonFailure struct {
	File    string          `json:"file"`
	Status  pipeline.Status `json:"status"`
	Message string          `json:"message"`
}

type jsonSuggestion struct {
	Suggested      int64  `json:"suggested_us,omitempty"`
	SlowestRight   int64  `json:"slowest_right_us"`
	FastestTooSlow int64  `json:"fastest_too_slow_us,omitempty"`
	Reason         string `json:"reason"`
}

func jsonFailures(rows []pipeline.Row) []jsonFailure {
	failures := []jsonFailure{}
	for _, row := range rows {
		failures = append(failures, jsonFailure{row.File, row.Status, row.Message})
	}
	return failures
}

func (r *report) writeJSON(to io.Writer) error {
	whole := jsonReport{
		Green: r.isGreen(), Files: r.total, FilesRun: len(r.files), LeftOut: r.leftOut,
		NotJudged: jsonFailures(r.notJudged()), PassedOver: jsonFailures(r.passedOver),
		NotFollowed: append([]string{}, r.rules.Unfollowed...),
		Limits: jsonLimits{
			r.rules.Limits.CPU.Microseconds(), r.rules.Limits.Wall.Microseconds(), r.rules.Limits.Memory >> 10,
		},
	}
	for _, s := range r.scorecards {
		solver := jsonSolver{
			Solver: s.entrant.Name, Verdict: s.verdicts()[0], Expected: cmp.Or(s.entrant.Expected.Folder, kattis.Accepted),
			AsExpected: r.isAsExpected(s), Passed: s.passed, NotRun: r.total - s.ran,
			CPU: s.mostCPU().Microseconds(), PeakKiB: s.peakKiB, TimeRatio: r.ratioOf(s), Notes: r.noteOn(s).lines(),
		}
		if len(s.failures) > 0 {
			first := s.failures[0]
			solver.FirstFailure = &jsonFailure{r.files[first.file], s.runs[first.file].status, first.line}
		}
		if s.mostCPU() > 0 {
			solver.SlowestFile = r.files[s.slowest]
		}
		whole.Solvers = append(whole.Solvers, solver)
	}
	if g := r.suggestLimit(); g != nil {
		whole.TimeLimit = &jsonSuggestion{g.limit.Microseconds(), g.slowest.mostCPU().Microseconds(), 0, g.reason}
		if g.tooSlow != nil {
			whole.TimeLimit.FastestTooSlow = g.tooSlow.mostCPU().Microseconds()
		}
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(whole)
}
