package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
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

// A Recording is a run that has started. If it is never finished, later runs say so.
type Recording struct {
	history     *History
	id          int
	start       Start
	maxSlowdown *float64
}

// Begin starts a run, and makes the history if it is the first.
func Begin(ctx context.Context, o Options) (*Recording, error) {
	h, err := openOrCreate(o.Dir)
	if err != nil {
		return nil, err
	}
	recent, err := h.recent() // a newer batch may have recorded some
	if err != nil {
		return nil, err
	}
	if last := slices.IndexFunc(recent, (*Run).Finished); last >= 0 && o.Command == "run" && recent[last].Command == "check" && recent[last].Counts[Failed] > 0 {
		return nil, fmt.Errorf("the last run in %s is a check that failed, and run would turn it green without checking anything; use check, or another history", h.Dir)
	}
	r := &Recording{history: h, start: describeRun(ctx, o), maxSlowdown: o.MaxSlowdown}
	if r.id, err = h.claimID(); err != nil {
		return nil, err
	}
	return r, writeJSON(h.path(r.id, startFile), r.start)
}

// BeginAround starts a run if o asks for one, and calls prepare, which finds the run's files.
// If those are gone, a history shows the night as unfinished. But a slip makes no new history.
func BeginAround(ctx context.Context, o Options, prepare func() error) (*Recording, error) {
	if o.Dir == "" {
		return nil, prepare()
	}
	if _, err := Open(o.Dir); errors.Is(err, errNone) {
		if err := prepare(); err != nil {
			return nil, err
		}
		return Begin(ctx, o)
	}
	r, err := Begin(ctx, o)
	if err != nil {
		return nil, err
	}
	return r, prepare()
}

// Finish stores the run's CSV, gives the run its verdict, and returns the report. rows are those of
// the CSV, and its orphans; Finish may change them. An interrupted run stays unfinished.
func (r *Recording) Finish(ctx context.Context, csv []byte, rows []results.Row) (*Report, error) {
	h := r.history
	if err := cmp.Or(output.WriteDurably(h.path(r.id, resultsFile), csv), ctx.Err()); err != nil {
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
	j := h.newJudgement(r.id, rows, recent)
	j.Start, j.ResultsChecksum = r.start, crc32.ChecksumIEEE(csv)
	if err := cmp.Or(j.judgeFiles(), j.judgeTime(r.maxSlowdown)); err != nil {
		return nil, err
	}
	j.conclude()
	if j.TroublesChecksum, err = writeCompressed(h.path(r.id, troublesFile), encodeTroubles(j.troubles)); err != nil {
		return nil, err
	}
	if err := writeJSON(h.path(r.id, recordFile), j.Record); err != nil {
		return nil, err
	}
	return h.newReport(&j.Run, j.troubles, append(recent, &j.Run)), nil
}
