package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/output/results"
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
	Elsewhere  Kind = "elsewhere"
	Flaky      Kind = "flaky"
	Fixed      Kind = "fixed"
	Renamed    Kind = "renamed"
	Edited     Kind = "edited"
	New        Kind = "new"
)

// kinds is the order of a report.
var kinds = []Kind{
	Failed, Changed, Vanished, Slower, Damaged, Unfinished, Elsewhere, Flaky, Fixed, Renamed, Edited, New,
}

// A Finding is something that the owner of a job should know.
type Finding struct {
	Kind   Kind   `json:"kind"`
	File   string `json:"file"` // empty if it is about the whole run
	Solver string `json:"solver,omitempty"`
	// Since is the run in which it began. That is Estimated for a slow drift. OrEarlier says that the
	// drift may be older than the runs whose times are kept.
	Since     int      `json:"since"`
	Estimated bool     `json:"estimated,omitempty"`
	OrEarlier bool     `json:"or_earlier,omitempty"`
	Detail    string   `json:"detail"`
	Notes     []string `json:"notes,omitempty"`
	// Red says that it makes the run red.
	Red    bool            `json:"red"`
	Status pipeline.Status `json:"status,omitempty"`   // of a failed file
	From   string          `json:"from,omitempty"`     // the old name of a renamed file
	Level  time.Duration   `json:"level_ns,omitempty"` // the usual time of a slower file
	// Command is the next step, in a report. advice leads to it, unless it accepts the finding.
	Command string `json:"command,omitempty"`
	advice  string
}

func (f *Finding) key() results.Key {
	return results.KeyOf(&pipeline.Row{File: f.File, Solver: f.Solver})
}

func unfinishedFinding(run *Run) Finding {
	const detail = "it started and never ended: it was killed, it met an error, or it is still running"
	return Finding{Kind: Unfinished, Since: run.ID, Detail: detail}
}

func verdictOn(findings []Finding) Verdict {
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Red }) {
		return Red
	}
	return Green
}

func countKinds(findings []Finding) map[Kind]int {
	counts := map[Kind]int{}
	for i := range findings {
		counts[findings[i].Kind]++
	}
	return counts
}

// A Report is a run's verdict and its findings, as they stand now.
type Report struct {
	// Finished is the run that the findings come from. It is Run, an earlier one, or nil if none has finished.
	Run, Finished *Run
	Verdict       Verdict
	Findings      []Finding

	history *History
	state   *State
	isTrial bool           // the run was not recorded
	rows    []pipeline.Row // of a run that has just finished
	runs    map[int]*Run   // those in which findings began
}

// IsGreen reports whether the verdict is that.
func (r *Report) IsGreen() bool { return r.Verdict == Green }

// Latest returns the report on the last of the runs. If that is unfinished, the findings of the last
// run that did finish stand too.
func (h *History) Latest(ctx context.Context, runs []*Run) (*Report, error) {
	if len(runs) == 0 {
		return nil, fmt.Errorf("the history %s has no run yet", h.Dir)
	}
	state, damage, err := h.load(ctx)
	if err != nil {
		return nil, err
	}
	r := &Report{Run: runs[len(runs)-1], Findings: []Finding{}, history: h, state: state}
	for _, run := range slices.Backward(runs) {
		isCurrent := r.Finished == nil
		if isCurrent && run.IsFinished() {
			findings, err := h.openFindings(ctx, run)
			run.noteDamage(err)
			r.Finished, r.Findings = run, append(r.Findings, slices.DeleteFunc(findings, func(f Finding) bool {
				return f.Kind == Unfinished && run != r.Run
			})...)
		}
		if run.Damage != "" { // what cannot be read is not known to be green
			r.Findings = append(r.Findings, Finding{Kind: Damaged, Since: run.ID, Detail: run.Damage, Red: isCurrent})
		} else if isCurrent && !run.IsFinished() {
			r.Findings = append(r.Findings, unfinishedFinding(run))
		}
	}
	if damage != nil && !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == Damaged && f.Red }) {
		r.Findings = append(r.Findings, damageFinding(r.Run.ID, damage))
	}
	r.complete(ctx)
	return r, nil
}

// complete gives the report its verdict, its advice and its order.
func (r *Report) complete(ctx context.Context) {
	if r.Verdict = verdictOn(r.Findings); !r.Run.hasEnded() {
		r.Verdict = NeverEnded
	}
	r.runs = map[int]*Run{r.Run.ID: r.Run}
	for _, f := range r.Findings {
		if r.runs[f.Since] == nil {
			run, _ := r.history.read(ctx, f.Since) // a run that has been deleted has only its number
			r.runs[f.Since] = cmp.Or(run, &Run{ID: f.Since})
		}
	}
	r.advise()
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		byKind := cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
		wholeRunFirst := cmp.Compare(min(len(a.File), 1), min(len(b.File), 1))
		return cmp.Or(byKind, cmp.Compare(a.advice, b.advice), wholeRunFirst, cmp.Compare(b.Since, a.Since))
	})
}
