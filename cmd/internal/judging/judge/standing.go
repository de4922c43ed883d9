package judge

import (
	"slices"
	"time"

	"github.com/batch/batch/pipeline"
)

// A standing is how one solver did.
type standing struct {
	*Entrant
	expected expectation

	runs     []pipeline.Row // by the index of the file in the report
	passed   int
	failures []int // the first file of each status, in order
	slowest  int   // the file with the most CPU time
	peakKiB  int
}

func (s *standing) add(row *pipeline.Row) {
	file, r := len(s.runs), *row
	s.runs, s.peakKiB = append(s.runs, r), max(s.peakKiB, row.PeakKiB)
	if r.Status.Good() {
		s.passed++
	}
	if rejects(r) && !s.failedWith(r.Status) {
		s.failures = append(s.failures, file)
	}
	if r.CPU > s.runs[s.slowest].CPU {
		s.slowest = file
	}
}

func (s *standing) failedWith(status pipeline.Status) bool {
	return slices.ContainsFunc(s.failures, func(file int) bool { return s.runs[file].Status == status })
}

// mostCPU is 0 for a solver that never ran.
func (s *standing) mostCPU() time.Duration {
	if len(s.runs) == 0 {
		return 0
	}
	return s.runs[s.slowest].CPU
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
		return []string{string(pipeline.OK)}
	}
	for _, file := range s.failures {
		words = append(words, string(s.runs[file].Status))
	}
	return words
}
