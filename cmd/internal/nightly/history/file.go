package history

import (
	"cmp"
	"fmt"
	"slices"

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
	Kind    Kind
	Status  pipeline.Status
	Detail  string
	// GoodElsewhere says that another machine has had a good row since it began.
	GoodElsewhere bool
}

func (s *spell) finding() Finding {
	return Finding{Kind: s.Kind, Since: s.Since, Detail: s.Detail, Red: true, Status: s.Status}
}

func (f *file) key() results.Key { return results.KeyOf(&pipeline.Row{File: f.Name, Solver: f.Solver}) }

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
	old := p.baseline()
	p.Name, p.Solver = p.row.File, p.row.Solver
	if compare.IsRenamed(&old, p.row) {
		st.report(p.file, Finding{Kind: Renamed, Since: st.ID, Detail: "was " + old.File, From: old.File})
	}
	if !compare.IsEdited(&old, p.row) {
		p.Digest = cmp.Or(p.Digest, p.row.Digest)
		return
	}
	st.report(p.file, Finding{Kind: Edited, Since: st.ID})
	switch {
	case isVouchedFor(p):
		*p.file = file{Name: p.Name, Solver: p.Solver, Digest: p.row.Digest}
	case p.Answer != "" && p.Answer != p.row.Answer:
		// Nothing says that the other answer is right, so the old puzzle stays the baseline.
	case p.FailedCheck != "": // only a check can clear that
		p.Digest, p.Answer = p.row.Digest, ""
		p.forgetTimes()
	default:
		*p.file = file{Name: p.Name, Solver: p.Solver, Digest: p.row.Digest}
	}
}

// isVouchedFor reports whether a file was edited, and has an expected file that says what its answer is now.
func isVouchedFor(p pair) bool {
	old := p.baseline()
	return compare.IsEdited(&old, p.row) && compare.IsChecked(p.row)
}

// follow takes a file through a run in which it has a row.
func (st *step) follow(p pair) {
	row := p.row
	p.Name, p.Solver, p.VanishedSince = row.File, row.Solver, 0
	if row.Status != pipeline.Skipped {
		p.SkippedSince = 0
	}
	switch changes := describeChanges(p); {
	case !row.Status.Good():
		st.followFailure(p)
	case p.FailedCheck != "" && row.Expected == "":
		st.repeatFailedCheck(p.file)
	case changes != "":
		p.FailedCheck = ""
		st.goBad(p.file, Changed, "", changes)
	default:
		p.FailedCheck = ""
		p.adopt(row)
		st.goGood(p.file)
	}
	// The good run before a flake must be among the last ones too.
	p.Flakes = slices.DeleteFunc(p.Flakes, func(id int) bool { return id-1 <= st.ID-flakyRuns })
	if len(p.Flakes) > 0 {
		st.report(p.file, Finding{Kind: Flaky, Since: p.Flakes[0], Detail: describeFlakes(p.Flakes)})
	}
}

// followFailure is for a row that is not good.
func (st *step) followFailure(p pair) {
	row := p.row
	if row.Status == pipeline.Skipped { // it says nothing of the file, so no spell begins or ends
		p.SkippedSince = cmp.Or(p.SkippedSince, p.badSince(), st.ID)
		skip := spell{Kind: Failed, Since: p.SkippedSince, Status: row.Status, Detail: describeFailure(row)}
		st.report(p.file, skip.finding())
		return
	}
	// An expected file that holds no number is an error, and leaves the row without an expected answer.
	if compare.IsChecked(row) || st.Checked && row.Status == pipeline.Error {
		p.FailedCheck = row.Status
	}
	st.goBad(p.file, Failed, row.Status, describeFailure(row))
}

// repeatFailedCheck is for a good row that was compared with nothing, and so cannot clear a check's failure.
func (st *step) repeatFailedCheck(f *file) {
	s := f.lastSpell()
	detail := fmt.Sprintf("%s in run %d, and not compared with an expected answer since", s.Status, s.LastRun)
	st.report(f, Finding{Kind: Failed, Since: s.Since, Detail: detail, Red: true, Status: s.Status})
}

func (st *step) goBad(f *file, kind Kind, status pipeline.Status, detail string) {
	const longestDetail = 400 // an answer may have 50,000 digits
	on, isBadElsewhere := f.on(st.machine), f.badSince() != 0
	if on.Spell == nil {
		on.Spell = &spell{Since: cmp.Or(f.badSince(), st.ID)}
	} else if isBadElsewhere {
		on.Spell.GoodElsewhere = false
	}
	s := on.Spell
	s.LastRun, s.Code, s.Kind, s.Status = st.ID, st.Code, kind, status
	s.Detail = text.ShortenWords(detail, longestDetail)
	finding := s.finding()
	if s.GoodElsewhere {
		finding.Detail += " (only on " + st.Machine + ")"
	} else if contrast := st.contrastMachines(f); contrast != "" {
		finding.Detail += " (" + contrast + ")"
	}
	st.report(f, finding)
}

// contrastMachines names the run's machine and one on which the file was last good, if there is one.
func (st *step) contrastMachines(f *file) string {
	for i, other := range slices.Backward(f.On) {
		if i != st.machine && other.WasGood && other.Spell == nil {
			return fmt.Sprintf("on %s; it was good in its last run on %s", st.Machine, st.Machines[i].Name)
		}
	}
	return ""
}

// goGood ends the spell of the run's machine. Those of other machines stay, and are listed.
func (st *step) goGood(f *file) {
	on := f.on(st.machine)
	if s := on.Spell; s != nil && s.Code.differsFrom(st.Code) {
		detail := fmt.Sprintf("bad in run %d (%s), and good in run %d (%s)",
			s.LastRun, s.Code.describeCode(), st.ID, st.describeCode())
		st.report(f, Finding{Kind: Fixed, Since: st.ID, Detail: detail})
	} else if s != nil && on.WasGood && s.Status != pipeline.Missing {
		f.Flakes = append(f.Flakes, s.Since)
	}
	on.Spell, on.WasGood = nil, true
	for i, other := range f.On {
		if s := other.Spell; s != nil && s.LastRun > st.ID-flakyRuns {
			s.GoodElsewhere = true
			detail := fmt.Sprintf("on %s, in run %d: %s", st.Machines[i].Name, s.LastRun, s.Detail)
			st.report(f, Finding{Kind: Elsewhere, Since: s.Since, Detail: detail})
		} else {
			f.On[i].Spell = nil
		}
	}
}
