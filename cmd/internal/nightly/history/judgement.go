package history

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A judgement is a run on its way to a verdict. Its State starts as the last run left it.
type judgement struct {
	Run
	history  *History
	rows     []pipeline.Row
	version  string // tells the baselines that it stores from earlier ones
	known    *baseline
	troubles []Trouble
	// isSuspect says that its time is not known to be within the limit.
	isSuspect bool
}

// newJudgement builds on the last of the recent runs to finish.
func (h *History) newJudgement(id int, start Start, rows []pipeline.Row, recent []*Run) *judgement {
	j := &judgement{Run: Run{ID: id}, history: h, rows: oneRowEach(rows), version: runName(id)}
	j.Start, j.State = start, h.stateAfter(recent)
	j.State.Sequence++
	if len(j.Flags) == 0 {
		j.Flags = flagsOf(j.rows)
	}
	for i := 0; i < len(recent) && !recent[i].Finished(); i++ {
		if recent[i].Damage == "" && recent[i].ID < id {
			j.Findings = append(j.Findings, unfinishedFinding(recent[i]))
		}
	}
	return j
}

// oneRowEach leaves each file one row, which is not good if it had two or lost its answer.
func oneRowEach(rows []pipeline.Row) []pipeline.Row {
	kept, places := rows[:0], make(map[results.Key]int, len(rows))
	for _, row := range rows {
		if results.IsRounded(&row) && row.Status.Good() {
			row.Fail(pipeline.Error, results.RoundedMessage(&row))
		}
		if place, repeated := places[results.KeyOf(&row)]; !repeated {
			places[results.KeyOf(&row)], kept = len(kept), append(kept, row)
		} else if kept[place].Status.Good() {
			kept[place].Fail(pipeline.Error, "the file has two rows")
		}
	}
	return kept
}

// judgeFiles finds each file's trouble, against the runs that had finished when this one began.
// New files join the baseline as it is now.
func (j *judgement) judgeFiles(earlier []*Run, then state) (err error) {
	h := j.history
	j.After = then.Sequence
	known, before, damage := h.knowledge(h.standingAfter(earlier), then.Answers, j.rows)
	var joining []*pipeline.Row
	j.troubles, joining = protect(known, before, &j.Run, j.rows)
	j.Stranger = stranger(known, j.rows)
	if damage == nil && then.Answers != j.State.Answers {
		known, damage = h.readBaseline(j.State.Answers, j.rows)
	}
	if j.known = known; damage != nil {
		j.addDamage("answers", damage, true)
		return nil // only an acceptance may replace it
	}
	if j.State.BaselineRun == 0 && !slices.ContainsFunc(j.troubles, func(t Trouble) bool { return t.Kind != "" }) {
		j.State.BaselineRun = j.ID
	}
	known.join(joining)
	j.State.Answers, err = h.storeBaseline(known, j.State.Answers, answersKind, j.version)
	return err
}

// stranger names the likely cause if a run shares no row with the known files.
func stranger(known *baseline, rows []pipeline.Row) string {
	if len(known.rows) == 0 || len(rows) == 0 || slices.ContainsFunc(rows, func(row pipeline.Row) bool { return known.row(results.KeyOf(&row)) != nil }) {
		return ""
	}
	const start = "The run shares no row with the baseline. "
	old, row := &known.rows[0], &rows[0]
	if i := slices.IndexFunc(rows, func(row pipeline.Row) bool { return path.Base(row.File) == path.Base(old.File) }); i >= 0 {
		row = &rows[i]
	}
	if slices.ContainsFunc(rows, func(row pipeline.Row) bool { return known.row(results.Key{File: row.File, Solver: old.Solver}) != nil }) {
		own := "batch's own count"
		return start + fmt.Sprintf("Its solver is %s, and the baseline's is %s. A solver is known by its spelling, so give it as before.", cmp.Or(row.Solver, own), cmp.Or(old.Solver, own))
	}
	return start + fmt.Sprintf("It has %s where the baseline has %s, so it was probably started in another folder, or with other paths. If so, run the job as before.", row.File, old.File)
}

func (j *judgement) addDamage(what string, damage error, red bool) {
	detail := fmt.Sprintf("the baseline's %s were not compared, since %v", what, damage)
	j.Findings = append(j.Findings, Finding{Kind: Damaged, Since: j.ID, Detail: text.Printable(detail), Red: red})
}

// conclude gives the verdict, and returns the run's findings.
func (j *judgement) conclude() *standing {
	s := &standing{runs: []*Run{&j.Run}}
	s.add(&j.Run, j.troubles)
	j.Verdict, j.Counts = verdictOn(s.findings), map[Kind]int{}
	for i := range s.findings {
		j.Counts[s.findings[i].Kind]++
	}
	files := make(map[string]bool, len(j.rows)) // each may have a row for several solvers
	for i := range j.rows {
		if j.Checked = j.Checked || j.rows[i].Expected != "" || j.rows[i].Status == pipeline.Missing; j.rows[i].Status != pipeline.Orphan {
			files[j.rows[i].File] = true
		}
	}
	j.Files = len(files)
	return s
}
