package history

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"time"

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
	// Findings are those about the whole run. The files' own are in its troubles.
	Findings []Finding `json:"findings,omitempty"`
	State    state     `json:"state"`
}

// An Acceptance makes its run the baseline.
type Acceptance struct {
	format
	Time  time.Time `json:"time"`
	Note  string    `json:"note"`
	State state     `json:"state"`
}

// A state is what a run or an acceptance hands on to the next run.
type state struct {
	// Sequence counts the states, since runs that overlap may not finish in the order of their numbers.
	Sequence int `json:"sequence"`
	// BaselineRun is 0 until there has been a run in which no file failed.
	BaselineRun int `json:"baseline_run"`
	// Answers names the file of the baseline's rows, or until there is one, of the good rows so far.
	Answers string           `json:"answers"`
	Levels  map[string]level `json:"levels,omitempty"` // by machine
}

// A Run is what a run's folder holds.
type Run struct {
	ID int
	Record
	Acceptance *Acceptance
	// Damage says which of its files cannot be trusted, if any.
	Damage string
}

// Finished reports whether the run has a record that can be read.
func (r *Run) Finished() bool { return r.Verdict != NeverEnded }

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
		run.Acceptance = new(Acceptance)
		if otherErr = readJSON(h.path(id, acceptanceFile), run.Acceptance); otherErr != nil {
			run.Acceptance = nil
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
			run.noteDamage(verify(h.path(id, resultsFile), run.ResultsChecksum))
			run.noteDamage(verify(h.path(id, troublesFile), run.TroublesChecksum))
		}
		runs = append(runs, run)
	}
	return runs, nil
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
	return runs, err
}

// Rows returns a finished run's results.
func (h *History) Rows(run *Run) ([]pipeline.Row, error) {
	if err := verify(h.path(run.ID, resultsFile), run.ResultsChecksum); err != nil {
		return nil, fmt.Errorf("run %d is damaged: %w", run.ID, err)
	}
	return results.ReadFile(h.path(run.ID, resultsFile))
}
