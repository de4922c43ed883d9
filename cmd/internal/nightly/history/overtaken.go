package history

import (
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A run is overtaken if another finished after it began. It may have seen older files and older code
// than the state has, so its good rows prove nothing. It takes only the steps in this file, none of
// which clears anything or changes a file's name, puzzle or answer.

// addFailuresAndTimes is all that an overtaken run does to the state.
func (st *step) addFailuresAndTimes(rows []pipeline.Row) {
	known, unknown, vanished := st.state.match(rows)
	for _, p := range known {
		if !p.row.Status.Good() {
			st.followFailure(p)
		} else if changes := describeChanges(p); changes != "" && !isVouchedFor(p) {
			st.goBad(p.file, Changed, "", changes)
		}
	}
	st.addUnknownFailures(unknown)
	st.reportVanished(vanished)
	st.addTimes(known, rows)
}

// addUnknownFailures keeps the bad rows among the Others. The good ones wait for a later run.
func (st *step) addUnknownFailures(rows []*pipeline.Row) {
	others := byKey(st.state.Others)
	for _, row := range rows {
		if row.Status.Good() {
			continue
		}
		f := others[results.KeyOf(row)]
		if f == nil {
			f = &file{Name: row.File, Solver: row.Solver, Digest: row.Digest}
			f.NewSince, f.IsLeftover = st.run.ID, row.Status.IsLeftover()
			st.state.Others = append(st.state.Others, f)
		}
		st.followFailure(pair{f, row})
	}
}

// addTimes judges the run's time. While its machine is slower the times are not kept, since they could end that.
func (st *step) addTimes(known []pair, rows []pipeline.Row) {
	m := st.machine()
	if m.SlowerSince == 0 {
		st.followTime(known, rows)
		return
	}
	machineBefore := *m
	filesBefore := make([]onMachine, len(st.state.Files))
	for i, f := range st.state.Files {
		filesBefore[i] = *f.on(st.machineIndex)
	}
	st.followTime(known, rows)
	*m = machineBefore
	for i, f := range st.state.Files {
		*f.on(st.machineIndex) = filesBefore[i]
	}
}

// repeat adds the findings of the run before, apart from those that this run has found too.
func (st *step) repeat(standing []Finding) {
	type subject struct {
		kind FindingKind
		key  results.Key
	}
	subjectOf := func(f Finding) subject { return subject{f.Kind, f.key()} }
	isStanding := map[subject]bool{}
	for _, f := range standing {
		isStanding[subjectOf(f)] = true
	}
	// A slowdown that this run sets no limit on must not replace one that is red.
	st.findings = slices.DeleteFunc(st.findings, func(f Finding) bool { return !f.Red && isStanding[subjectOf(f)] })
	found := map[subject]int{} // two files may have one name, after one was renamed to that of a lost one
	for _, f := range st.findings {
		found[subjectOf(f)]++
	}
	for _, f := range standing {
		found[subjectOf(f)]--
		if found[subjectOf(f)] < 0 {
			st.findings = append(st.findings, f)
		}
	}
}
