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

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/disk"
)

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
	Verdict   Verdict `json:"verdict"`
	FileCount int     `json:"files"`
	// Counts has the number of findings of each kind that the run had when it ended.
	Counts map[Kind]int `json:"counts,omitempty"`
	Timing *Timing      `json:"timing,omitempty"`
}

// A Record is a finished run.
type Record struct {
	Summary
	// Checked says that its rows were compared with expected answers.
	Checked bool `json:"checked"`
	// OvertakenBy is the last run that finished after this one began, if any did.
	OvertakenBy int `json:"overtaken_by,omitempty"`
	// Advice has what the run's command would do about the failures of some statuses.
	Advice map[string]console.Advice `json:"advice,omitempty"`
	// Checksums has the CRC-32 of the files that were written with it.
	Checksums map[string]uint32 `json:"crc32"`
}

// A Run is what a run's folder holds.
type Run struct {
	ID int
	Record
	Acceptance  *Acceptance // the last of them
	acceptances int
	// Damage says which of its files cannot be trusted, if any.
	Damage string
	// leftState says that it has no record but a state, as after a kill between the two or a lost record.
	leftState bool
}

// isWhole reports whether a record has a verdict, and lists all the files of its run.
func (r *Record) isWhole() bool {
	hasVerdict := r.Verdict == Green || r.Verdict == Red
	if r.FormatVersion < formatVersion {
		return hasVerdict
	}
	// A run stores no state while an earlier one is damaged.
	return hasVerdict && r.lists(resultsFile) && r.lists(findingsFile) && (r.lists(stateFile(0)) || r.Counts[Damaged] > 0)
}

func (r *Record) lists(file string) bool {
	_, isListed := r.Checksums[file]
	return isListed
}

// IsFinished reports whether the run has a record that can be read.
func (r *Run) IsFinished() bool { return r.Verdict != NeverEnded }

// hasEnded is also true of a run whose record is damaged.
func (r *Run) hasEnded() bool { return r.IsFinished() || r.Damage != "" }

// looksForOrphans is false for a run that came from a CSV, which has no rows for them.
func (r *Run) looksForOrphans() bool { return r.Checked && r.Command != "add" }

// VerdictNow returns the run's verdict after its acceptances.
func (r *Run) VerdictNow() Verdict {
	isRed := func(kind Kind) bool {
		return r.Counts[kind] > 0 && !r.Acceptance.covers(kind) && (kind != Slower || r.MaxSlowdown != nil)
	}
	if r.Acceptance == nil || slices.ContainsFunc([]Kind{Failed, Changed, Vanished, Slower, Damaged}, isRed) {
		return r.Verdict
	}
	return Green
}

func (r *Run) noteDamage(err error) {
	if err != nil {
		r.Damage = cmp.Or(r.Damage, err.Error())
	}
}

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
		run.Record = Record{Summary: Summary{Verdict: NeverEnded}}
		otherErr = readJSON(ctx, h.path(id, startFile), &run.Start)
		_, noState := os.Stat(h.path(id, stateFile(0)))
		run.leftState = noState == nil
	}
	for err == nil && otherErr == nil {
		a := new(Acceptance)
		if otherErr = readJSON(ctx, h.path(id, acceptanceFile(run.acceptances+1)), a); otherErr == nil {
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
	return run, nil
}

// recent returns the last run that ended or left a state, which is nil if none did, and the unfinished
// runs after it.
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
		return pipeline.ParseCSV(table)
	}
	var kept []byte
	quotes := 0
	for line := range bytes.Lines(table) {
		name, _, _ := bytes.Cut(line, []byte(","))
		startsRow := quotes%2 == 0
		quotes += bytes.Count(line, []byte(`"`))
		isPlain := startsRow && quotes%2 == 0 && line[0] != '"' // a whole row, whose name needs no parser
		if kept == nil || !isPlain || files[corpus.Key(corpus.ReportName(string(name)))] {
			kept = append(kept, line...)
		}
	}
	return pipeline.ParseCSV(kept)
}

// LastRows returns the results of the last finished run, and a row more for each failure that it
// could not clear, as when it compared the file with nothing.
func (h *History) LastRows(ctx context.Context) ([]pipeline.Row, error) {
	switch last, _, err := h.recent(ctx); {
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
