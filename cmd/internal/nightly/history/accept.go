package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
)

// Acceptable are the kinds of finding that can be accepted on their own.
var Acceptable = []FindingKind{Changed, Vanished, Slower}

// An Acceptance makes its run the baseline.
type Acceptance struct {
	format
	Time time.Time `json:"time"`
	Note string    `json:"note"`
	// Only has the kinds that this and the run's earlier acceptances cover. It is empty for all.
	Only []FindingKind `json:"only,omitempty"`
}

func (a *Acceptance) isWhole() bool { return a != nil && len(a.Only) == 0 }

// covers reports whether the findings of a kind end with the acceptance, which may be nil.
func (a *Acceptance) covers(kind FindingKind) bool {
	if a.isWhole() {
		return kind == Damaged || slices.Contains(Acceptable, kind)
	}
	return a != nil && slices.Contains(a.Only, kind)
}

// include widens the acceptance by an earlier one of the same run.
func (a *Acceptance) include(earlier *Acceptance) {
	a.Note = strings.Trim(earlier.Note+"; "+a.Note, "; ")
	if a.isWhole() || earlier.isWhole() {
		a.Only = nil
		return
	}
	a.Only = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Only, a.Only))))
}

// An AcceptRequest is the flags of history accept.
type AcceptRequest struct {
	// Run, unless it is 0, is the run whose report the user has read. It must be the latest that finished.
	Run  int
	Note string
	// Only has the kinds of finding to accept. It is empty for the whole run.
	Only []FindingKind
}

// Accept makes the latest run the baseline. It returns the sentences that say so.
func (h *History) Accept(ctx context.Context, request AcceptRequest) ([]string, error) {
	unlock, err := h.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	run, unfinished, err := h.recent(ctx)
	switch {
	case err != nil:
		return nil, err
	case len(unfinished) > 0 && request.Run == 0:
		return nil, cannotAccept(unfinished[0], "it has not finished")
	case run == nil:
		return nil, fmt.Errorf("the history %s has no run to accept", h.Dir)
	case !run.IsFinished():
		return nil, cannotAccept(run, cmp.Or(run.Damage, "it has not finished"))
	case request.Run != 0 && request.Run != run.ID:
		return nil, fmt.Errorf("cannot accept run %d, since the latest finished run is run %d; "+
			"read its report first, which history show prints", request.Run, run.ID)
	}
	rows, rowsErr := h.Rows(ctx, run)
	findings, findingsErr := h.openFindings(ctx, run)
	state, damage, err := h.load(ctx)
	if err := cmp.Or(rowsErr, findingsErr, err); err != nil {
		return nil, cannotAccept(run, err.Error())
	}

	a := &Acceptance{
		format: format{formatVersion}, Time: time.Now().Truncate(time.Second), Note: request.Note, Only: request.Only,
	}
	accepted, left := map[FindingKind]int{}, map[FindingKind]int{}
	for _, f := range findings {
		if a.covers(f.Kind) {
			accepted[f.Kind]++
		} else if f.Red {
			left[f.Kind]++
		}
	}
	switch {
	case a.isWhole() && left[Failed] > 0:
		return nil, fmt.Errorf("cannot accept run %d: %s failed or did not run in it; fix that and run the job again, "+
			"or accept only its other findings with --finding", run.ID, text.Plural(left[Failed], "file"))
	case !a.isWhole() && damage != nil:
		return nil, fmt.Errorf("cannot accept a part of run %d, since %w; restore that file, or accept the whole run",
			run.ID, damage)
	case !a.isWhole() && len(accepted) == 0:
		return []string{"There is no such finding to accept in " + run.Describe() + "."}, nil
	case run.Acceptance.isWhole() && damage == nil:
		return []string{"The baseline is " + run.Describe() + " already."}, nil
	}
	said := describeAccepting(a, run, accepted, left, state.slowerMachines(run.Machine))
	rows = oneRowEach(rows)
	if state.LastRun != run.ID { // its own state is damaged, or was not stored
		again := *run
		state.Step(&again, rows, nil)
	}
	state.Accept(a, *run, rows)
	if run.Acceptance != nil {
		a.include(run.Acceptance)
	}
	if _, err := writeState(h.path(run.ID, stateFile(run.acceptances+1)), state); err != nil {
		return nil, err
	}
	return said, writeJSON(h.path(run.ID, acceptanceFile(run.acceptances+1)), *a)
}

func cannotAccept(run *Run, cause string) error {
	return fmt.Errorf("cannot accept run %d: %s; run the job again, and accept that run", run.ID, cause)
}

func describeAccepting(a *Acceptance, run *Run, accepted, left map[FindingKind]int, slower []*machine) []string {
	said := []string{"The baseline is now " + run.Describe() + "."}
	if !a.isWhole() {
		said[0] = "Some findings of " + run.Describe() + " are now accepted."
	}
	delete(accepted, Damaged)
	if len(accepted) > 0 {
		said = append(said, "That accepts: "+DescribeCounts(accepted)+".")
	}
	for i := 0; i < len(slower) && a.covers(Slower); i++ {
		said = append(said, "On another machine ("+slower[i].Name+"), the job was slower. That is accepted too.")
	}
	if len(left) > 0 {
		said = append(said, "The job is still red: "+DescribeCounts(left)+". Fix those, and run it again.")
	}
	return said
}
