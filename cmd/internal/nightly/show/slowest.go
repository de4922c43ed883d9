package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// slowestFiles is nil if no row has a time.
func slowestFiles(rows []pipeline.Row, by compare.Clock) *console.Table {
	const shown = 10
	rows = slices.DeleteFunc(rows, func(row pipeline.Row) bool { return by.Of(&row) == 0 })
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b pipeline.Row) int { return cmp.Compare(by.Of(&b), by.Of(&a)) })
	table := &console.Table{Columns: []console.Column{
		{Title: "FILE"}, {Title: strings.ToUpper(by.Name()), Right: true}, {Title: "STATUS"},
		{Title: "SIZE", Right: true}, {Title: "MOVE"},
	}}
	for _, row := range rows[:min(len(rows), shown)] {
		size := ""
		if row.Rows > 0 {
			size = fmt.Sprintf("%d×%d×%d", row.Rows, row.Cols, row.WordLength)
		}
		table.Rows = append(table.Rows, []console.Cell{
			{Text: results.Name(&row)}, {Text: text.Duration(by.Of(&row))},
			{Text: string(row.Status), Style: results.Style(row.Status)}, {Text: size}, {Text: row.Move},
		})
	}
	return table
}
