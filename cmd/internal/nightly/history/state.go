package history

import (
	"cmp"
	"slices"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A State is all that a history knows. The zero value is a history without runs. Its methods do no I/O.
//
// It is a stored format. Gob stores the Go names of its fields, and of their fields in turn, and drops a
// field that does not match without an error. So never rename a field or change its type. A new one
// must mean what old histories did when it is zero. TestTheStoredFormatIsPinned lists them all.
type State struct {
	// LastRun is the last run that it took in. BaselineRun is 0 until a run has had no failure.
	LastRun, BaselineRun int
	Machines             []*machine
	// Files are the known files, which every run must have.
	Files []*file
	// Others are the last run's orphans, and its new files while a known file is vanished.
	Others []*file
}

// A step is one run on its way through a State.
type step struct {
	run   *Run
	state *State
	// machineIndex is the place of the run's machine among the state's.
	machineIndex int
	findings     []Finding
}

func (s *State) newStep(run *Run) *step {
	return &step{run: run, state: s, machineIndex: s.indexOfMachine(run.Machine)}
}

func (st *step) machine() *machine { return st.state.Machines[st.machineIndex] }

// A pair is a row and its known file.
type pair struct {
	file *file
	row  *pipeline.Row
}

// Step takes in a run, with one row for each file, and returns its findings. It fills in the run's Timing.
// standing is for a run that was overtaken: the red findings of the run before it.
func (s *State) Step(run *Run, rows []pipeline.Row, standing []Finding) []Finding {
	st := s.newStep(run)
	s.LastRun = run.ID
	if run.OvertakenBy != 0 {
		st.addFailuresAndTimes(rows)
		st.repeat(standing)
		return st.findings
	}
	known, unknown, vanished := s.match(rows)
	// A renamed file may take a vanished one's name. Then it must come first, to be found by that name.
	s.Files = s.Files[:0]
	for _, p := range known {
		st.followIdentity(p)
		st.follow(p)
		s.Files = append(s.Files, p.file)
	}
	s.Files = append(s.Files, vanished...)
	newcomers := st.followOthers(unknown)
	st.reportVanished(vanished)
	// A run that lacks files may have been started in the wrong folder, so its new files must wait.
	if len(vanished) == 0 {
		s.admitNewFiles()
		known = append(known, newcomers...)
	}
	if s.BaselineRun == 0 && verdictOn(run, st.findings) == Green {
		s.BaselineRun = run.ID
	}
	st.followTime(known, rows)
	return st.findings
}

// Accept makes the last run the baseline, for the kinds of finding that an acceptance covers. It takes
// that run's rows again, so that a State need not hold a second answer and time for each file.
func (s *State) Accept(a *Acceptance, run Run, rows []pipeline.Row) {
	st := s.newStep(&run)
	if a.covers(Vanished) {
		s.Files = slices.DeleteFunc(s.Files, func(f *file) bool { return f.VanishedSince != 0 })
		s.admitNewFiles()
	}
	known, _, _ := s.match(rows)
	for _, p := range known {
		last := p.file.on(st.machineIndex).Spell
		if last != nil && last.Kind == Changed && last.LastRun == run.ID && a.covers(Changed) {
			p.file.adopt(p.row)
			p.file.forgetChanges()
		}
	}
	if a.isWhole() {
		s.BaselineRun = run.ID
	}
	if a.covers(Slower) {
		s.forgetTimes()
		st.followTime(known, rows)
	}
}

// match sorts a run's rows by whether they have a known file, and returns the known files without a row.
func (s *State) match(rows []pipeline.Row) (known []pair, unknown []*pipeline.Row, vanished []*file) {
	baseline := s.baselines()
	results.NameSolver(baseline, rows)
	results.NameSolver(rows, baseline)
	places, unmatched := compare.Match(baseline, rows)
	known = make([]pair, 0, len(rows))
	for i, place := range places {
		if place < 0 {
			unknown = append(unknown, &rows[i])
		} else {
			known = append(known, pair{s.Files[place], &rows[i]})
		}
	}
	for _, place := range unmatched {
		vanished = append(vanished, s.Files[place])
	}
	return known, unknown, vanished
}

func (s *State) baselines() []pipeline.Row {
	rows := make([]pipeline.Row, len(s.Files))
	for i, f := range s.Files {
		rows[i] = f.baseline()
	}
	return rows
}

// followOthers makes the rows without a known file the Others, and returns the inputs among them.
func (st *step) followOthers(rows []*pipeline.Row) (newcomers []pair) {
	earlier, unseen := st.state.Others, byKey(st.state.Others)
	st.state.Others = nil
	for _, row := range rows {
		p := pair{cmp.Or(unseen[results.KeyOf(row)], &file{NewSince: st.run.ID}), row}
		delete(unseen, results.KeyOf(row))
		p.file.Answer, p.file.Digest, p.file.IsLeftover = "", row.Digest, row.Status.IsLeftover()
		st.state.Others = append(st.state.Others, p.file)
		st.follow(p)
		if p.file.IsLeftover {
			continue
		}
		newcomers = append(newcomers, p)
		if len(st.state.Files) > 0 {
			st.report(p.file, Finding{Kind: New, Since: p.file.NewSince, Detail: describeNew(row)})
		}
	}
	// An orphan has no row once it is gone, but neither has it in a run that does not look for it.
	for _, f := range earlier {
		if f.IsLeftover && unseen[f.key()] != nil && !st.run.looksForOrphans() {
			st.state.Others = append(st.state.Others, f)
			st.report(f, f.lastSpell().finding())
		}
	}
	return newcomers
}

func (st *step) reportVanished(files []*file) {
	for _, f := range files {
		f.VanishedSince = cmp.Or(f.VanishedSince, st.run.ID)
		finding := Finding{Kind: Vanished, Since: f.VanishedSince, Red: true}
		if !f.on(st.machineIndex).WasGood {
			finding.Detail = st.contrastMachines(f)
		}
		st.report(f, finding)
	}
}

func (s *State) admitNewFiles() {
	for _, f := range s.Others {
		if !f.IsLeftover {
			f.NewSince = 0
			s.Files = append(s.Files, f)
		}
	}
	s.Others = slices.DeleteFunc(s.Others, func(f *file) bool { return !f.IsLeftover })
}

// report adds a finding about a file.
func (st *step) report(f *file, finding Finding) {
	finding.File, finding.Solver = f.Name, f.Solver
	st.findings = append(st.findings, finding)
}
