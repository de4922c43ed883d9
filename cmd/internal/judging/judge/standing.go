package judge

import (
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/output/results"
)

// A standing is how one solver did.
type standing struct {
	Entrant
	expected expectation
	hints    Hints

	runs     []run // by the index of the file in the report
	passed   int
	failures []int // the first file of each status, in order
	slowest  int   // the file with the most CPU time
	peakKiB  int
}

// A run is a solver's result on one file. Its CPU time is 0 if the solver did not run.
type run struct {
	status  results.Status
	cpu     time.Duration
	message string
}

func (r run) rejects() bool { return r.cpu > 0 && !r.status.Good() }

func (s *standing) add(row *results.Row) {
	file, r := len(s.runs), run{row.Status, row.CPU, row.Message}
	s.runs, s.peakKiB = append(s.runs, r), max(s.peakKiB, row.PeakKiB)
	s.hints.Add(row)
	if r.status.Good() {
		s.passed++
	}
	if r.rejects() && !s.failedWith(r.status) {
		s.failures = append(s.failures, file)
	}
	if r.cpu > s.runs[s.slowest].cpu {
		s.slowest = file
	}
}

func (s *standing) failedWith(status results.Status) bool {
	return slices.ContainsFunc(s.failures, func(file int) bool { return s.runs[file].status == status })
}

// mostCPU is 0 for a solver that never ran.
func (s *standing) mostCPU() time.Duration {
	if len(s.runs) == 0 {
		return 0
	}
	return s.runs[s.slowest].cpu
}

func (s *standing) mustPass() bool { return s.expected.failures == nil }

func (s *standing) isAsExpected() bool {
	if s.mustPass() {
		return s.Unbuilt == nil && s.passed == len(s.runs)
	}
	return slices.ContainsFunc(s.expected.failures, s.failedWith)
}

// verdicts returns each way in which the solver failed, the earliest first, or else ok.
func (s *standing) verdicts() (words []string) {
	switch {
	case s.Unbuilt != nil && s.Unbuilt.Missing != "":
		return []string{"no compiler"}
	case s.Unbuilt != nil:
		return []string{"compile error"}
	case s.mostCPU() == 0:
		return []string{"not run"}
	case len(s.failures) == 0:
		return []string{string(results.OK)}
	}
	for _, file := range s.failures {
		words = append(words, string(s.runs[file].status))
	}
	return words
}
