package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// stateAfter returns the state that some runs left: that of the last to finish or to be accepted.
func (h *History) stateAfter(runs []*Run) (s state) {
	for _, run := range runs {
		if run.Finished() && run.lastState().Sequence > s.Sequence {
			s = run.lastState()
		}
	}
	// The files that joined the baseline must not be forgotten with a record that is lost.
	if all := h.allAnswers(); len(all) > 0 {
		if last := all[len(all)-1]; !slices.ContainsFunc(runs, func(run *Run) bool { return run.Finished() && run.ID >= last.run }) {
			s.Answers, s.BaselineRun = last.name, cmp.Or(s.BaselineRun, last.run)
		}
	}
	s.Levels, s.CPULevels = maps.Collect(maps.All(s.Levels)), maps.Collect(maps.All(s.CPULevels))
	return s
}

// A standing is what is amiss after some runs. A run's findings stand until a run that began after
// its end has finished, so they are those of one run, or of several that overlapped.
type standing struct {
	runs     []*Run // newest first
	damaged  []*Run // those of them and the later ones, whose troubles may be lost
	findings []Finding
	troubles []Trouble
}

func (h *History) standingAfter(runs []*Run) *standing {
	s, seen := &standing{}, 0
	for _, run := range runs {
		seen = max(seen, run.After)
	}
	s.runs = slices.DeleteFunc(slices.Clone(runs), func(run *Run) bool { return !run.Finished() || run.State.Sequence <= seen })
	slices.SortFunc(s.runs, func(a, b *Run) int { return cmp.Compare(b.ID, a.ID) })
	for _, run := range s.runs {
		troubles, err := h.Troubles(run)
		run.noteDamage(err)
		s.add(run, troubles)
	}
	s.damaged = slices.DeleteFunc(slices.Clone(runs), func(run *Run) bool {
		return run.Damage == "" || len(s.runs) > 0 && run.ID < s.runs[len(s.runs)-1].ID
	})
	return s
}

// add takes in a run's findings, as they are after any acceptance that followed it.
func (s *standing) add(run *Run, troubles []Trouble) {
	findings := slices.Clone(run.Findings)
	for _, other := range s.runs {
		if a := other.Acceptance; a != nil && a.State.Sequence > run.State.Sequence {
			findings = slices.DeleteFunc(findings, func(f Finding) bool { return a.covers(f.Kind) })
			for i := range troubles {
				troubles[i] = troubles[i].after(a)
			}
		}
	}
	for i := range troubles {
		findings = troubles[i].findings(findings, run.Timing != nil && run.Timing.Enforced)
	}
	if len(s.runs) > 1 { // each is said once
		type subject struct {
			Kind
			results.Key
			unfinished int
		}
		subjectOf := func(f Finding) subject {
			return subject{f.Kind, results.Key{File: f.File, Solver: f.Solver}, map[Kind]int{Unfinished: f.Since}[f.Kind]}
		}
		isRed := map[subject]bool{}
		for _, f := range s.findings {
			isRed[subjectOf(f)] = f.Red
		}
		findings = slices.DeleteFunc(findings, func(f Finding) bool {
			red, said := isRed[subjectOf(f)]
			return said && (red || !f.Red)
		})
	}
	s.findings, s.troubles = append(s.findings, findings...), append(s.troubles, troubles...)
}

func (s *standing) count(kind Kind) (count int) {
	for i := range s.findings {
		if s.findings[i].Kind == kind {
			count++
		}
	}
	return count
}

// knowledge returns what protect needs for a run with some rows: the known files of a state, and
// each file's trouble. It fails if the known files cannot be read, and then there are none.
func (h *History) knowledge(s *standing, answers string, rows []pipeline.Row) (known *baseline, before map[results.Key]Trouble, damage error) {
	known, damage = h.readBaseline(answers, rows)
	before = make(map[results.Key]Trouble, len(s.troubles))
	for _, t := range s.troubles {
		if first := before[t.Key]; first.Kind == "" && (t.Kind != "" || first.File == "") {
			before[t.Key] = t
		}
	}
	for _, run := range s.damaged { // its results still show which files only a comparison can mend
		stored, _ := results.ReadFile(context.Background(), h.path(run.ID, resultsFile))
		for _, row := range stored {
			if t := before[results.KeyOf(&row)]; failedComparison(&row) && t.failedCheck == "" {
				t.goBad(run, Failed, row.Status, describeFailure(&row), false)
				t.Key, t.failedCheck = results.KeyOf(&row), row.Status
				before[t.Key] = t
			}
		}
	}
	for _, run := range s.runs {
		if run.FormatVersion == 1 && s.count(Failed)+s.count(Changed) > 0 {
			h.upgradeStanding(s, run, known, before)
		}
	}
	return known, before, damage
}
