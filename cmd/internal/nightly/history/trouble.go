package history

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// flakyRuns is for how many runs it counts that a file went from good to bad and back.
const flakyRuns = 20

// A Trouble is what is amiss with one file in a run, or was lately.
type Trouble struct {
	results.Key
	// Kind is Failed, Changed or Vanished, or empty if the file is good now.
	Kind   Kind
	Status pipeline.Status // of a failed row
	Detail string
	Since  int

	// These outlast a run in which the file is skipped or missing, so that such a run hides nothing.
	changedSince int // since when its answer has differed
	badSince     int // since when it has been bad, after having been good
	// flakes are the runs in which it went bad and from which it recovered.
	flakes []int
}

// nextTrouble follows a file into a run. known is its row in the baseline, or before there is a
// baseline its first good row. Either row may be nil. It reports false if there is nothing to keep.
func nextTrouble(before Trouble, id int, known, row *pipeline.Row, hasBaseline bool) (Trouble, bool) {
	now := Trouble{Key: before.Key, changedSince: before.changedSince, badSince: before.badSince, flakes: before.flakes}
	switch {
	case row == nil && known != nil && hasBaseline:
		now.Kind = Vanished
	case row == nil:
	case !row.Status.Good():
		now.Kind, now.Status, now.Detail = Failed, row.Status, results.Outcome(row)
	case known != nil && hasBaseline:
		now.Detail = describeChanges(known, row)
	}
	switch {
	case now.Kind == "" && now.Detail != "":
		now.Kind, now.changedSince = Changed, cmp.Or(before.changedSince, id)
		now.Since = now.changedSince
	case now.Kind == "" && row != nil: // it is good
		if now.badSince != 0 {
			now.flakes = append(slices.Clip(now.flakes), now.badSince)
		}
		now.changedSince, now.badSince = 0, 0
	case now.Kind != "" && now.Kind == before.Kind:
		now.Since = before.Since
	case now.Kind != "":
		now.Since = id
	}
	if isBad := now.Kind == Changed || now.Kind == Failed && now.Status != pipeline.Skipped; isBad && known != nil {
		now.badSince = cmp.Or(now.badSince, id)
	}
	// The good run before a flake must be among the last ones too.
	for len(now.flakes) > 0 && now.flakes[0]-1 <= id-flakyRuns {
		now.flakes = now.flakes[1:]
	}
	const longestDetail = 400 // an answer may have 50,000 digits
	now.Detail = text.Shorten(now.Detail, longestDetail)
	return now, now.Kind != "" || len(now.flakes) > 0
}

func describeChanges(known, row *pipeline.Row) string {
	var details []string
	for _, found := range compare.Between(known, row) {
		details = append(details, found.Detail())
	}
	return strings.Join(details, "; ")
}

// accepted returns what is left of a trouble once its run is the baseline.
func (t Trouble) accepted() Trouble { return Trouble{Key: t.Key, flakes: t.flakes} }

// findings returns what a report says of the file.
func (t *Trouble) findings() (findings []Finding) {
	if t.Kind != "" {
		findings = append(findings, Finding{Kind: t.Kind, File: t.File, Solver: t.Solver, Since: t.Since, Detail: t.Detail, Red: true})
	}
	if len(t.flakes) > 0 {
		detail := fmt.Sprintf("went bad in %s, and then was good again", nameRuns(t.flakes))
		findings = append(findings, Finding{Kind: Flaky, File: t.File, Solver: t.Solver, Since: t.flakes[0], Detail: detail})
	}
	return findings
}

// nameRuns reads as in: run 3, or: runs 3, 5 and 8.
func nameRuns(ids []int) string {
	last := strconv.Itoa(ids[len(ids)-1])
	if len(ids) == 1 {
		return "run " + last
	}
	return "runs " + joinNumbers(ids[:len(ids)-1], ", ") + " and " + last
}

func joinNumbers(numbers []int, separator string) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, separator)
}

var troubleColumns = []string{"file", "solver", "kind", "status", "detail", "since", "changed_since", "bad_since", "flakes"}

// encodeTroubles gives CSV, which a page of a year's runs reads several times as fast as JSON.
// Names are quoted as in Go, since encoding/csv would drop a CR.
func encodeTroubles(troubles []Trouble) []byte {
	var table bytes.Buffer
	writer := csv.NewWriter(&table)
	_ = writer.Write(troubleColumns) // a buffer takes everything
	for _, t := range troubles {
		_ = writer.Write([]string{
			strconv.Quote(t.File), strconv.Quote(t.Solver), string(t.Kind), string(t.Status), t.Detail,
			strconv.Itoa(t.Since), strconv.Itoa(t.changedSince), strconv.Itoa(t.badSince), joinNumbers(t.flakes, " "),
		})
	}
	writer.Flush()
	return table.Bytes()
}

// Troubles returns what was amiss with the files of a finished run when it ended.
func (h *History) Troubles(run *Run) (troubles []Trouble, err error) {
	table, err := readCompressed(h.path(run.ID, troublesFile))
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(table))
	reader.FieldsPerRecord, reader.ReuseRecord = len(troubleColumns), true
	troubles = make([]Trouble, 0, bytes.Count(table, []byte{'\n'}))
	_, err = reader.Read()
	for err == nil {
		var cells []string
		if cells, err = reader.Read(); err == nil {
			troubles = append(troubles, decodeTrouble(cells))
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, unreadable(h.path(run.ID, troublesFile), err)
	}
	return troubles, nil
}

// decodeTrouble checks nothing: the checksum shows that these are the cells that were written.
func decodeTrouble(cells []string) Trouble {
	t := Trouble{Kind: Kind(cells[2]), Status: pipeline.Status(cells[3]), Detail: cells[4]}
	t.File, _ = strconv.Unquote(cells[0])
	t.Solver, _ = strconv.Unquote(cells[1])
	t.Since, _ = strconv.Atoi(cells[5])
	t.changedSince, _ = strconv.Atoi(cells[6])
	t.badSince, _ = strconv.Atoi(cells[7])
	for word := range strings.FieldsSeq(cells[8]) {
		id, _ := strconv.Atoi(word)
		t.flakes = append(t.flakes, id)
	}
	return t
}
