package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Start is what is known of a run before it has any result.
type Start struct {
	format
	Time    time.Time `json:"time"`
	Command string    `json:"command"`
	Label   string    `json:"label"`
	Version string    `json:"batch_version"`
	Kernel  string    `json:"kernel"`
	Host    string    `json:"host"`
	CPU     string    `json:"cpu"`
	Cores   int       `json:"cores"`
	// Machine is the name under which times are compared.
	Machine string `json:"machine"`
	Commit  string `json:"commit"`
	// Flags are those that affect answers or time.
	Flags []string `json:"flags"`
}

// A Verdict is how a run ended.
type Verdict string

// The verdicts.
const (
	Green      Verdict = "green"
	Red        Verdict = "red"
	NeverEnded Verdict = "unfinished"
)

// A Summary is what is known of a run, finished or not.
type Summary struct {
	Start
	Verdict Verdict `json:"verdict"`
	Files   int     `json:"files"`
	// Counts has the number of findings of each kind that the run had when it ended.
	Counts map[Kind]int `json:"counts,omitempty"`
	Timing *Timing      `json:"timing,omitempty"`
}

// A Record is a finished run.
type Record struct {
	Summary
	ResultsChecksum  uint32 `json:"results_crc32"`
	TroublesChecksum uint32 `json:"troubles_crc32"`
	// After is the sequence of the state that the run began from.
	After int `json:"after"`
	// Checked says that its rows were compared with expected answers.
	Checked bool `json:"checked"`
	// Stranger names the likely cause, if it shares no row with the baseline.
	Stranger string `json:"stranger,omitempty"`
	// Advice has what the run's command would do about the failures of some statuses.
	Advice map[string]console.Advice `json:"advice,omitempty"`
	// Findings are those about the whole run. The files' own are in its troubles.
	Findings []Finding `json:"findings,omitempty"`
	State    state     `json:"state"`
}

// A state is what a run or an acceptance hands on to the next run.
type state struct {
	// Sequence counts the states, since runs that overlap may not finish in the order of their numbers.
	Sequence int `json:"sequence"`
	// BaselineRun is 0 until there has been a run in which no file failed.
	BaselineRun int `json:"baseline_run"`
	// Answers names the file of the known files, with the answers of those that have had a good row.
	Answers string `json:"answers"`
	// These are by machine, for wall times and for CPU times.
	Levels    map[string]level `json:"levels,omitempty"`
	CPULevels map[string]level `json:"cpu_levels,omitempty"`
}

func (s *state) levelsBy(clock compare.Clock) map[string]level {
	if clock == compare.CPU {
		return s.CPULevels
	}
	return s.Levels
}

// baselinesFor names the stored answers and times that a machine's next run is likely to need.
func (s state) baselinesFor(machine string) []string {
	names := []string{s.Answers, cmp.Or(s.CPULevels[machine].Times, s.Levels[machine].Times)}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// A Run is what a run's folder holds.
type Run struct {
	ID int
	Record
	Acceptance  *Acceptance // the last of them
	acceptances int
	// Damage says which of its files cannot be trusted, if any.
	Damage string
}

// Finished reports whether the run has a record that can be read.
func (r *Run) Finished() bool { return r.Verdict != NeverEnded }

// isAdded reports whether the run came from a CSV, which has no rows for orphans.
func (r *Run) isAdded() bool { return r.Command == "add" }

// Standing returns the run's verdict after its acceptances.
func (r *Run) Standing() Verdict {
	isRed := func(kind Kind) bool {
		return r.Counts[kind] > 0 && !r.Acceptance.covers(kind) && (kind != Slower || r.Timing != nil && r.Timing.Enforced)
	}
	if r.Acceptance == nil || slices.ContainsFunc([]Kind{Failed, Changed, Vanished, Slower, Damaged}, isRed) {
		return r.Verdict
	}
	return Green
}

// lastState returns the state after the run, and after its acceptance if it has one.
func (r *Run) lastState() state {
	if r.Acceptance != nil {
		return r.Acceptance.State
	}
	return r.State
}

// read fails only for a newer format. Other trouble is the run's Damage.
func (h *History) read(id int) (*Run, error) {
	run := &Run{ID: id}
	err := readJSON(h.path(id, recordFile), &run.Record)
	if err == nil && (run.Verdict != Green && run.Verdict != Red || run.State.Sequence < 1) {
		err = unreadable(h.path(id, recordFile), errors.New("it is not a whole record"))
	}
	var otherErr error
	if err == nil {
		if run.FormatVersion == 1 {
			run.upgrade()
		}
		for otherErr == nil {
			a := new(Acceptance)
			if otherErr = readJSON(h.path(id, acceptanceFile(run.acceptances+1)), a); otherErr == nil {
				run.Acceptance, run.acceptances = a, run.acceptances+1
			}
		}
	} else {
		run.Record = Record{Summary: Summary{Verdict: NeverEnded}}
		otherErr = readJSON(h.path(id, startFile), &run.Start)
	}
	for _, err := range []error{err, otherErr} {
		if errors.Is(err, errNewerFormat) {
			return nil, fmt.Errorf("cannot open the history %s: in run %d, %w", h.Dir, id, err)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			run.noteDamage(err)
		}
	}
	return run, nil
}

func (r *Run) noteDamage(err error) {
	if err != nil {
		r.Damage = cmp.Or(r.Damage, err.Error())
	}
}

// Runs reads every run, oldest first, and checks each one's results against their checksum.
func (h *History) Runs() (runs []*Run, err error) {
	ids, err := h.ids()
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		run, err := h.read(id)
		if err != nil {
			return nil, err
		}
		if run.Finished() {
			run.noteDamage(h.verify(run))
		}
		runs = append(runs, run)
	}
	h.reconcile(runs)
	return runs, nil
}

// verify fails unless a finished run's files are as they were recorded.
func (h *History) verify(run *Run) error {
	return cmp.Or(verify(h.path(run.ID, resultsFile), run.ResultsChecksum), verify(h.path(run.ID, troublesFile), run.TroublesChecksum))
}

// reconcile finds what one run's folder cannot show: that an acceptance is lost, or that a run
// which it took for unfinished has ended since.
func (h *History) reconcile(runs []*Run) {
	finished := map[int]*Run{}
	for _, run := range runs {
		if run.Finished() {
			finished[run.ID] = run
		}
	}
	for _, stored := range h.allAnswers() {
		if run := finished[stored.run]; run != nil && stored.acceptance > run.acceptances {
			run.noteDamage(unreadable(h.path(run.ID, acceptanceFile(run.acceptances+1)), fs.ErrNotExist))
		}
	}
	for _, run := range finished {
		had := len(run.Findings)
		run.Findings = slices.DeleteFunc(run.Findings, func(f Finding) bool { return f.Kind == Unfinished && finished[f.Since] != nil })
		if ended := had - len(run.Findings); ended > 0 && run.Counts != nil {
			run.Counts[Unfinished] -= ended
			maps.DeleteFunc(run.Counts, func(_ Kind, count int) bool { return count == 0 })
		}
	}
}

// recent returns the last runs, newest first: those that may have overlapped with a new one, and
// as many more as it takes to reach one that finished.
func (h *History) recent() (runs []*Run, err error) {
	const mostOverlapping = 20
	ids, err := h.ids()
	anyFinished := false
	for i := len(ids) - 1; i >= 0 && (len(runs) < mostOverlapping || !anyFinished); i-- {
		run, err := h.read(ids[i])
		if err != nil {
			return nil, err
		}
		runs, anyFinished = append(runs, run), anyFinished || run.Finished()
	}
	h.reconcile(runs)
	return runs, err
}

// Rows returns a finished run's results.
func (h *History) Rows(run *Run) ([]pipeline.Row, error) {
	if err := verify(h.path(run.ID, resultsFile), run.ResultsChecksum); err != nil {
		return nil, fmt.Errorf("run %d is damaged: %w", run.ID, err)
	}
	return results.ReadFile(context.Background(), h.path(run.ID, resultsFile))
}
