package results

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/batch/batch/cmd/internal/console"
)

// Formats are the names that NewEncoder takes. The first is the default.
var Formats = []string{"csv", "jsonl", "plain", "table"}

// An Encoder appends the rows of one run to a buffer.
type Encoder interface {
	AppendHeader(b []byte) []byte
	AppendRow(b []byte, r *Row) []byte
	AppendEnd(b []byte) []byte
}

// NewEncoder returns the encoder of a format, for rows that go to the screen.
func NewEncoder(format string, columns Columns, screen console.Screen) Encoder {
	switch format {
	case "jsonl":
		return jsonEncoder{columns: columns}
	case "plain":
		return plainEncoder{}
	case "table":
		return newTableEncoder(screen)
	}
	return csvEncoder{columns: columns}
}

// CSV returns a whole CSV of the rows.
func CSV(rows []Row) []byte {
	encoder := csvEncoder{columns: ColumnsFor(rows)}
	table := encoder.AppendHeader(nil)
	for i := range rows {
		if rows[i].Status != Orphan {
			table = encoder.AppendRow(table, &rows[i])
		}
	}
	return table
}

// onlyRows is for a format that has nothing before or after its rows.
type onlyRows struct{}

func (onlyRows) AppendHeader(b []byte) []byte { return b }
func (onlyRows) AppendEnd(b []byte) []byte    { return b }

// A csvEncoder does without encoding/csv, whose string for each cell would cost a tenth of a
// run over small files.
type csvEncoder struct {
	onlyRows
	columns Columns
}

func (e csvEncoder) AppendHeader(b []byte) []byte {
	for _, c := range e.columns {
		b = append(append(b, c.name...), ',')
	}
	return append(b[:len(b)-1], '\n')
}

// needsQuotes has the characters of RFC 4180, and the other separators that spreadsheets split at.
var needsQuotes = [256]bool{',': true, '"': true, '\r': true, '\n': true, ';': true, '\t': true}

func (e csvEncoder) AppendRow(b []byte, r *Row) []byte {
	for i := range e.columns {
		start := len(b)
		b = e.columns[i].write(b, r)
		if e.columns[i].kind == textCell && slices.ContainsFunc(b[start:], func(c byte) bool { return needsQuotes[c] }) {
			doubled := bytes.ReplaceAll(b[start:], []byte(`"`), []byte(`""`))
			b = append(append(append(b[:start], '"'), doubled...), '"')
		}
		b = append(b, ',')
	}
	return append(b[:len(b)-1], '\n')
}

type jsonEncoder struct {
	onlyRows
	columns Columns
}

func (e jsonEncoder) AppendRow(b []byte, r *Row) []byte {
	b = append(b, '{')
	for _, c := range e.columns {
		value := c.write(nil, r)
		if c.kind != numberCell {
			value, _ = json.Marshal(string(value)) // a string always marshals
		} else if len(value) == 0 {
			value = []byte("null")
		}
		b = append(append(append(b, `"`+c.name+`":`...), value...), ',')
	}
	return append(b[:len(b)-1], '}', '\n')
}

type plainEncoder struct{ onlyRows }

func (plainEncoder) AppendRow(b []byte, r *Row) []byte {
	return append(append(b, cmp.Or(r.Answer, string(r.Status))...), '\n')
}
