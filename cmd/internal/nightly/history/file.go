package history

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// flakyRuns is for how many runs a flake, or a failure on another machine, stays in the report.
const flakyRuns = 20

// A file is what a history knows of one test, for one solver.
//
// Its fields are a stored format: see State.
type file struct {
	Name, Solver, Digest string
	// These are the baseline, as in a row. Answer is empty until the file has had a good row.
	Answer, Move                    string
	Modulus                         uint64
	Rows, Cols, WordLength, Stripes int

	IsLeftover                            bool // it is an expected file without an input
	NewSince, VanishedSince, SkippedSince int
	// FailedCheck is the status of a failed comparison with an expected answer, until one succeeds.
	FailedCheck pipeline.Status
	Flakes      []int       // the runs in which it went bad, and from which it recovered by itself
	On          []onMachine // in the order of State.Machines
}

// onMachine is what one machine has shown of a file.
//
// Its fields are a stored format: see State.
type onMachine struct {
	WasGood   bool
	Spell     *spell // nil unless it was last bad
	Wall, CPU fileTime
}

// A spell is a machine's unbroken series of runs in which a file was bad.
//
// Its fields are a stored format: see State.
type spell struct {
	Since int
	// These describe its last run.
	LastRun int
	Code    Code
	Kind    FindingKind
	Status  pipeline.Status
	Detail  string
	// GoodElsewhere says that another machine has had a good row since it began.
	GoodElsewhere bool
}

func (s *spell) finding() Finding {
	return Finding{Kind: s.Kind, Since: s.Since, Detail: s.Detail, Red: true, Status: s.Status}
}

func (f *file) key() results.Key { return results.NewKey(f.Name, f.Solver) }

func byKey(files []*file) map[results.Key]*file {
	found := make(map[results.Key]*file, len(files))
	for _, f := range files {
		found[f.key()] = f
	}
	return found
}

func (f *file) baseline() pipeline.Row {
	return pipeline.Row{
		File: f.Name, Solver: f.Solver, Digest: f.Digest, Status: pipeline.OK, Answer: f.Answer,
		Move: f.Move, Modulus: f.Modulus, Rows: f.Rows, Cols: f.Cols, WordLength: f.WordLength, Stripes: f.Stripes,
	}
}

// adopt makes a good row the baseline. It keeps what the row's CSV has no column for.
func (f *file) adopt(row *pipeline.Row) {
	if old := f.baseline(); !compare.SameWork(&old, row) {
		f.forgetTimes()
	}
	f.Answer, f.Digest, f.Stripes = row.Answer, cmp.Or(row.Digest, f.Digest), cmp.Or(row.Stripes, f.Stripes)
	if row.Move != "" {
		f.Move, f.Modulus = row.Move, row.Modulus
	}
	if row.Rows != 0 && f.Digest == "" { // a digest says more than the size does
		f.Rows, f.Cols, f.WordLength = row.Rows, row.Cols, row.WordLength
	}
}

func (f *file) on(machine int) *onMachine {
	for len(f.On) <= machine {
		f.On = append(f.On, onMachine{})
	}
	return &f.On[machine]
}

func (f *file) forgetTimes() {
	for i := range f.On {
		f.On[i].Wall, f.On[i].CPU = fileTime{}, fileTime{}
	}
}

// forgetChanges is for a file with a new baseline. A failure on another machine stays, with its date.
func (f *file) forgetChanges() {
	for i, on := range f.On {
		if on.Spell != nil && on.Spell.Kind == Changed {
			f.On[i].Spell = nil
		}
	}
}

// lastSpell returns the spell with the latest run, which is empty if there is none.
func (f *file) lastSpell() *spell {
	last := &spell{}
	for _, on := range f.On {
		if on.Spell != nil && on.Spell.LastRun >= last.LastRun {
			last = on.Spell
		}
	}
	return last
}

// badSince returns the run since which the file has had no good row on any machine, or 0.
func (f *file) badSince() int {
	if last := f.lastSpell(); !last.GoodElsewhere {
		return last.Since
	}
	return 0
}

// followIdentity reports a known file whose row has another name or another puzzle.
func (st *step) followIdentity(p pair) {
	old := p.file.baseline()
	p.file.Name, p.file.Solver = p.row.File, p.row.Solver
	if compare.IsRenamed(&old, p.row) {
		st.report(p.file, Finding{Kind: Renamed, Since: st.run.ID, Detail: "was " + old.File, From: old.File})
	}
	if !compare.IsEdited(&old, p.row) {
		p.file.Digest = cmp.Or(p.file.Digest, p.row.Digest)
		return
	}
	st.report(p.file, Finding{Kind: Edited, Since: st.run.ID})
	hasOtherAnswer := p.file.Answer != "" && p.file.Answer != p.row.Answer
	switch {
	case isVouchedFor(p), !hasOtherAnswer && p.file.FailedCheck == "":
		*p.file = file{Name: p.file.Name, Solver: p.file.Solver, Digest: p.row.Digest}
	case hasOtherAnswer:
		// Nothing says that the other answer is right, so the old puzzle stays the baseline.
	default: // it keeps its failed check, which only a check can clear
		p.file.Digest, p.file.Answer = p.row.Digest, ""
		p.file.forgetTimes()
	}
}

// isVouchedFor reports whether a file was edited, and has an expected file that says what its answer is now.
func isVouchedFor(p pair) bool {
	old := p.file.baseline()
	return compare.IsEdited(&old, p.row) && compare.IsChecked(p.row)
}

// follow takes a file through a run in which it has a row.
func (st *step) follow(p pair) {
	row := p.row
	p.file.Name, p.file.Solver, p.file.VanishedSince = row.File, row.Solver, 0
	if row.Status != pipeline.Skipped {
		p.file.SkippedSince = 0
	}
	switch changes := describeChanges(p); {
	case !row.Status.Good():
		st.followFailure(p)
	case p.file.FailedCheck != "" && row.Expected == "":
		st.repeatFailedCheck(p.file)
	case changes != "":
		p.file.FailedCheck = ""
		st.goBad(p.file, Changed, "", changes)
	default:
		p.file.FailedCheck = ""
		p.file.adopt(row)
		st.goGood(p.file)
	}
	// The good run before a flake must be among the last ones too.
	p.file.Flakes = slices.DeleteFunc(p.file.Flakes, func(id int) bool { return id-1 <= st.run.ID-flakyRuns })
	if len(p.file.Flakes) > 0 {
		st.report(p.file, Finding{Kind: Flaky, Since: p.file.Flakes[0], Detail: describeFlakes(p.file.Flakes)})
	}
}

// followFailure is for a row that is not good.
func (st *step) followFailure(p pair) {
	row := p.row
	if row.Status == pipeline.Skipped { // it says nothing of the file, so no spell begins or ends
		p.file.SkippedSince = cmp.Or(p.file.SkippedSince, p.file.badSince(), st.run.ID)
		skip := spell{Kind: Failed, Since: p.file.SkippedSince, Status: row.Status, Detail: describeFailure(row)}
		st.report(p.file, skip.finding())
		return
	}
	// An expected file that holds no number is an error, and leaves the row without an expected answer.
	if compare.IsChecked(row) || st.run.Checked && row.Status == pipeline.Error {
		p.file.FailedCheck = row.Status
	}
	st.goBad(p.file, Failed, row.Status, describeFailure(row))
}

// repeatFailedCheck is for a good row that was compared with nothing, and so cannot clear a check's failure.
func (st *step) repeatFailedCheck(f *file) {
	s := f.lastSpell()
	detail := fmt.Sprintf("%s in run %d, and not compared with an expected answer since", s.Status, s.LastRun)
	st.report(f, Finding{Kind: Failed, Since: s.Since, Detail: detail, Red: true, Status: s.Status})
}

func (st *step) goBad(f *file, kind FindingKind, status pipeline.Status, detail string) {
	const longestDetail = 400 // an answer may have 50,000 digits
	on, isBadElsewhere := f.on(st.machineIndex), f.badSince() != 0
	if on.Spell == nil {
		on.Spell = &spell{Since: cmp.Or(f.badSince(), st.run.ID)}
	} else if isBadElsewhere {
		on.Spell.GoodElsewhere = false
	}
	s := on.Spell
	s.LastRun, s.Code, s.Kind, s.Status = st.run.ID, st.run.Code, kind, status
	s.Detail = text.ShortenWords(detail, longestDetail)
	finding := s.finding()
	if s.GoodElsewhere {
		finding.Detail += " (only on " + st.run.Machine + ")"
	} else if contrast := st.contrastMachines(f); contrast != "" {
		finding.Detail += " (" + contrast + ")"
	}
	st.report(f, finding)
}

// contrastMachines names the run's machine and one on which the file was last good, if there is one.
func (st *step) contrastMachines(f *file) string {
	for i, other := range slices.Backward(f.On) {
		if i != st.machineIndex && other.WasGood && other.Spell == nil {
			return fmt.Sprintf("on %s; it was good in its last run on %s", st.run.Machine, st.state.Machines[i].Name)
		}
	}
	return ""
}

// goGood ends the spell of the run's machine. Those of other machines stay, and are listed.
func (st *step) goGood(f *file) {
	on := f.on(st.machineIndex)
	if s := on.Spell; s != nil && s.Code.differsFrom(st.run.Code) {
		detail := fmt.Sprintf("bad in run %d (%s), and good in run %d (%s)",
			s.LastRun, s.Code.describeCode(), st.run.ID, st.run.describeCode())
		st.report(f, Finding{Kind: Fixed, Since: st.run.ID, Detail: detail})
	} else if s != nil && on.WasGood && s.Status != pipeline.Missing {
		f.Flakes = append(f.Flakes, s.Since)
	}
	on.Spell, on.WasGood = nil, true
	for i, other := range f.On {
		if s := other.Spell; s != nil && s.LastRun > st.run.ID-flakyRuns {
			s.GoodElsewhere = true
			detail := fmt.Sprintf("on %s, in run %d: %s", st.state.Machines[i].Name, s.LastRun, s.Detail)
			st.report(f, Finding{Kind: Elsewhere, Since: s.Since, Detail: detail})
		} else {
			f.On[i].Spell = nil
		}
	}
}

// describeFailure leaves out the messages that end with advice, since a report gives its own.
func describeFailure(row *pipeline.Row) string {
	switch row.Status {
	case pipeline.Missing:
		return "missing: it has no expected file"
	case pipeline.Orphan:
		return "orphan: its input is gone"
	}
	return results.Outcome(row)
}

// describeChanges is empty unless a good row differs from the baseline's.
func describeChanges(p pair) string {
	if p.file.Answer == "" || !p.row.Status.Good() {
		return ""
	}
	var details []string
	old := p.file.baseline()
	for _, change := range compare.Differences(&old, p.row) {
		details = append(details, change.Detail)
	}
	return strings.Join(details, "; ")
}

func describeNew(row *pipeline.Row) string {
	switch {
	case row.Status == pipeline.Missing || row.OwnExpected:
		return "it has no expected file"
	case row.Status == pipeline.OK && row.Expected == "":
		return "no expected file was compared with its answer"
	}
	return ""
}

func describeFlakes(ids []int) string {
	var runs []string
	for _, id := range ids {
		runs = append(runs, "run "+strconv.Itoa(id))
	}
	return "went bad in " + strings.Join(runs, " and ") + ", and then was good again"
}
