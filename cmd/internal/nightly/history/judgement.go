package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A judgement is a run on its way to a verdict. Its State starts as the last run left it.
type judgement struct {
	Run
	history  *History
	rows     []pipeline.Row
	version  string // tells the baselines that it stores from earlier ones
	before   map[results.Key]Trouble
	troubles []Trouble
}

// newJudgement builds on the last of the recent runs to finish.
func (h *History) newJudgement(id int, rows []pipeline.Row, recent []*Run) *judgement {
	j := &judgement{Run: Run{ID: id}, history: h, rows: oneRowEach(rows), version: runName(id), before: map[results.Key]Trouble{}}
	var last *Run
	for _, run := range recent {
		if run.Finished() && (last == nil || run.lastState().Sequence > last.lastState().Sequence) {
			last = run
		}
		if !run.Finished() && run.Damage == "" && last == nil && run.ID < id {
			j.Findings = append(j.Findings, unfinishedFinding(run))
		}
	}
	if last != nil {
		j.State = last.lastState()
		for _, t := range h.standingTroubles(last) {
			j.before[t.Key] = t
		}
	}
	// The files that joined the baseline must not be forgotten with a record that is lost.
	if name, storedBy := h.lastAnswers(); name != "" && !slices.ContainsFunc(recent, func(run *Run) bool { return run.Finished() && run.ID >= storedBy }) {
		j.State.Answers, j.State.BaselineRun = name, cmp.Or(j.State.BaselineRun, storedBy)
	}
	j.State.Sequence++
	j.State.Levels = maps.Collect(maps.All(j.State.Levels))
	return j
}

// standingTroubles returns a run's troubles, but for those that were accepted.
func (h *History) standingTroubles(run *Run) []Trouble {
	troubles, err := h.Troubles(run)
	run.noteDamage(err)
	for i := 0; i < len(troubles) && run.Acceptance != nil; i++ {
		troubles[i] = troubles[i].accepted()
	}
	return troubles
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

// restart forgets the baseline, so that this run becomes it.
func (j *judgement) restart() {
	j.State.BaselineRun, j.State.Answers = 0, ""
	for machine, old := range j.State.Levels {
		j.State.Levels[machine] = old.restarted()
	}
}

// judgeFiles finds each file's trouble, and lets new files join the baseline.
func (j *judgement) judgeFiles() (err error) {
	answers, damage := j.history.readBaseline(j.State.Answers, j.rows)
	hasBaseline := j.State.BaselineRun != 0
	if damage != nil && hasBaseline {
		j.addDamage("answers", damage, true)
	}
	follow := func(key results.Key, row *pipeline.Row) {
		before := j.before[key]
		before.Key = key
		delete(j.before, key)
		if now, keep := nextTrouble(before, j.ID, answers.row(key), row, hasBaseline); keep {
			j.troubles = append(j.troubles, now)
		}
	}
	present := make(map[results.Key]bool, len(j.rows))
	for i := range j.rows {
		present[results.KeyOf(&j.rows[i])] = true
		follow(results.KeyOf(&j.rows[i]), &j.rows[i])
	}
	for i := range answers.rows {
		if key := results.KeyOf(&answers.rows[i]); !present[key] {
			follow(key, nil)
		}
	}

	kind := answersKind
	switch anyFailed := slices.ContainsFunc(j.rows, func(row pipeline.Row) bool { return !row.Status.Good() }); {
	case hasBaseline && damage != nil:
		return nil // only an acceptance may replace it
	case hasBaseline:
	case anyFailed:
		kind = goodRowsKind
	default:
		answers, j.State.BaselineRun = &baseline{}, j.ID
	}
	answers.join(j.rows, 1)
	j.State.Answers, err = j.history.storeBaseline(answers, j.State.Answers, kind, j.version)
	return err
}

// judgeTime compares the run with the level of its machine, or starts that level.
func (j *judgement) judgeTime(maxSlowdown *float64) (err error) {
	if j.State.BaselineRun == 0 {
		return nil
	}
	old := j.State.Levels[j.Machine]
	reference, damage := j.history.readBaseline(old.Times, j.rows)
	if damage != nil {
		j.addDamage("times", damage, maxSlowdown != nil)
		return nil
	}
	timed := slices.DeleteFunc(slices.Clone(j.rows), func(row pipeline.Row) bool { return row.Solve == 0 })
	if old.Run == 0 {
		reference.join(timed, 1)
		old.Flags = j.Flags
	}
	var times, reads compare.Times
	for i := range timed {
		if known := reference.row(results.KeyOf(&timed[i])); known != nil {
			times.Add(known, &timed[i])
			if known.Read > 0 && timed[i].Read > 0 {
				reads = append(reads, compare.Timed{Old: known.Read, New: timed[i].Read})
			}
		}
	}
	now, slowdown := old, 1.0
	if len(times) > 0 {
		now, j.Timing = old.add(j.ID, times, maxSlowdown)
		slowdown = times.Typical()
	}
	if j.Timing != nil && j.Timing.SlowerSince != 0 {
		j.Findings = append(j.Findings, j.slowerFinding(times, reads, old.Flags))
	}
	reference.join(timed, slowdown)
	now.Times, err = j.history.storeBaseline(reference, old.Times, timesKind, j.version)
	j.State.Levels[j.Machine] = now
	return err
}

func (j *judgement) slowerFinding(times, reads compare.Times, levelFlags []string) Finding {
	finding := Finding{Kind: Slower, Since: j.Timing.SlowerSince, Detail: j.Timing.describe(), Red: j.Timing.Enforced}
	if !slices.Equal(levelFlags, j.Flags) {
		finding.Notes = append(finding.Notes, fmt.Sprintf("The baseline was timed with %s, and this run with %s.", describeFlags(levelFlags), describeFlags(j.Flags)))
	}
	// This is only a hint. As a rule, it would hide a change that slows all of batch.
	if len(reads) > 0 && reads.Typical() > 1+j.Timing.Limit/100 {
		finding.Notes = append(finding.Notes, fmt.Sprintf("Reading the files took %.2f× as long too, so the machine itself may have been slower.", reads.Typical()))
	}
	for _, t := range times.SlowedMost(1 + j.Timing.Limit/100) {
		finding.Notes = append(finding.Notes, t.Key.String()+": "+t.Detail())
	}
	return finding
}

func describeFlags(flags []string) string { return cmp.Or(text.Command(flags...), "no flags") }

func (j *judgement) addDamage(what string, damage error, red bool) {
	detail := fmt.Sprintf("the baseline's %s were not compared, since %v; restore that file, or accept a run", what, damage)
	j.Findings = append(j.Findings, Finding{Kind: Damaged, Since: j.ID, Detail: pipeline.UTF8(detail), Red: red})
}

// conclude gives the verdict.
func (j *judgement) conclude() {
	j.Verdict, j.Counts = Green, map[Kind]int{}
	for _, finding := range findingsOf(&j.Run, j.troubles) {
		j.Counts[finding.Kind]++
		if finding.Red {
			j.Verdict = Red
		}
	}
	files := map[string]bool{} // each may have a row for several solvers
	for i := range j.rows {
		if j.rows[i].Status != results.Orphan {
			files[j.rows[i].File] = true
		}
	}
	j.Files = len(files)
}
