package pipeline

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"time"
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

// A column says how one cell of a row is written. Package csvread reads it back.
type column struct {
	name string
	kind cellKind
	// write adds no quotes.
	write func(b []byte, r *Row) []byte
	// only, if set, says which CSVs have the column.
	only func(CSV) bool
}

type cellKind int

const (
	textCell   cellKind = iota // JSON gives a string, even for an answer, since that may pass 2⁵³
	numberCell                 // JSON gives null for an empty one
)

// Later releases may only append columns.
var columns = []column{
	textColumn("file", func(r *Row) string { return r.File }),
	textColumn("status", func(r *Row) string { return string(r.Status) }),
	textColumn("answer", func(r *Row) string { return r.Answer }),
	textColumn("expected", func(r *Row) string { return r.Expected }),
	timeColumn("solve_us", func(r *Row) time.Duration { return r.Solve }),
	timeColumn("read_us", func(r *Row) time.Duration { return r.Read }),
	textColumn("puzzle", func(r *Row) string { return r.Puzzle }),
	textColumn("move", func(r *Row) string { return r.Move }),
	wholeColumn("modulus", func(r *Row) uint64 { return r.Modulus }),
	wholeColumn("rows", func(r *Row) int { return r.Rows }),
	wholeColumn("cols", func(r *Row) int { return r.Cols }),
	wholeColumn("word_length", func(r *Row) int { return r.WordLength }),
	wholeColumn("stripes", func(r *Row) int { return r.Stripes }),
	textColumn("message", func(r *Row) string { return r.Message }),
	textColumn("solver", func(r *Row) string { return r.Solver }).onlyIf(hasSolver),
	timeColumn("cpu_us", func(r *Row) time.Duration { return r.CPU }).onlyIf(hasSolverOrCPU),
	wholeColumn("peak_kib", func(r *Row) int { return r.PeakKiB }).onlyIf(hasSolver),
	timeColumn("yardstick_us", func(r *Row) time.Duration { return r.Yardstick }).onlyIf(hasCPU),
	textColumn("digest", func(r *Row) string { return r.Digest }).onlyIf(hasDigest),
}

func hasSolver(c CSV) bool      { return c.Solver }
func hasCPU(c CSV) bool         { return c.CPU }
func hasSolverOrCPU(c CSV) bool { return c.Solver || c.CPU }
func hasDigest(c CSV) bool      { return c.Digest }

func (c column) onlyIf(only func(CSV) bool) column {
	c.only = only
	return c
}

func (c *column) isIn(csv CSV) bool { return c.only == nil || c.only(csv) }

func textColumn(name string, field func(*Row) string) column {
	write := func(b []byte, r *Row) []byte { return append(b, field(r)...) }
	return column{name: name, kind: textCell, write: write}
}

func wholeColumn[T int | uint64](name string, field func(*Row) T) column {
	write := func(b []byte, r *Row) []byte {
		if n := field(r); n != 0 {
			return strconv.AppendUint(b, uint64(n), 10)
		}
		return b
	}
	return column{name: name, kind: numberCell, write: write}
}

func timeColumn(name string, field func(*Row) time.Duration) column {
	write := func(b []byte, r *Row) []byte { return appendMicroseconds(b, field(r)) }
	return column{name: name, kind: numberCell, write: write}
}

// appendMicroseconds gives one decimal, and never rounds a time to 0.
func appendMicroseconds(b []byte, d time.Duration) []byte {
	if d == 0 {
		return b
	}
	tenths := max(1, (d.Nanoseconds()+50)/100)
	return append(strconv.AppendInt(b, tenths/10, 10), '.', byte('0'+tenths%10))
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
