package results

import (
	"cmp"
	"encoding/json"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
)

// Formats are the names that NewEncoder takes. The first is the default.
var Formats = []string{"csv", "jsonl", "plain", "table"}

// An Encoder appends the rows of one run to a buffer.
type Encoder interface {
	AppendHeader(b []byte) []byte
	AppendRow(b []byte, r *pipeline.Row) []byte
	AppendEnd(b []byte) []byte
}

// NewEncoder returns the encoder of a format, for rows that go to the screen.
func NewEncoder(format string, columns pipeline.CSV, screen console.Screen) Encoder {
	switch format {
	case "jsonl":
		return jsonEncoder{columns: columns}
	case "plain":
		return plainEncoder{}
	case "table":
		return newTableEncoder(screen)
	}
	return csvEncoder{columns}
}

// ColumnsFor returns the columns that the rows need.
func ColumnsFor(rows []pipeline.Row) (columns pipeline.CSV) {
	for i := range rows {
		columns.Solver = columns.Solver || rows[i].Solver != ""
		columns.CPU = columns.CPU || rows[i].Yardstick > 0 || rows[i].CPU > 0 && rows[i].Solver == ""
	}
	return columns
}

// CSV returns a whole CSV of the rows.
func CSV(rows []pipeline.Row) []byte {
	encoder := ColumnsFor(rows)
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

type csvEncoder struct{ pipeline.CSV }

func (csvEncoder) AppendEnd(b []byte) []byte { return b }

type jsonEncoder struct {
	onlyRows
	columns pipeline.CSV
}

func (e jsonEncoder) AppendRow(b []byte, r *pipeline.Row) []byte {
	b = append(b, '{')
	for name, cell := range e.columns.Cells(r) {
		value := []byte(cmp.Or(cell, "null"))
		if columnNamed(name).kind != numberCell {
			value, _ = json.Marshal(cell) // a string always marshals
		}
		b = append(append(append(b, `"`+name+`":`...), value...), ',')
	}
	return append(b[:len(b)-1], '}', '\n')
}

type plainEncoder struct{ onlyRows }

func (plainEncoder) AppendRow(b []byte, r *pipeline.Row) []byte {
	return append(append(b, cmp.Or(r.Answer, string(r.Status))...), '\n')
}
