package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Acceptable are the kinds of finding that can be accepted.
var Acceptable = []Kind{Changed, Vanished, Slower}

// An Acceptance makes its run the baseline.
type Acceptance struct {
	format
	Time time.Time `json:"time"`
	Note string    `json:"note"`
	// Only has the kinds that this and the run's earlier acceptances cover. It is empty for all.
	Only  []Kind `json:"only,omitempty"`
	State state  `json:"state"`
}

func (a *Acceptance) covers(kind Kind) bool {
	return a != nil && (slices.Contains(a.Only, kind) || len(a.Only) == 0 && (kind == Damaged || slices.Contains(Acceptable, kind)))
}

// Accept makes the latest run the baseline, for some kinds of finding or with none for all. It
// returns the sentences that say so.
func (h *History) Accept(ctx context.Context, note string, only ...Kind) ([]string, error) {
	unlock, err := h.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	recent, err := h.recent()
	if err != nil {
		return nil, err
	}
	s := h.standingAfter(recent)
	rows, err := h.acceptableRows(recent, s, len(only) == 0)
	if err != nil {
		return nil, err
	}
	run, a := recent[0], &Acceptance{format: format{formatVersion}, Time: time.Now().Truncate(time.Second), Note: text.Printable(note), Only: only}
	accepted, left := map[Kind]int{}, map[Kind]int{}
	for _, finding := range s.findings {
		if a.covers(finding.Kind) {
			accepted[finding.Kind]++
		} else if finding.Red {
			left[finding.Kind]++
		}
	}
	j := h.newJudgement(run.ID, run.Start, rows, recent)
	known, before, damage := h.knowledge(s, j.State.Answers, j.rows)
	switch {
	case len(only) > 0 && damage != nil:
		return nil, fmt.Errorf("cannot accept a part of run %d, since %w; restore that file, or accept the whole run", run.ID, damage)
	case len(accepted) > 0 || damage != nil || run.Damage != "" && len(only) == 0:
	case len(only) > 0:
		return []string{fmt.Sprintf("There is no such finding to accept in %s.", run.Describe())}, nil
	case run.Acceptance.covers(Damaged):
		return []string{"The baseline is " + run.Describe() + " already."}, nil
	}
	if err := j.accept(a, run, known, before); err != nil {
		return nil, err
	}
	said := []string{"The baseline is now " + run.Describe() + "."}
	if len(only) > 0 {
		said[0] = "The baseline now has a part of " + run.Describe() + "."
	}
	if delete(accepted, Damaged); len(accepted) > 0 {
		said = append(said, "That accepts: "+DescribeCounts(accepted)+".")
	}
	if a.covers(Slower) {
		for _, slow := range run.slowerElsewhere() {
			said = append(said, "On another machine "+slow+". That is accepted too.")
		}
	}
	if len(s.runs) > 1 {
		said = append(said, "Only its own rows count, so what a run that overlapped with it found can come back.")
	}
	if len(left) > 0 {
		said = append(said, "The job is still red: "+DescribeCounts(left)+".")
	}
	return said, nil
}

// acceptableRows returns the rows of the latest run. The whole of it can be accepted only if that makes the history green.
func (h *History) acceptableRows(recent []*Run, s *standing, whole bool) ([]pipeline.Row, error) {
	if len(recent) == 0 {
		return nil, fmt.Errorf("the history %s has no run to accept", h.Dir)
	}
	latest := recent[0]
	switch failed := s.count(Failed); {
	case !latest.Finished():
		return nil, fmt.Errorf("cannot accept run %d: %s; run the job again, and accept that run", latest.ID, cmp.Or(latest.Damage, "it has not finished"))
	case whole && failed > 0:
		return nil, fmt.Errorf("cannot accept run %d: %s failed or did not run in it; mend that and run the job again, or accept only its other findings with --finding",
			latest.ID, text.Plural(failed, "file"))
	}
	for _, run := range s.runs {
		if err := h.verify(run); err != nil {
			return nil, fmt.Errorf("run %d is damaged: %w; run the job again, and accept that run", run.ID, err)
		}
	}
	return h.Rows(latest)
}

// accept moves the baseline as far as an acceptance covers, and stores that beside its run.
func (j *judgement) accept(a *Acceptance, run *Run, known *baseline, before map[results.Key]Trouble) (err error) {
	j.version += string(rune('a' + run.acceptances))
	present := newBaseline(j.rows, 0)
	j.known = newBaseline(nil, len(j.rows))
	for i := range known.rows {
		key := results.KeyOf(&known.rows[i])
		switch row := present.row(key); {
		case row == nil && a.covers(Vanished):
		case row != nil && row.Status.Good() && before[key].Kind != Failed && a.covers(Changed):
			j.known.put(row)
		default:
			j.known.put(&known.rows[i])
		}
	}
	_, joining := protect(j.known, before, run, j.rows)
	j.known.join(joining)
	j.known.changed = true // its name shows that there was an acceptance, should that be lost
	if j.State.Answers, err = j.history.storeBaseline(j.known, "", answersKind, j.version); err != nil {
		return err
	}
	if a.covers(Damaged) {
		j.State.BaselineRun = j.ID
	}
	if a.covers(Slower) {
		for _, levels := range []map[string]level{j.State.Levels, j.State.CPULevels} {
			for machine, old := range levels {
				levels[machine] = old.restarted()
			}
		}
		if err := j.judgeTime(nil); err != nil {
			return err
		}
	}
	if last := run.Acceptance; last != nil {
		a.Note = strings.Trim(last.Note+"; "+a.Note, "; ")
		if len(a.Only) > 0 {
			a.Only = slices.Concat(last.Only, a.Only)
		}
		if len(last.Only) == 0 {
			a.Only = nil
		}
	}
	a.State = j.State
	return writeJSON(j.history.path(j.ID, acceptanceFile(run.acceptances+1)), *a)
}
