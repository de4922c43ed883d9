package results

import (
	"fmt"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// widestAnswer is the digits that a table shows whole: those of any 64-bit number.
const widestAnswer = 20

// NewTable returns the empty table of --format table.
func NewTable() *console.Table {
	return &console.Table{Columns: []console.Column{
		{Title: "FILE", Least: 24}, {Title: "STATUS"}, {Title: "ANSWER", Right: true}, {Title: "TIME", Right: true},
		{Title: "BOARD", Right: true, Optional: true}, {Title: "WORD", Right: true, Optional: true},
		{Title: "MOVE", Optional: true},
	}}
}

// TableRow returns a row's cells in that table.
func TableRow(r *pipeline.Row) []console.Cell {
	answer := r.Answer
	if len(answer) > widestAnswer {
		answer = fmt.Sprintf("%.6s… (%d digits)", answer, len(answer))
	}
	var took, board, word string
	if r.Solve > 0 {
		took = text.Duration(r.Solve)
	}
	if r.Rows > 0 {
		board, word = fmt.Sprintf("%d×%d", r.Rows, r.Cols), fmt.Sprint(r.WordLength)
	}
	return []console.Cell{
		{Text: r.File}, {Text: string(r.Status), Style: Style(r.Status)}, {Text: answer},
		{Text: took}, {Text: board}, {Text: word}, {Text: r.Move},
	}
}
