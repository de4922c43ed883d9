package history

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/batch/batch/pipeline"
)

// A Kind is one sort of finding.
type Kind string

// The kinds. docs/nightly.md says what each means.
const (
	Failed     Kind = "failed"
	Changed    Kind = "changed"
	Vanished   Kind = "vanished"
	Slower     Kind = "slower"
	Damaged    Kind = "damaged"
	Unfinished Kind = "unfinished"
	Flaky      Kind = "flaky"
	Fixed      Kind = "fixed"
	New        Kind = "new"
)

// kinds is the order of a report.
var kinds = []Kind{Failed, Changed, Vanished, Slower, Damaged, Unfinished, Flaky, Fixed, New}

// A Finding is something that the owner of a job should know.
type Finding struct {
	Kind   Kind   `json:"kind"`
	File   string `json:"file"` // empty if it is about the whole run
	Solver string `json:"solver,omitempty"`
	// Since is the run in which it began.
	Since  int      `json:"since"`
	Detail string   `json:"detail"`
	Notes  []string `json:"notes,omitempty"`
	// Red says that it makes the run red.
	Red bool `json:"red"`
	// Command is the next step, in a report.
	Command string `json:"command,omitempty"`

	status pipeline.Status // of a failed row
	advice string          // leads to Command, unless that accepts the finding
}

func unfinishedFinding(run *Run) Finding {
	return Finding{Kind: Unfinished, Since: run.ID, Detail: "it started and never ended: it was killed, it met an error, or it is still running"}
}

func verdictOn(findings []Finding) Verdict {
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Red }) {
		return Red
	}
	return Green
}

// A Report is a run's verdict and its findings, as they stand now.
type Report struct {
	Run      *Run
	Verdict  Verdict
	Findings []Finding

	history  *History
	standing []*Run // the finished runs that the findings come from, newest first
	runs     map[int]*Run
}

// newReport is for the run that was recorded last. It names the damaged ones among all runs.
func (h *History) newReport(run *Run, s *standing, runs []*Run) *Report {
	r := &Report{Run: run, Findings: append([]Finding{}, s.findings...), history: h, standing: s.runs, runs: map[int]*Run{}}
	for _, other := range runs {
		if r.runs[other.ID] = other; other.Damage != "" {
			// What cannot be read is not known to be green.
			r.Findings = append(r.Findings, Finding{Kind: Damaged, Since: other.ID, Detail: other.Damage, Red: other == run || slices.Contains(s.runs, other)})
		}
	}
	if r.Verdict = verdictOn(r.Findings); !run.Finished() && run.Damage == "" {
		r.Verdict = NeverEnded
	}
	r.advise()
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)), cmp.Compare(a.advice, b.advice),
			cmp.Compare(min(len(a.File), 1), min(len(b.File), 1)), cmp.Compare(b.Since, a.Since))
	})
	return r
}

// Latest returns the report on the last of the runs. The findings of a run that overlapped with it
// stand too, and if it is unfinished, so do those of the last run that did finish.
func (h *History) Latest(runs []*Run) (*Report, error) {
	if len(runs) == 0 {
		return nil, fmt.Errorf("the history %s has no run yet", h.Dir)
	}
	latest, s := runs[len(runs)-1], h.standingAfter(runs)
	if !latest.Finished() {
		s.findings = slices.DeleteFunc(s.findings, func(f Finding) bool { return f.Kind == Unfinished })
	}
	for i := len(runs) - 1; i >= 0 && !runs[i].Finished(); i-- {
		if runs[i].Damage == "" {
			s.findings = append(s.findings, unfinishedFinding(runs[i]))
		}
	}
	if latest.Finished() && s.count(Damaged) == 0 {
		for _, name := range h.stateAfter(runs).baselinesFor(latest.Machine) {
			_, err := readCompressed(h.baselinePath(name))
			latest.noteDamage(err)
		}
	}
	return h.newReport(latest, s, runs), nil
}

// Finished returns the run that the findings come from, which is nil if none has finished.
func (r *Report) Finished() *Run {
	if len(r.standing) == 0 {
		return nil
	}
	return r.standing[0]
}

// run returns what is known of another run, which is only its number if it has been deleted.
func (r *Report) run(id int) *Run {
	if r.runs[id] == nil {
		r.runs[id] = &Run{ID: id}
		if run, err := r.history.read(id); err == nil {
			r.runs[id] = run
		}
	}
	return r.runs[id]
}
