package console

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A Table is lines of cells, for a terminal or for Markdown. It escapes their text itself.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// A Column is a table's heading, and how the cells under it are set.
type Column struct {
	Title string
	Right bool // align them to the right, as for numbers
	// Least, if set, lets the cells be shortened to that width for the table to fit the screen.
	Least int
	// Optional lets the column be left out if that is not enough. The last ones go first.
	Optional bool
}

// A Cell is one text of a table.
type Cell struct {
	Text  string
	Style Style
}

const columnGap = 2

// Text returns the table aligned, and fitted to the screen if that is a terminal.
func (t *Table) Text(screen Screen) string {
	titles := make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		titles[i] = Cell{column.Title, Bold}
	}
	rows := append([][]Cell{titles}, t.Rows...)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], widthOf(text.Printable(cell.Text)))
		}
	}
	if screen.IsTerminal() {
		t.fit(widths, screen.Width)
	}
	var page strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] == 0 {
				continue
			}
			shown := shorten(text.Printable(cell.Text), widths[i])
			padding := strings.Repeat(" ", widths[i]-widthOf(shown))
			if t.Columns[i].Right {
				line.WriteString(padding + screen.Paint(cell.Style, shown))
			} else {
				line.WriteString(screen.Paint(cell.Style, shown) + padding)
			}
			line.WriteString(strings.Repeat(" ", columnGap))
		}
		page.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return page.String()
}

// fit leaves out columns, by a width of 0, until the rest can fit. Then it narrows the widest.
func (t *Table) fit(widths []int, room int) {
	spare := func(i int) int {
		if t.Columns[i].Least == 0 {
			return 0
		}
		return max(0, widths[i]-t.Columns[i].Least)
	}
	excess, totalSpare := -columnGap-room, 0
	for i, width := range widths {
		excess, totalSpare = excess+width+columnGap, totalSpare+spare(i)
	}
	for i := len(widths) - 1; i >= 0 && excess > totalSpare; i-- {
		if t.Columns[i].Optional {
			excess, totalSpare = excess-widths[i]-columnGap, totalSpare-spare(i)
			widths[i] = 0
		}
	}
	for range min(excess, totalSpare) {
		widest := 0
		for i := range widths {
			if spare(i) > spare(widest) {
				widest = i
			}
		}
		widths[widest]--
	}
}

// shorten puts an ellipsis in the middle of text that is too wide, since names and numbers differ at both ends.
func shorten(line string, width int) string {
	excess := widthOf(line) - width
	if excess <= 0 {
		return line
	}
	var shown strings.Builder
	kept, dropped := 0, 0
	for letters := uniseg.NewGraphemes(line); letters.Next(); {
		switch {
		case dropped == 0 && kept+letters.Width() <= width/3, dropped > excess:
			shown.WriteString(letters.Str())
			kept += letters.Width()
		case dropped == 0:
			shown.WriteString("…")
			fallthrough
		default:
			dropped += letters.Width()
		}
	}
	return shown.String()
}
