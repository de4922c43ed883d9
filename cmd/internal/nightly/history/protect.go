package history

import (
	"cmp"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// flakyRuns is for how many runs it counts that a file went from good to bad and back.
const flakyRuns = 20

// protect has the rules of what a history protects. From the known files, what was amiss with them
// before, and a run's rows, it returns what is amiss now and the rows that join the known files.
//
//   - A file is known from its first row, and its answer from its first good row.
//   - A known file that has no row is vanished. Then no row joins, since it may be the wrong folder.
//   - Only a row that was compared with an expected answer mends one that failed a comparison.
func protect(known *baseline, before map[results.Key]Trouble, run *Run, rows []pipeline.Row) (troubles []Trouble, joining []*pipeline.Row) {
	follow := func(key results.Key, old, row *pipeline.Row) Trouble {
		now := Trouble{Key: key, memory: before[key].memory}
		now.follow(before[key], run, old, row)
		if old == nil && len(known.rows) > 0 && row.Status != pipeline.Orphan {
			now.noteNew(before[key], run, row)
		}
		if now.Kind != "" || now.notice.kind != "" || len(now.flakes) > 0 {
			troubles = append(troubles, now)
		}
		return now
	}
	present := make([]bool, len(known.rows))
	for i := range rows {
		row, key := &rows[i], results.KeyOf(&rows[i])
		var old *pipeline.Row
		if place, isKnown := known.index[key]; isKnown {
			old, present[place] = &known.rows[place], true
		}
		switch now := follow(key, old, row); {
		case row.Status == pipeline.Orphan: // it is no input, and pruning it is its cure
		case old == nil, now.Kind == "" && (!old.Status.Good() || old.Rows == 0 && row.Rows != 0):
			joining = append(joining, row)
		}
	}
	for i := range known.rows {
		if !present[i] {
			follow(results.KeyOf(&known.rows[i]), &known.rows[i], nil)
			joining = nil
		}
	}
	// An orphan has no row once it is gone, but neither has it in a run that does not look for it.
	if run.isAdded() || !slices.ContainsFunc(rows, func(row pipeline.Row) bool { return row.Expected != "" || row.Status == pipeline.Orphan }) {
		troubles = append(troubles, orphansAmong(before)...)
	}
	explainNew(troubles, known, rows)
	return troubles, joining
}

// follow takes a file into a run. old is its known row. Either row may be nil.
func (t *Trouble) follow(before Trouble, run *Run, old, row *pipeline.Row) {
	isProven := old != nil && old.Status.Good()
	switch {
	case row == nil:
		t.interrupt(before, run, Vanished, "", "")
	case row.Status == pipeline.Skipped:
		t.interrupt(before, run, Failed, row.Status, describeFailure(row))
	case !row.Status.Good():
		t.goBad(run, Failed, row.Status, describeFailure(row), isProven)
		if failedComparison(row) {
			t.failedCheck = row.Status
		}
	case t.failedCheck != "" && row.Expected == "":
		t.Kind, t.Status, t.Since, t.Detail = Failed, t.failedCheck, t.faultSince, describeUnmended(t)
	case isProven && describeChanges(old, row) != "":
		t.goBad(run, Changed, "", describeChanges(old, row), true)
		t.failedCheck = ""
	default:
		t.recover(run)
	}
	// The good run before a flake must be among the last ones too.
	for len(t.flakes) > 0 && t.flakes[0]-1 <= run.ID-flakyRuns {
		t.flakes = t.flakes[1:]
	}
}

func failedComparison(row *pipeline.Row) bool {
	return !row.Status.Good() && (row.Expected != "" || row.Status == pipeline.Missing)
}

// interrupt is for a run that says nothing of the file, and so must not change what is remembered.
func (t *Trouble) interrupt(before Trouble, run *Run, kind Kind, status pipeline.Status, detail string) {
	t.Kind, t.Status, t.Detail, t.Since = kind, status, detail, run.ID
	if before.Kind == kind && before.Status == status {
		t.Since = before.Since
	}
}

func (t *Trouble) goBad(run *Run, kind Kind, status pipeline.Status, detail string, wasGood bool) {
	if fault := faultOf(status, detail); fault != t.fault || t.faultSince == 0 {
		t.fault, t.faultSince = fault, run.ID
	}
	t.Kind, t.Status, t.Detail, t.Since = kind, status, shortened(detail), t.faultSince
	t.lastBad, t.lastCommit = run.ID, run.Commit
	if wasGood {
		t.badSince = cmp.Or(t.badSince, run.ID)
	}
}

// recover is for a good row. A file that was bad is fixed if the commit is another, and else flaky.
func (t *Trouble) recover(run *Run) {
	switch {
	case t.lastCommit != "" && run.Commit != "" && t.lastCommit != run.Commit:
		t.notice = notice{Fixed, run.ID, describeFix(t, run)}
	case t.badSince != 0:
		t.flakes = append(slices.Clip(t.flakes), t.badSince)
	}
	t.memory = memory{flakes: t.flakes}
}

func orphansAmong(troubles map[results.Key]Trouble) (orphans []Trouble) {
	for _, t := range troubles {
		if t.Status == pipeline.Orphan {
			orphans = append(orphans, t)
		}
	}
	slices.SortFunc(orphans, func(a, b Trouble) int { return cmp.Compare(a.File, b.File) })
	return orphans
}
