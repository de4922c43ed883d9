package judge

import (
	"slices"
	"time"

	"github.com/batch/batch/pipeline"
)

// A scorecard is how one solver did.
type scorecard struct {
	entrant *entrant

	runs        []run // by the index of the file in the report
	ran, passed int
	failures    []failure // the first of each status, in order
	slowest     int       // the file with the most CPU time
	peakKiB     int
	withStderr  int // how many runs have kept theirs
}

// A run is a solver's result on one file.
type run struct {
	status  pipeline.Status
	cpu     time.Duration // 0 unless the status is the solver's own
	message string
	stderr  []string
}

func (r run) rejects() bool { return r.cpu > 0 && !r.status.Good() }

// A failure is a run that is told in full.
type failure struct {
	file int
	line string // the message as in the CSV
}

// mostWithStderr keeps the page small for a solver that crashes on thousands of files.
const mostWithStderr = 50

func (s *scorecard) add(result *judgedRow) {
	file, r := len(s.runs), run{status: result.Status, cpu: result.CPU, message: result.Message}
	if len(result.stderr) > 0 && s.withStderr < mostWithStderr {
		r.message, r.stderr, s.withStderr = result.brief, result.stderr, s.withStderr+1
	}
	s.runs = append(s.runs, r)
	s.peakKiB = max(s.peakKiB, result.PeakKiB)
	switch {
	case s.entrant.Unbuilt != nil || r.status == pipeline.Skipped:
		return
	case r.status.Good():
		s.passed++
	case !s.failedWith(r.status):
		s.failures = append(s.failures, failure{file, result.Message})
	}
	s.ran++
	if r.cpu > s.runs[s.slowest].cpu {
		s.slowest = file
	}
}

// statuses returns each way in which the solver failed, the earliest first.
func (s *scorecard) statuses() (statuses []pipeline.Status) {
	for _, f := range s.failures {
		statuses = append(statuses, s.runs[f.file].status)
	}
	return statuses
}

func (s *scorecard) failedWith(status pipeline.Status) bool {
	return slices.Contains(s.statuses(), status)
}

// forbidden returns the ways in which the solver failed, and may not.
func (s *scorecard) forbidden() []pipeline.Status {
	return slices.DeleteFunc(s.statuses(), s.entrant.Expected.Permits)
}

// lacksFailure reports whether the solver has yet to fail as it must.
func (s *scorecard) lacksFailure() bool {
	return s.entrant.Expected.MustFail() && !slices.ContainsFunc(s.statuses(), s.entrant.Expected.Requires)
}

// mostCPU is 0 for a solver that never ran.
func (s *scorecard) mostCPU() time.Duration {
	if len(s.runs) == 0 {
		return 0
	}
	return s.runs[s.slowest].cpu
}

// These are the verdicts of a solver that has no status of its own.
const noCompiler, compileError, notRun = "no compiler", "compile error", "not run"

// verdicts returns the statuses as words, or else why there are none.
func (s *scorecard) verdicts() (words []string) {
	switch {
	case s.entrant.Unbuilt != nil && s.entrant.Unbuilt.SetUp != "":
		return []string{noCompiler}
	case s.entrant.Unbuilt != nil:
		return []string{compileError}
	case s.ran == 0:
		return []string{notRun}
	case len(s.failures) == 0:
		return []string{string(pipeline.OK)}
	}
	for _, status := range s.statuses() {
		words = append(words, string(status))
	}
	return words
}
