package results

import (
	"fmt"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// A tableEncoder writes nothing before the last row, since any row may widen a column.
type tableEncoder struct {
	onlyRows
	table  console.Table
	screen console.Screen
}

// widestAnswer is the digits that a terminal's table shows whole: those of any 64-bit number.
const widestAnswer = 20

func newTableEncoder(screen console.Screen) *tableEncoder {
	return &tableEncoder{screen: screen, table: console.Table{Columns: []console.Column{
		{Title: "FILE", Least: 24}, {Title: "STATUS"}, {Title: "ANSWER", Right: true}, {Title: "TIME", Right: true},
		{Title: "BOARD", Right: true, Optional: true}, {Title: "WORD", Right: true, Optional: true}, {Title: "MOVE", Optional: true},
	}}}
}

func (e *tableEncoder) AppendRow(b []byte, r *pipeline.Row) []byte {
	answer := r.Answer
	if e.screen.IsTerminal() && len(answer) > widestAnswer {
		answer = fmt.Sprintf("%.6s… (%d digits)", answer, len(answer))
	}
	var took, board, word string
	if r.Solve > 0 {
		took = text.Duration(r.Solve)
	}
	if r.Rows > 0 {
		board, word = fmt.Sprintf("%d×%d", r.Rows, r.Cols), fmt.Sprint(r.WordLength)
	}
	e.table.Rows = append(e.table.Rows, []console.Cell{
		{Text: r.File}, {Text: string(r.Status), Style: Style(r.Status)}, {Text: answer}, {Text: took}, {Text: board}, {Text: word}, {Text: r.Move},
	})
	return b
}

func (e *tableEncoder) AppendEnd(b []byte) []byte { return append(b, e.table.Text(e.screen)...) }
