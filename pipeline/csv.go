package pipeline

import (
	"bytes"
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
}

type column struct {
	name string
	// appendCell adds no quotes.
	appendCell func(b []byte, r *Row) []byte
}

// Later releases may only append columns.
var (
	ownColumns = []column{
		{"file", func(b []byte, r *Row) []byte { return append(b, r.File...) }},
		{"status", func(b []byte, r *Row) []byte { return append(b, r.Status...) }},
		{"answer", func(b []byte, r *Row) []byte { return append(b, r.Answer...) }},
		{"expected", func(b []byte, r *Row) []byte { return append(b, r.Expected...) }},
		{"solve_us", func(b []byte, r *Row) []byte { return appendMicroseconds(b, r.Solve) }},
		{"read_us", func(b []byte, r *Row) []byte { return appendMicroseconds(b, r.Read) }},
		{"puzzle", func(b []byte, r *Row) []byte { return append(b, r.Puzzle...) }},
		{"move", func(b []byte, r *Row) []byte { return append(b, r.Move...) }},
		{"modulus", func(b []byte, r *Row) []byte { return appendWhole(b, r.Modulus) }},
		{"rows", func(b []byte, r *Row) []byte { return appendWhole(b, r.Rows) }},
		{"cols", func(b []byte, r *Row) []byte { return appendWhole(b, r.Cols) }},
		{"word_length", func(b []byte, r *Row) []byte { return appendWhole(b, r.WordLength) }},
		{"stripes", func(b []byte, r *Row) []byte { return appendWhole(b, r.Stripes) }},
		{"message", func(b []byte, r *Row) []byte { return append(b, r.Message...) }},
	}
	cpuColumn       = column{"cpu_us", func(b []byte, r *Row) []byte { return appendMicroseconds(b, r.CPU) }}
	yardstickColumn = column{"yardstick_us", func(b []byte, r *Row) []byte { return appendMicroseconds(b, r.Yardstick) }}
	timedColumns    = slices.Concat(ownColumns, []column{cpuColumn, yardstickColumn})
	solverColumns   = slices.Concat(ownColumns, []column{
		{"solver", func(b []byte, r *Row) []byte { return append(b, r.Solver...) }},
		cpuColumn,
		{"peak_kib", func(b []byte, r *Row) []byte { return appendWhole(b, r.PeakKiB) }},
	})
	timedSolverColumns = slices.Concat(solverColumns, []column{yardstickColumn})
)

func (c CSV) columns() []column {
	switch {
	case c.Solver && c.CPU:
		return timedSolverColumns
	case c.Solver:
		return solverColumns
	case c.CPU:
		return timedColumns
	}
	return ownColumns
}

// Write writes the header and the rows. It stops at the first error.
func (c CSV) Write(w io.Writer, rows iter.Seq[Row]) error {
	line := c.AppendHeader(nil)
	if _, err := w.Write(line); err != nil {
		return err
	}
	for row := range rows {
		line = c.AppendRow(line[:0], &row)
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// AppendHeader appends the line that names the columns.
func (c CSV) AppendHeader(b []byte) []byte {
	for _, column := range c.columns() {
		b = append(append(b, column.name...), ',')
	}
	return append(b[:len(b)-1], '\n')
}

// needsQuotes has the characters of RFC 4180, and the other separators that spreadsheets split at.
var needsQuotes = [256]bool{',': true, '"': true, '\r': true, '\n': true, ';': true, '\t': true}

// AppendRow appends a row's line. It does without encoding/csv, whose string for each cell
// would cost a tenth of a run over small files.
func (c CSV) AppendRow(b []byte, r *Row) []byte {
	for _, column := range c.columns() {
		start := len(b)
		b = column.appendCell(b, r)
		if slices.ContainsFunc(b[start:], func(letter byte) bool { return needsQuotes[letter] }) {
			doubled := bytes.ReplaceAll(b[start:], []byte(`"`), []byte(`""`))
			b = append(append(append(b[:start], '"'), doubled...), '"')
		}
		b = append(b, ',')
	}
	return append(b[:len(b)-1], '\n')
}

// Cells yields the name of each column with a row's cell in it, for other formats.
func (c CSV) Cells(r *Row) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, column := range c.columns() {
			if !yield(column.name, string(column.appendCell(nil, r))) {
				return
			}
		}
	}
}

func appendWhole[T int | uint64](b []byte, n T) []byte {
	if n == 0 {
		return b
	}
	return strconv.AppendUint(b, uint64(n), 10)
}

// appendMicroseconds gives one decimal, and never rounds a time to 0.
func appendMicroseconds(b []byte, d time.Duration) []byte {
	if d == 0 {
		return b
	}
	tenths := max(1, (d.Nanoseconds()+50)/100)
	return append(strconv.AppendInt(b, tenths/10, 10), '.', byte('0'+tenths%10))
}
