package history

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/csvread"
)

// Formats 1 and 2 spread a state over a run's record, its tables of troubles and of file levels, and a
// folder of baselines that all runs share. Those files stay as they are, and only this file knows them.
const oldTroubles, oldFileLevels, oldBaselines = "troubles.csv.gz", "levels.csv.gz", "baselines"

// An oldRecord is what a record or an acceptance of those formats has beyond today's.
type oldRecord struct {
	ResultsChecksum  uint32    `json:"results_crc32"`
	TroublesChecksum uint32    `json:"troubles_crc32"`
	Findings         []Finding `json:"findings"` // about the whole run
	State            struct {
		Sequence    int                 `json:"sequence"` // counts the states, in the order of their making
		BaselineRun int                 `json:"baseline_run"`
		Answers     string              `json:"answers"`
		Wall        map[string]oldLevel `json:"levels"`
		CPU         map[string]oldLevel `json:"cpu_levels"`
	} `json:"state"`
}

type oldLevel struct {
	Run         int           `json:"run"`
	Flags       []string      `json:"flags"`
	Yardstick   time.Duration `json:"yardstick_ns"`
	Total       oldSeries     `json:"total"`
	Typical     oldSeries     `json:"typical"`
	SlowerSince int           `json:"slower_since"`
	Times       string        `json:"times"`
	FileLevels  int           `json:"file_levels"` // the run that has them
	SlowFiles   int           `json:"slow_files"`
}

type oldSeries struct {
	First       []float64       `json:"first"`
	Last        float64         `json:"last"`
	Steps       []float64       `json:"steps"`
	Recent      map[int]float64 `json:"recent"`
	SlowerSince int             `json:"slower_since"`
	Drift       bool            `json:"drift"`
}

func (old oldLevel) level() level {
	l := level{
		Run: old.Run, Flags: old.Flags, Yardstick: old.Yardstick,
		Total: series(old.Total), Typical: series(old.Typical), SlowerSince: old.SlowerSince,
	}
	if l.Total.SlowerSince == 0 && l.Typical.SlowerSince == 0 { // format 1 kept it only for both together
		l.keepSlower(l.SlowerSince)
	}
	return l
}

func (r *Run) hasOldState() bool {
	if r.Acceptance != nil {
		return r.Acceptance.FormatVersion < formatVersion
	}
	return r.IsFinished() && r.FormatVersion < formatVersion
}

func (h *History) importRecord(ctx context.Context, run *Run) error {
	var old oldRecord
	err := readJSON(ctx, h.path(run.ID, recordFile), &old)
	run.Checksums = map[string]uint32{resultsFile: old.ResultsChecksum, oldTroubles: old.TroublesChecksum}
	run.Checked = run.Checked || run.FormatVersion == 1 && run.Command != "run"
	t := run.Timing
	if t != nil && t.Enforced {
		run.MaxSlowdown = &t.Limit
	}
	if t != nil && run.FormatVersion == 1 {
		t.Clock, t.Pace = compare.Wall, 1
		for _, m := range []*Measure{&t.Total, &t.Typical} {
			m.Deviation = rounded(math.Log(m.Noise) / oneRunDeviations)
			if m.Ratio > 1+t.Limit/100 {
				m.SlowerSince = t.SlowerSince
			}
		}
	}
	return err
}

// An oldLine is a line of an old table, by the names of its columns.
type oldLine map[string]string

func (l oldLine) number(column string) int {
	n, _ := strconv.Atoi(l[column]) // an empty cell is 0
	return n
}

func (l oldLine) numbers(column string) (numbers []int) {
	for word := range strings.FieldsSeq(l[column]) {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	return numbers
}

// file returns one with the line's name and solver, which are quoted as in Go.
func (l oldLine) file() *file {
	name, _ := strconv.Unquote(l["file"])
	solver, _ := strconv.Unquote(l["solver"])
	return &file{Name: name, Solver: solver}
}

func readOldTable(ctx context.Context, path string) (lines []oldLine, err error) {
	table, err := readCompressed(ctx, path)
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(bytes.NewReader(table)).ReadAll()
	for i := 1; i < len(records); i++ {
		line := oldLine{}
		for column, cell := range records[i] {
			if cell != "" {
				line[records[0][column]] = cell
			}
		}
		lines = append(lines, line)
	}
	return lines, unreadable(path, err)
}

func (h *History) readOldBaseline(ctx context.Context, name string) ([]pipeline.Row, error) {
	if name == "" {
		return nil, nil
	}
	table, err := readCompressed(ctx, filepath.Join(h.Dir, oldBaselines, filepath.Base(name)))
	if err != nil {
		return nil, err
	}
	return csvread.Parse(table)
}

func (h *History) importFindings(ctx context.Context, run *Run) ([]Finding, error) {
	var old oldRecord
	recordErr := readJSON(ctx, h.path(run.ID, recordFile), &old)
	troubles, err := readOldTable(ctx, h.path(run.ID, oldTroubles))
	st := step{findings: old.Findings}
	for _, t := range troubles {
		f := t.file()
		if t["kind"] != "" {
			st.report(f, t.spell(run).finding())
		}
		if since := t.number("slower_since"); since != 0 {
			slow := compare.Timed{Old: time.Duration(t.number("level_ns")), New: time.Duration(t.number("time_ns"))}
			isRed := run.MaxSlowdown != nil
			st.report(f, Finding{Kind: Slower, Since: since, Detail: slow.Detail(), Red: isRed, Level: slow.Old})
		}
		if flakes := t.numbers("flakes"); flakes != nil {
			st.report(f, Finding{Kind: Flaky, Since: flakes[0], Detail: describeFlakes(flakes)})
		}
		if kind := FindingKind(t["notice"]); kind != "" {
			st.report(f, Finding{Kind: kind, Since: t.number("notice_since"), Detail: t["notice_detail"]})
		}
	}
	return st.findings, cmp.Or(recordErr, err)
}

func (l oldLine) spell(run *Run) *spell {
	return &spell{
		Since: l.number("since"), LastRun: cmp.Or(l.number("last_bad"), run.ID),
		Code: Code{Commit: cmp.Or(l["last_commit"], run.Commit)},
		Kind: FindingKind(l["kind"]), Status: pipeline.Status(l["status"]), Detail: l["detail"],
	}
}

// importState returns as much as can be read of the state after an old run, which is nil if none is left.
func (h *History) importState(ctx context.Context, newest *Run) (s *State, damage error) {
	run, old := h.newestOldState(ctx, newest)
	s = &State{LastRun: run.ID, BaselineRun: old.State.BaselineRun}
	// The known files outlasted the runs in which they joined. The folder is in order of age.
	stored, _ := os.ReadDir(filepath.Join(h.Dir, oldBaselines))
	for _, entry := range stored {
		id := 0
		_, err := fmt.Sscanf(entry.Name(), "answers-%d", &id)
		if err == nil && (newest == nil || id > newest.ID) {
			old.State.Answers, s.BaselineRun = entry.Name(), cmp.Or(s.BaselineRun, id)
		}
	}
	rows, damage := h.readOldBaseline(ctx, old.State.Answers)
	byKey := map[results.Key]*file{}
	for i := range rows {
		f := &file{Name: rows[i].File, Solver: rows[i].Solver}
		f.adopt(&rows[i])
		f.on(s.indexOfMachine(run.Machine)).WasGood = f.Answer != ""
		byKey[f.key()] = f
		s.Files = append(s.Files, f)
	}
	if newest == nil {
		return s, damage
	}
	troubles, err := readOldTable(ctx, h.path(run.ID, oldTroubles))
	s.importTroubles(run, troubles, byKey)
	for _, clock := range []compare.Clock{compare.Wall, compare.CPU} {
		levels := map[compare.Clock]map[string]oldLevel{compare.Wall: old.State.Wall, compare.CPU: old.State.CPU}[clock]
		for _, name := range slices.Sorted(maps.Keys(levels)) {
			err = cmp.Or(err, h.importLevel(ctx, s, s.indexOfMachine(name), clock, levels[name], byKey))
		}
	}
	return s, cmp.Or(damage, err)
}

// newestOldState looks among the last runs, since those that overlapped did not end in the order of their numbers.
func (h *History) newestOldState(ctx context.Context, last *Run) (newest *Run, record oldRecord) {
	const mostOverlapping = 20
	newest = cmp.Or(last, &Run{})
	for id := newest.ID; last != nil && id > max(0, last.ID-mostOverlapping); id-- {
		run, err := h.read(ctx, id)
		if err != nil || !run.hasOldState() {
			continue
		}
		name, old := recordFile, oldRecord{}
		if run.Acceptance != nil {
			name = acceptanceFile(run.acceptances)
		}
		if readJSON(ctx, h.path(id, name), &old) == nil && old.State.Sequence > record.State.Sequence {
			newest, record = run, old
		}
	}
	return newest, record
}

func (s *State) importTroubles(run *Run, troubles []oldLine, known map[results.Key]*file) {
	for _, t := range troubles {
		f, last := cmp.Or(known[t.file().key()], t.file()), t.spell(run)
		f.Flakes = t.numbers("flakes")
		if last.Kind == "" || run.Acceptance.covers(last.Kind) {
			continue
		}
		if known[f.key()] == nil {
			f.NewSince, f.IsLeftover = cmp.Or(t.number("notice_since"), last.Since), last.Status.IsLeftover()
			s.Others = append(s.Others, f)
		}
		f.FailedCheck = pipeline.Status(t["failed_check"])
		if last.Status == pipeline.Wrong || last.Status == pipeline.Missing { // format 1 lacks that column
			f.FailedCheck = last.Status
		}
		// A run without a row for the file kept the start of an earlier spell.
		badSince := cmp.Or(t.number("bad_since"), t.number("fault_since"))
		switch {
		case last.Kind == Vanished:
			f.VanishedSince, last.Kind = last.Since, Failed
		case last.Status == pipeline.Skipped:
			f.SkippedSince = last.Since
		default:
			badSince = cmp.Or(badSince, last.Since)
		}
		if badSince != 0 {
			last.Since, last.Status = badSince, cmp.Or(f.FailedCheck, last.Status)
			f.on(s.indexOfMachine(run.Machine)).Spell = last
		}
	}
	if !slices.ContainsFunc(s.Files, func(f *file) bool { return f.VanishedSince != 0 }) {
		s.admitNewFiles() // format 1 did not count a file that had only failed as known
	}
}

func (h *History) importLevel(
	ctx context.Context, s *State, machine int, clock compare.Clock, old oldLevel, known map[results.Key]*file,
) error {
	m := s.Machines[machine]
	*m.level(clock) = old.level()
	if old.Run != 0 {
		m.SlowerSince = old.SlowerSince
	}
	references, err := h.readOldBaseline(ctx, old.Times)
	results.NameSolver(references, s.baselines())
	for i := range references {
		if f := known[results.KeyOf(&references[i])]; f != nil && compare.SameWork(new(f.baseline()), &references[i]) {
			f.on(machine).WasGood, f.on(machine).time(clock).Reference = true, ticksOf(clock.Of(&references[i]))
		}
	}
	if old.FileLevels == 0 {
		return err
	}
	lines, lost := readOldTable(ctx, h.path(old.FileLevels, oldFileLevels))
	if errors.Is(lost, fs.ErrNotExist) && old.SlowFiles == 0 { // they start again from the references
		return err
	}
	for _, line := range lines { // logarithms are in thousandths
		own := cmp.Or(known[line.file().key()], &file{}).on(machine).time(clock)
		own.Last, own.Rose, own.Streak = float64(line.number("last"))/1000, line.number("rose"), line.number("streak")
		for _, value := range line.numbers("first") {
			own.First = append(own.First, float64(value)/1000)
		}
		if own.isSlower() {
			m.SlowerSince = cmp.Or(m.SlowerSince, own.Rose)
		}
	}
	return cmp.Or(err, lost)
}
