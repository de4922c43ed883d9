package history

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/disk"
)

// Options are the flags of a command that records a run. Without Dir it records none.
type Options struct {
	Dir         string
	MaxSlowdown *float64 // in percent; nil for no limit
	NoRecord    bool     // the run gets its report, and nothing is written
	// These describe the run, as in Start. What is left empty is found out.
	Time                                     time.Time
	Command, Label, Machine, Version, Kernel string
	Flags                                    []string
}

// A Recording is a run on its way into a history. If it begins and is never finished, later runs say so.
type Recording struct {
	options Options
	history *History // nil until it has begun
	run     Run
	// lastAtStart is the last run to have ended before it. Its state is read while the job finds its files.
	lastAtStart  *Run
	stateAtStart chan *State // gives nil if that failed
}

// NewRecording is for before a command looks for its files. In a history that exists the run begins
// now, so that it shows as unfinished if they are gone. A new history is made only by Begin, so that
// a mistyped command leaves no folder behind.
func NewRecording(ctx context.Context, o Options) (*Recording, error) {
	r := &Recording{options: o}
	_, err := Open(ctx, o.Dir)
	switch {
	case !errors.Is(err, errNone):
		return r, r.Begin(ctx)
	case o.NoRecord:
		return nil, fmt.Errorf("--no-record has nothing to compare the run with: %w", err)
	}
	return r, nil
}

// Begin starts the run unless it has begun, and makes the history if it is the first.
func (r *Recording) Begin(ctx context.Context) error {
	if r.history != nil {
		return nil
	}
	open := openOrCreate
	if r.options.NoRecord {
		open = Open
	}
	h, err := open(ctx, r.options.Dir)
	if err != nil {
		return err
	}
	last, unfinished, err := h.recent(ctx)
	if err != nil {
		return err
	}
	r.history, r.lastAtStart = h, cmp.Or(last, &Run{})
	r.run.Start = newStart(ctx, r.options)
	r.run.BeganAfter = r.lastAtStart.ID
	r.stateAtStart = make(chan *State, 1)
	go func() {
		state, damage, _ := h.load(ctx) // Finish meets any trouble again
		if damage != nil {
			state = nil
		}
		r.stateAtStart <- state
	}()

	if r.options.NoRecord { // it shows the number that it would have had
		newest := r.lastAtStart
		if len(unfinished) > 0 {
			newest = unfinished[0]
		}
		r.run.ID = newest.ID + 1
		return nil
	}
	r.run.ID, err = h.claimID()
	if err != nil {
		return err
	}
	return writeJSON(h.path(r.run.ID, startFile), r.run.Start)
}

// Finish compares the run with the history, stores it, and returns its report. rows are those of the
// CSV, and its leftovers; Finish may change them. advice is the command's own, by status.
// An interrupted run stays unfinished.
func (r *Recording) Finish(
	ctx context.Context, csv []byte, rows []pipeline.Row, advice map[string]console.Advice,
) (*Report, error) {
	h, run := r.history, &r.run
	if !r.options.NoRecord {
		if err := disk.WriteDurably(h.path(run.ID, resultsFile), csv); err != nil {
			return nil, err
		}
		unlock, err := h.lock()
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	now, err := r.catchUp(ctx)
	if err != nil {
		return nil, err
	}

	rows = oneRowEach(rows)
	run.describeRows(rows)
	run.Advice = advice
	run.Checksums = map[string]uint32{resultsFile: crc32.ChecksumIEEE(csv)}
	findings := h.findingsOf(ctx, run, rows, now)
	run.Counts = countKinds(findings)
	run.Verdict = verdictOn(run, findings)

	if !r.options.NoRecord {
		err = h.store(run, findings, now.state, now.damage == nil)
	}
	report := &Report{
		Run: run, Finished: run, Findings: findings,
		history: h, state: now.state, isTrial: r.options.NoRecord, rows: rows,
	}
	report.complete(ctx)
	return report, err
}

// A snapshot is a history as it stands when a run ends.
type snapshot struct {
	last       *Run // as from recent, but never nil
	unfinished []*Run
	state      *State
	damage     error // why the state may not be the newest
}

// catchUp allows for the runs and the acceptances that have ended since this run began.
func (r *Recording) catchUp(ctx context.Context) (snapshot, error) {
	last, unfinished, err := r.history.recent(ctx)
	now := snapshot{last: cmp.Or(last, &Run{}), unfinished: unfinished, state: <-r.stateAtStart}
	if err != nil {
		return now, err
	}
	if now.last.ID > r.run.ID && !r.options.NoRecord {
		if err := r.history.renumber(&r.run); err != nil {
			return now, err
		}
	}
	hasMovedOn := now.last.ID != r.lastAtStart.ID || now.last.acceptances != r.lastAtStart.acceptances
	if now.state == nil || hasMovedOn {
		now.state, now.damage, err = r.history.load(ctx)
	}
	return now, cmp.Or(err, ctx.Err())
}

// findingsOf takes the state one step on, and adds the findings about the history itself.
func (h *History) findingsOf(ctx context.Context, run *Run, rows []pipeline.Row, now snapshot) []Finding {
	var standing []Finding
	if now.last.ID > run.BeganAfter {
		run.OvertakenBy = now.last.ID
		standing = h.standingFindings(ctx, now.last)
	}
	findings := now.state.Step(run, rows, standing)
	if now.damage != nil {
		findings = append(findings, damageFinding(run.ID, now.damage))
	}
	unfinished := now.unfinished
	if now.last.leftState && !now.last.hasEnded() {
		unfinished = append(unfinished, now.last)
	}
	for _, other := range unfinished {
		if other.ID < run.ID {
			findings = append(findings, unfinishedFinding(other))
		}
	}
	return findings
}

// standingFindings returns the red findings of a run, which one that it overtook cannot clear.
func (h *History) standingFindings(ctx context.Context, run *Run) []Finding {
	findings, err := h.openFindings(ctx, run)
	if err != nil {
		return []Finding{{Kind: Damaged, Since: run.ID, Detail: err.Error(), Red: true}}
	}
	// Damage to the state is looked for anew by each run.
	return slices.DeleteFunc(findings, func(f Finding) bool { return !f.Red || f.Kind == Damaged && f.Since == run.ID })
}

// renumber moves a run behind those that overtook it, so that the newest state has the highest number.
func (h *History) renumber(run *Run) error {
	id, err := h.claimID()
	for _, name := range []string{startFile, resultsFile} {
		if err == nil {
			err = os.Rename(h.path(run.ID, name), h.path(id, name))
		}
	}
	if err == nil {
		err = os.Remove(h.path(run.ID, ""))
	}
	run.ID = id
	return err
}

// store writes the record last, since that makes the run a finished one.
func (h *History) store(run *Run, findings []Finding, state *State, isStateWhole bool) error {
	list, err := json.Marshal(findings)
	if err == nil {
		run.Checksums[findingsFile], err = writeCompressed(h.path(run.ID, findingsFile), bytes.NewReader(list))
	}
	if err == nil && isStateWhole {
		run.Checksums[stateFile(0)], err = writeState(h.path(run.ID, stateFile(0)), state)
	}
	if err != nil {
		return err
	}
	return writeJSON(h.path(run.ID, recordFile), run.Record)
}

// describeRows fills in what the rows say of the run.
func (r *Run) describeRows(rows []pipeline.Row) {
	files := make(map[string]bool, len(rows)) // each may have a row for several solvers
	r.Checked = r.isCheck()
	for i := range rows {
		r.Checked = r.Checked || compare.IsChecked(&rows[i]) || rows[i].Status.IsLeftover()
		if !rows[i].Status.IsLeftover() {
			files[rows[i].File] = true
		}
	}
	r.FileCount = len(files)
	if !r.isCountedHere() && !hasFlag(r.Flags, "--move", "--mod", "--exact") {
		certain, possible := results.RuleFlags(rows)
		r.Flags = append(r.Flags, append(certain, possible...)...)
		slices.Sort(r.Flags)
	}
}

// oneRowEach leaves each file one row, which is not good if it had two or lost its answer. It reuses rows.
func oneRowEach(rows []pipeline.Row) []pipeline.Row {
	kept, places := rows[:0], make(map[results.Key]int, len(rows))
	for i := range rows {
		key := results.KeyOf(&rows[i])
		place, repeated := places[key]
		if !repeated {
			place = len(kept)
			places[key] = len(kept)
			kept = append(kept, rows[i])
		}
		row := &kept[place]
		switch {
		case !row.Status.Good():
		case repeated:
			row.Fail(pipeline.Error, "the file has two rows")
		case results.IsRounded(row):
			row.Fail(pipeline.Error, results.RoundedMessage(row))
		}
	}
	return kept
}

// newStart finds out where and when a run takes place.
func newStart(ctx context.Context, o Options) Start {
	start := Start{
		format: format{formatVersion}, Time: cmp.Or(o.Time, time.Now()).Truncate(time.Second),
		Command: o.Command, Label: o.Label, Version: o.Version, Kernel: o.Kernel, MaxSlowdown: o.MaxSlowdown,
		CPU: cmp.Or(cpuModel(), runtime.GOARCH), Cores: runtime.NumCPU(), Flags: append([]string{}, o.Flags...),
	}
	// The name is a key in the stored state, so it must come back from JSON unchanged.
	start.Machine = cmp.Or(text.Printable(o.Machine), start.CPU+", "+text.Plural(start.Cores, "core"))
	start.Host, _ = os.Hostname()
	start.Code, start.GitError = findCode(ctx, o.Dir)
	return start
}
