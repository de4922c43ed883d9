package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/disk"
)

// Options are the flags of a command that records a run. Without Dir it records none.
type Options struct {
	Dir         string
	MaxSlowdown *float64 // in percent; nil for no limit
	// These describe the run, as in Start. What is left empty is found out.
	Time                                     time.Time
	Command, Label, Machine, Version, Kernel string
	Flags                                    []string
}

// A Recording is a run on its way into a history. If it begins and is never finished, later runs say so.
type Recording struct {
	options Options
	history *History
	id      int // 0 until it has begun
	start   Start
	// earlier are the runs as they were when it began, and then is the state that they left.
	earlier []*Run
	then    state
	advice  map[string]console.Advice
}

// Expect is for before a command looks for its files. In a history that exists the run begins now,
// so that it shows as unfinished if they are gone. But a slip makes no new history.
func Expect(ctx context.Context, o Options) (*Recording, error) {
	r := &Recording{options: o}
	if _, err := Open(o.Dir); errors.Is(err, errNone) {
		return r, nil
	}
	return r, r.Begin(ctx)
}

// Begin starts the run unless it has begun, and makes the history if it is the first.
func (r *Recording) Begin(ctx context.Context) error {
	if r.id != 0 {
		return nil
	}
	h, err := openOrCreate(r.options.Dir)
	if err != nil {
		return err
	}
	recent, err := h.recent() // a newer batch may have recorded some
	if err != nil {
		return err
	}
	if last := slices.IndexFunc(recent, (*Run).Finished); last >= 0 && r.options.Command == "run" && recent[last].Command == "check" && recent[last].Counts[Failed] > 0 {
		return fmt.Errorf("the last run in %s is a check that failed, and run would turn it green without checking anything; use check, or another history", h.Dir)
	}
	r.history, r.start, r.earlier, r.then = h, describeRun(ctx, r.options), recent, h.stateAfter(recent)
	h.readAhead(r.then.baselinesFor(r.start.Machine))
	if r.id, err = h.claimID(); err != nil {
		return err
	}
	return writeJSON(h.path(r.id, startFile), r.start)
}

// Finish stores the run's CSV, gives the run its verdict, and returns the report. rows are those of
// the CSV, and its orphans; Finish may change them. An interrupted run stays unfinished.
func (r *Recording) Finish(ctx context.Context, csv []byte, rows []pipeline.Row) (*Report, error) {
	h := r.history
	if err := cmp.Or(disk.WriteDurably(h.path(r.id, resultsFile), csv), ctx.Err()); err != nil {
		return nil, err
	}
	unlock, err := h.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	recent, err := h.recent()
	if err != nil {
		return nil, err
	}
	recent = slices.DeleteFunc(recent, func(run *Run) bool { return run.ID == r.id })
	j := h.newJudgement(r.id, r.start, rows, recent)
	j.ResultsChecksum, j.Advice = crc32.ChecksumIEEE(csv), r.advice
	if err := cmp.Or(j.judgeFiles(r.earlier, r.then), j.judgeTime(r.options.MaxSlowdown)); err != nil {
		return nil, err
	}
	found := j.conclude()
	if j.TroublesChecksum, err = writeCompressed(h.path(r.id, troublesFile), encodeTroubles(j.troubles)); err != nil {
		return nil, err
	}
	if err := writeJSON(h.path(r.id, recordFile), j.Record); err != nil {
		return nil, err
	}
	for _, run := range recent { // reading the earlier troubles may have shown damage
		if i := slices.IndexFunc(r.earlier, func(same *Run) bool { return same.ID == run.ID && same.Finished() }); i >= 0 {
			run.Damage = cmp.Or(run.Damage, r.earlier[i].Damage)
		}
	}
	return h.newReport(&j.Run, found, append(recent, &j.Run)), nil
}
