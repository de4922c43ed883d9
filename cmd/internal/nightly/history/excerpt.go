package history

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Excerpt returns the rows that some files have in a run, which Runs has found whole. It parses
// little else, so that a few files can be followed through a year of large runs.
func (h *History) Excerpt(run *Run, files []string) ([]pipeline.Row, error) {
	table, err := os.ReadFile(h.path(run.ID, resultsFile))
	if err != nil {
		return nil, err
	}
	wanted, spellings := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		// Reading puts ./ before a name that looks like a formula.
		wanted[file], spellings[file], spellings[strings.TrimPrefix(file, "./")] = true, true, true
	}
	rows, err := results.Parse(withoutOthers(table, spellings))
	if err != nil { // only the other rows may show which mark starts the decimals
		rows, err = results.Parse(table)
	}
	return slices.DeleteFunc(rows, func(row pipeline.Row) bool { return !wanted[row.File] }), err
}

// fileFirst matches a header whose first column is the file, and captures the separator.
var fileFirst = regexp.MustCompile(`^\x{FEFF}?"?file"?([,;\t|])"?status\b`)

// withoutOthers drops the records of a CSV that are plainly about other files.
func withoutOthers(table []byte, names map[string]bool) (kept []byte) {
	header := fileFirst.FindSubmatch(table)
	if header == nil {
		return table
	}
	start, end, quotes := 0, 0, 0
	for line := range bytes.Lines(table) {
		end, quotes = end+len(line), quotes+bytes.Count(line, []byte{'"'})
		if quotes%2 == 1 { // the line break is inside a cell
			continue
		}
		if name, isPlain := firstCell(table[start:end], header[1]); start == 0 || !isPlain || names[string(name)] {
			kept = append(kept, table[start:end]...)
		}
		start = end
	}
	return kept
}

// firstCell reports false if only a parser can tell which files a record is about.
func firstCell(record, separator []byte) (name []byte, isPlain bool) {
	if cr := bytes.IndexByte(record, '\r'); cr >= 0 && cr < len(record)-len("\r\n") {
		return nil, false // a CR alone may end a row
	}
	if record[0] == '"' {
		name, rest, _ := bytes.Cut(record[1:], []byte{'"'})
		return name, bytes.HasPrefix(rest, separator) && utf8.Valid(name)
	}
	name, _, _ = bytes.Cut(record, separator)
	return name, utf8.Valid(name)
}
