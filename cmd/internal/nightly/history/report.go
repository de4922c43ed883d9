package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/pipeline"
)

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
			r.Finished = run
			r.Findings = append(r.Findings, slices.DeleteFunc(findings, func(f Finding) bool {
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
	r.Verdict = verdictOn(r.Run, r.Findings)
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
