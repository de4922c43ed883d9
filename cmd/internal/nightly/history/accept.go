package history

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// Accept makes the latest run the baseline. It returns the sentences that say so.
func (h *History) Accept(ctx context.Context, note string) ([]string, error) {
	unlock, err := h.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	recent, err := h.recent()
	if err != nil {
		return nil, err
	}
	if err := h.checkAcceptable(recent); err != nil {
		return nil, err
	}
	run := recent[0]
	if run.Acceptance != nil {
		return []string{"The baseline is " + run.Describe() + " already."}, nil
	}
	rows, err := h.Rows(run)
	if err != nil {
		return nil, fmt.Errorf("%w; run the job again, and accept that run", err)
	}
	j := h.newJudgement(run.ID, rows, recent)
	j.Start, j.version = run.Start, runName(run.ID)+"a"
	j.restart()
	if err := cmp.Or(j.judgeFiles(), j.judgeTime(nil)); err != nil {
		return nil, err
	}
	acceptance := Acceptance{format{formatVersion}, time.Now().Truncate(time.Second), pipeline.UTF8(note), j.State}
	said := []string{"The baseline is now " + run.Describe() + "."}
	if ended := DescribeCounts(map[Kind]int{Changed: run.Counts[Changed], Vanished: run.Counts[Vanished], Slower: run.Counts[Slower]}); ended != "" {
		said = append(said, "That accepts: "+ended+".")
	}
	return said, writeJSON(h.path(run.ID, acceptanceFile), acceptance)
}

func (h *History) checkAcceptable(recent []*Run) error {
	if len(recent) == 0 {
		return fmt.Errorf("the history %s has no run to accept", h.Dir)
	}
	switch latest := recent[0]; {
	case !latest.Finished():
		return fmt.Errorf("cannot accept run %d: %s; run the job again, and accept that run", latest.ID, cmp.Or(latest.Damage, "it has not finished"))
	case latest.Counts[Failed] > 0:
		return fmt.Errorf("cannot accept run %d: %s failed or did not run in it; mend that, run the job again, and accept that run",
			latest.ID, text.Plural(latest.Counts[Failed], "file"))
	}
	return nil
}
