package history

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Roster is equal for runs that have the same files, apart from those that failed or vanished in
// one of them. It is empty if only the run's rows can tell.
func (r *Run) Roster() string {
	overlapped, sawNoLoss := r.After != r.State.Sequence-1, r.FormatVersion == 1 && r.State.BaselineRun == 0
	if overlapped || sawNoLoss || r.Counts[New]+r.Counts[Damaged] > 0 {
		return ""
	}
	return r.State.Answers // each known file has a row or is vanished, and any other is new
}

// Excerpt returns the rows that some files have in a run, which Runs has found whole. It parses
// little else, so that a few files can be followed through a year of large runs.
func (h *History) Excerpt(run *Run, files []string) (rows []pipeline.Row, err error) {
	wanted, spellings := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		// Reading puts ./ before a name that looks like a formula.
		wanted[file], spellings[file], spellings[strings.TrimPrefix(file, "./")] = true, true, true
	}
	path := h.path(run.ID, resultsFile)
	table, err := readWithoutOthers(path, spellings)
	if err == nil {
		rows, err = pipeline.ParseCSV(table)
	}
	if err != nil { // it is laid out otherwise, or only the other rows show which mark starts the decimals
		rows, err = results.ReadFile(context.Background(), path)
	}
	return slices.DeleteFunc(rows, func(row pipeline.Row) bool { return !wanted[row.File] }), err
}

// fileFirst matches a header whose first column is the file, and captures the separator.
var fileFirst = regexp.MustCompile(`^\x{FEFF}?"?file"?([,;\t|])"?status\b`)

// readWithoutOthers reads a CSV but for the records that are plainly about other files. It returns
// nothing unless the CSV starts with a header that has the file first.
func readWithoutOthers(path string, names map[string]bool) (table []byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	records := bufio.NewScanner(file)
	records.Buffer(make([]byte, 64<<10), results.MaxFileSize)
	records.Split(splitRecords)
	records.Scan()
	table = slices.Clone(records.Bytes())
	header := fileFirst.FindSubmatch(table)
	if header == nil {
		return nil, records.Err()
	}
	for records.Scan() {
		if name, isPlain := firstCell(records.Bytes(), header[1][0]); !isPlain || names[string(name)] {
			table = append(table, records.Bytes()...)
		}
	}
	return table, records.Err()
}

// splitRecords splits after each line break that is not inside quotes.
func splitRecords(data []byte, atEOF bool) (end int, record []byte, err error) {
	quotes := 0
	for line := range bytes.Lines(data) {
		end, quotes = end+len(line), quotes+bytes.Count(line, []byte{'"'})
		if quotes%2 == 0 && line[len(line)-1] == '\n' || atEOF && end == len(data) {
			return end, data[:end], nil
		}
	}
	return 0, nil, nil
}

// firstCell reports false if only a parser can tell which files a record is about.
func firstCell(record []byte, separator byte) (name []byte, isPlain bool) {
	if cr := bytes.IndexByte(record, '\r'); cr >= 0 && cr < len(record)-len("\r\n") {
		return nil, false // a CR alone may end a row
	}
	if record[0] == '"' {
		name, rest, _ := bytes.Cut(record[1:], []byte{'"'})
		return name, bytes.HasPrefix(rest, []byte{separator}) && utf8.Valid(name)
	}
	name = record[:max(0, bytes.IndexByte(record, separator))]
	return name, utf8.Valid(name)
}
