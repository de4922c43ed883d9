package history

import (
	"cmp"
	"fmt"
	"slices"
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
)

// kinds is the order of a report.
var kinds = []Kind{Failed, Changed, Vanished, Slower, Damaged, Unfinished, Flaky}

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
}

func unfinishedFinding(run *Run) Finding {
	return Finding{Kind: Unfinished, Since: run.ID, Detail: "it started and never ended: it was killed, it met an error, or it is still running"}
}

// findingsOf returns those of a finished run, as they stand after any acceptance.
func findingsOf(run *Run, troubles []Trouble) []Finding {
	findings := []Finding{}
	for _, finding := range run.Findings {
		if run.Acceptance == nil || finding.Kind == Unfinished {
			findings = append(findings, finding)
		}
	}
	for i := range troubles {
		findings = append(findings, troubles[i].findings()...)
	}
	return findings
}

// A Report is a run's verdict and its findings, as they stand now.
type Report struct {
	Run      *Run
	Verdict  Verdict
	Findings []Finding

	history  *History
	finished *Run // the run, or if that is unfinished the last that finished, if any
	runs     map[int]*Run
}

// newReport is for a finished run. It names the damaged ones among the others.
func (h *History) newReport(run *Run, troubles []Trouble, others []*Run) *Report {
	r := &Report{Run: run, Verdict: run.Verdict, Findings: findingsOf(run, troubles), history: h, finished: run}
	if run.Acceptance != nil {
		r.Verdict = Green
	}
	r.addDamage(others)
	return r
}

func (r *Report) addDamage(runs []*Run) {
	r.runs = map[int]*Run{}
	for _, run := range runs {
		r.runs[run.ID] = run
		if run.Damage == "" {
			continue
		}
		// What cannot be read is not known to be green.
		isRed := run == r.Run
		r.Findings = append(r.Findings, Finding{Kind: Damaged, Since: run.ID, Detail: run.Damage, Red: isRed})
		if isRed {
			r.Verdict = Red
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)), cmp.Compare(b.Since, a.Since))
	})
}

// Latest returns the report on the last of the runs. If that is unfinished, the findings of the last
// run that did finish still stand.
func (h *History) Latest(runs []*Run) (*Report, error) {
	if len(runs) == 0 {
		return nil, fmt.Errorf("the history %s has no run yet", h.Dir)
	}
	r := &Report{Run: runs[len(runs)-1], Verdict: NeverEnded, Findings: []Finding{}, history: h}
	if r.Run.Finished() {
		if err := h.verifyBaseline(r.Run.lastState()); err != nil && r.Run.Counts[Damaged] == 0 {
			r.Run.noteDamage(err)
		}
		return h.newReport(r.Run, h.standingTroubles(r.Run), runs), nil
	}
	for _, run := range slices.Backward(runs) {
		if run.Finished() {
			r.finished = run
			r.Findings = append(r.Findings, slices.DeleteFunc(findingsOf(run, h.standingTroubles(run)), func(f Finding) bool { return f.Kind == Unfinished })...)
			break
		}
		if run.Damage == "" {
			r.Findings = append(r.Findings, unfinishedFinding(run))
		}
	}
	r.addDamage(runs)
	return r, nil
}

// Finished returns the run that the findings come from, which is nil if none has finished.
func (r *Report) Finished() *Run { return r.finished }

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
