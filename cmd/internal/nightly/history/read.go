package history

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/csvread"
	"github.com/batch/batch/pipeline/disk"
)

// read fails only for a newer format or an interrupt. Other trouble is the run's Damage.
func (h *History) read(ctx context.Context, id int) (*Run, error) {
	run := &Run{ID: id}
	err := readJSON(ctx, h.path(id, recordFile), &run.Record)
	if err == nil && run.FormatVersion < formatVersion {
		err = h.importRecord(ctx, run)
	}
	if err == nil && !run.isWhole() {
		err = unreadable(h.path(id, recordFile), errors.New("it is not a whole record"))
	}
	var otherErr error
	if err != nil {
		run.Record = Record{Verdict: NeverEnded}
		otherErr = readJSON(ctx, h.path(id, startFile), &run.Start)
		_, noState := os.Stat(h.path(id, stateFile(0)))
		run.leftState = noState == nil
	}
	for err == nil && otherErr == nil {
		a := new(Acceptance)
		otherErr = readJSON(ctx, h.path(id, acceptanceFile(run.acceptances+1)), a)
		if otherErr == nil {
			run.Acceptance, run.acceptances = a, run.acceptances+1
		}
	}
	for _, err := range []error{err, otherErr} {
		if errors.Is(err, errNewerFormat) {
			return nil, fmt.Errorf("cannot open the history %s: in run %d, %w", h.Dir, id, err)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			run.noteDamage(err)
		}
	}
	return run, ctx.Err()
}

// Runs reads every run, oldest first, and checks each one's files against their checksums.
func (h *History) Runs(ctx context.Context) ([]*Run, error) {
	ids, err := h.ids()
	if err != nil {
		return nil, err
	}
	runs, errs := make([]*Run, len(ids)), make([]error, len(ids))
	new(disk.Gauge).Each(ctx, len(ids), func(i int) { runs[i], errs[i] = h.readVerified(ctx, ids[i]) })
	if err := cmp.Or(append(errs, ctx.Err())...); err != nil {
		return nil, err
	}
	return runs, nil
}

func (h *History) readVerified(ctx context.Context, id int) (*Run, error) {
	run, err := h.read(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(run.Checksums)) {
		run.noteDamage(verify(h.path(id, name), run.Checksums[name]))
	}
	run.VerdictNow = run.Verdict
	if run.Acceptance != nil {
		findings, err := h.openFindings(ctx, run)
		if err == nil { // otherwise the run is damaged
			run.VerdictNow = verdictOn(run, findings)
		}
	}
	return run, nil
}

// recent returns the last run that ended or left a state, which is nil if none did, and the unfinished
// runs after it, newest first.
func (h *History) recent(ctx context.Context) (last *Run, unfinished []*Run, err error) {
	ids, err := h.ids()
	for _, id := range slices.Backward(ids) {
		run, err := h.read(ctx, id)
		if err != nil || run.hasEnded() || run.leftState {
			return run, unfinished, err
		}
		unfinished = append(unfinished, run)
	}
	return nil, unfinished, err
}

// Findings returns those that a finished run had when it ended.
func (h *History) Findings(ctx context.Context, run *Run) (findings []Finding, err error) {
	if run.FormatVersion < formatVersion {
		return h.importFindings(ctx, run)
	}
	data, err := readCompressed(ctx, h.path(run.ID, findingsFile))
	if err == nil {
		err = unreadable(h.path(run.ID, findingsFile), json.Unmarshal(data, &findings))
	}
	return findings, err
}

// openFindings returns the findings of a run that no acceptance has ended.
func (h *History) openFindings(ctx context.Context, run *Run) ([]Finding, error) {
	findings, err := h.Findings(ctx, run)
	return slices.DeleteFunc(findings, func(f Finding) bool { return run.Acceptance.covers(f.Kind) }), err
}

// Rows returns a finished run's results.
func (h *History) Rows(ctx context.Context, run *Run) ([]pipeline.Row, error) {
	if err := verify(h.path(run.ID, resultsFile), run.Checksums[resultsFile]); err != nil {
		return nil, fmt.Errorf("run %d is damaged: %w", run.ID, err)
	}
	return results.ReadFile(ctx, h.path(run.ID, resultsFile))
}

// Excerpt returns at least the rows that some files, given by their keys, have in a run. Of a CSV as
// batch writes it, it parses little else, so that a page can follow files through a year of large runs.
func (h *History) Excerpt(run *Run, files map[string]bool) ([]pipeline.Row, error) {
	table, err := os.ReadFile(h.path(run.ID, resultsFile))
	if err != nil {
		return nil, err
	}
	hasLoneCR := bytes.Count(table, []byte("\r")) > bytes.Count(table, []byte("\r\n"))
	mayRepeatHeader := bytes.Count(table, []byte("status,")) > 1 // after which the columns may differ
	if !bytes.HasPrefix(table, []byte("file,status,")) || hasLoneCR || mayRepeatHeader {
		return csvread.Parse(table)
	}
	var kept []byte
	quotes := 0
	for line := range bytes.Lines(table) {
		name, _, _ := bytes.Cut(line, []byte(","))
		startsRow := quotes%2 == 0
		quotes += bytes.Count(line, []byte(`"`))
		isPlain := startsRow && quotes%2 == 0 && line[0] != '"' // a whole row, whose name needs no parser
		if kept == nil || !isPlain || files[filetree.Key(filetree.ReportName(string(name)))] {
			kept = append(kept, line...)
		}
	}
	return csvread.Parse(kept)
}

// LastRows returns the results of the last finished run, and a row more for each failure that it
// could not clear, as when it compared the file with nothing.
func (h *History) LastRows(ctx context.Context) ([]pipeline.Row, error) {
	last, _, err := h.recent(ctx)
	switch {
	case err != nil:
		return nil, err
	case last == nil:
		return nil, fmt.Errorf("no run in %s has finished", h.Dir)
	case last.Damage != "":
		return nil, fmt.Errorf("run %d is damaged: %s", last.ID, last.Damage)
	case !last.IsFinished():
		return nil, fmt.Errorf("run %d has no %s; run the whole job again", last.ID, recordFile)
	default:
		rows, rowsErr := h.Rows(ctx, last)
		findings, err := h.Findings(ctx, last)
		for _, f := range findings {
			if f.Kind == Failed && !f.Status.IsLeftover() {
				rows = append(rows, pipeline.Row{File: f.File, Solver: f.Solver, Status: f.Status})
			}
		}
		return rows, cmp.Or(rowsErr, err)
	}
}

// load returns the newest state that can be read. damage says why a newer one cannot. Runs store no
// state while there is damage, so it lasts until the file is restored or a run is accepted.
func (h *History) load(ctx context.Context) (state *State, damage, err error) {
	ids, err := h.ids()
	if err != nil {
		return nil, nil, err
	}
	deleted := 0 // the newest run that a later one built on, and that is gone
	for _, id := range slices.Backward(ids) {
		run, err := h.read(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		if deleted > id {
			damage = cmp.Or(damage, deletedState(deleted))
		}
		if run.hasOldState() {
			state, lost := h.importState(ctx, run)
			return state, cmp.Or(damage, lost), ctx.Err()
		}
		if _, isKept := slices.BinarySearch(ids, run.BeganAfter); !isKept {
			deleted = max(deleted, run.BeganAfter)
		}
		if !run.lists(stateFile(0)) && !run.leftState && run.Acceptance == nil && run.Damage == "" {
			continue
		}
		state, lost := readState(ctx, h.path(id, stateFile(run.acceptances)), id)
		if lost == nil {
			return state, damage, nil
		}
		damage = cmp.Or(damage, lost)
		if !run.IsFinished() && run.Damage != "" {
			damage = errors.New(run.Damage)
		}
	}
	state, lost := h.importState(ctx, nil)
	if deleted != 0 {
		lost = deletedState(deleted)
	}
	return state, cmp.Or(damage, lost), ctx.Err()
}

func deletedState(id int) error {
	return fmt.Errorf("run %d has been deleted, and no later one holds a state", id)
}
