package pipeline

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
)

// A CSV says which columns rows are written with. The zero value has those of batch run.
type CSV struct {
	// Solver adds the columns of somebody's solver: solver, cpu_us and peak_kib.
	Solver bool
	// CPU adds those of a pool that measures CPU time: cpu_us and yardstick_us.
	CPU bool
	// Digest adds the column digest.
	Digest bool
}

// Write writes the header and the rows. It stops at the first error.
func (c CSV) Write(w io.Writer, rows iter.Seq[Row]) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	_, _ = buffered.Write(c.AppendHeader(nil)) // a later call returns its error
	var row Row                                // one for all, or each would be put on the heap
	for row = range rows {
		if !row.Status.HasLine() {
			continue
		}
		if _, err := buffered.Write(c.AppendRow(buffered.AvailableBuffer(), &row)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// AppendHeader appends the line that names the columns.
func (c CSV) AppendHeader(b []byte) []byte {
	for i := range columns {
		if columns[i].isIn(c) {
			b = append(append(b, columns[i].name...), ',')
		}
	}
	return append(b[:len(b)-1], '\n')
}

// needsQuotes has the characters of RFC 4180, and the other separators that spreadsheets split at.
var needsQuotes = [256]bool{',': true, '"': true, '\r': true, '\n': true, ';': true, '\t': true}

func isSpecial(letter byte) bool { return needsQuotes[letter] }

// AppendRow appends a row's line. It does without encoding/csv, whose string for each cell
// would cost a tenth of a run over small files.
func (c CSV) AppendRow(b []byte, r *Row) []byte {
	for i := range columns {
		column, start := &columns[i], len(b)
		if !column.isIn(c) {
			continue
		}
		b = column.write(b, r)
		if column.kind != numberCell && slices.ContainsFunc(b[start:], isSpecial) {
			doubled := bytes.ReplaceAll(b[start:], []byte(`"`), []byte(`""`))
			b = append(append(append(b[:start], '"'), doubled...), '"')
		}
		b = append(b, ',')
	}
	return append(b[:len(b)-1], '\n')
}

// AppendJSON appends a row as a line of JSON, with the columns as its keys.
func (c CSV) AppendJSON(b []byte, r *Row) []byte {
	b = append(b, '{')
	for _, column := range columns {
		if !column.isIn(c) {
			continue
		}
		value := column.write(nil, r)
		if column.kind != numberCell {
			value, _ = json.Marshal(string(value)) // a string always marshals
		} else if value == nil {
			value = []byte("null")
		}
		b = fmt.Appendf(b, `"%s":%s,`, column.name, value)
	}
	return append(b[:len(b)-1], '}', '\n')
}
