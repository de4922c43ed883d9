package page

import (
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Tone is a verdict's colour, as a CSS class. The zero value is plain.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Bad     Tone = "bad"
	Warning Tone = "warning"
)

// A Mark is a verdict in one character, so that it can be told without its colour.
type Mark struct {
	Symbol, Label string
	Tone          Tone
}

var symbols = map[pipeline.Status]string{
	pipeline.Wrong: "W", pipeline.Timeout: "T", pipeline.Memory: "M", pipeline.Crash: "C",
	pipeline.Invalid: "I", pipeline.Error: "E", pipeline.Missing: "?", pipeline.Skipped: "S", pipeline.Orphan: "O",
}

// MarkOf returns the mark of a row's status.
func MarkOf(status pipeline.Status) Mark {
	if status.Good() {
		return Mark{"✓", "ok", Good}
	}
	mark := Mark{"✗", string(status), toneOf(results.Style(status))}
	if symbol, known := symbols[status]; known {
		mark.Symbol = symbol
	}
	return mark
}

// A Grid has a row for each file, and a column for each run or solver. It scrolls by itself, with
// its headings in view.
type Grid struct {
	// Name labels the grid for a screen reader, and Corner stands above the rows' titles.
	Name, Corner string
	Columns      []string
	Rows         []GridRow
}

// A GridRow is one file's verdicts. Note, if set, is shown below its title.
type GridRow struct {
	Title, Note string
	Cells       []GridCell
}

// A GridCell is a verdict that holds for Span columns, or one if that is 0.
type GridCell struct {
	Mark
	// Detail is its tooltip. A tap or a click shows it too, with Output below it. The Tab key stops
	// at each cell that has a Detail and is not Good.
	Detail string
	Output []string // lines that must stay as they are, such as a traceback's
	Span   int
}

// Legend returns the marks that the grid uses.
func (g Grid) Legend() (marks []Mark) {
	for _, row := range g.Rows {
		for _, cell := range row.Cells {
			if !slices.Contains(marks, cell.Mark) {
				marks = append(marks, cell.Mark)
			}
		}
	}
	return marks
}
