package results

import (
	"cmp"

	"github.com/batch/batch/pipeline"
)

// Formats are the values of --format. The first is the default.
var Formats = []string{"csv", "jsonl", "plain", "table"}

// ColumnsFor returns the columns that the rows need.
func ColumnsFor(rows []pipeline.Row) (columns pipeline.CSV) {
	for i := range rows {
		columns.Solver = columns.Solver || rows[i].Solver != ""
		columns.Digest = columns.Digest || rows[i].Digest != ""
		columns.CPU = columns.CPU || rows[i].Yardstick > 0 || rows[i].CPU > 0 && rows[i].Solver == ""
	}
	return columns
}

// EncodeCSV returns a whole CSV of the rows.
func EncodeCSV(rows []pipeline.Row) []byte {
	encoder := ColumnsFor(rows)
	table := encoder.AppendHeader(nil)
	for i := range rows {
		if rows[i].Status.HasLine() {
			table = encoder.AppendRow(table, &rows[i])
		}
	}
	return table
}

// Encoder returns what appends a row's line in a format. It is nil for a table, whose lines depend on each other.
func Encoder(format string, columns pipeline.CSV) func([]byte, *pipeline.Row) []byte {
	switch format {
	case "jsonl":
		return columns.AppendJSON
	case "plain":
		return appendPlain
	case "table":
		return nil
	}
	return columns.AppendRow
}

func appendPlain(b []byte, r *pipeline.Row) []byte {
	return append(append(b, cmp.Or(r.Answer, string(r.Status))...), '\n')
}
