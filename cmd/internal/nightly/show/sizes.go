package show

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

func sizeOf(row *pipeline.Row) float64 {
	return float64(row.Rows) * float64(row.Cols) * float64(row.WordLength)
}

func describeSize(row *pipeline.Row) string {
	if sizeOf(row) == 0 {
		return ""
	}
	return fmt.Sprintf("%d×%d×%d", row.Rows, row.Cols, row.WordLength)
}

// slowestFirst returns the rows that have a time.
func slowestFirst(rows []pipeline.Row, by compare.Clock) (timed []*pipeline.Row) {
	for i := range rows {
		if by.Of(&rows[i]) > 0 {
			timed = append(timed, &rows[i])
		}
	}
	slices.SortStableFunc(timed, func(a, b *pipeline.Row) int { return cmp.Compare(by.Of(b), by.Of(a)) })
	return timed
}

// sizeChart plots the time of rows, which are slowest first, against their size. It is nil if none has a size.
func sizeChart(rows []*pipeline.Row, by compare.Clock) *chart {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row *pipeline.Row) bool { return sizeOf(row) == 0 })
	if len(rows) == 0 {
		return nil
	}
	bySize := func(a, b *pipeline.Row) int { return cmp.Compare(sizeOf(a), sizeOf(b)) }
	sizes := logAxis(sizeOf(slices.MinFunc(rows, bySize)), sizeOf(slices.MaxFunc(rows, bySize)))
	times := logAxis(float64(by.Of(rows[len(rows)-1])), float64(by.Of(rows[0])))
	c := &chart{
		ID: "sizes", Class: "sizes", Title: "Each file's " + by.Name() + " against its size, which is rows × columns × letters of the word",
		XTicks: sizes.ticks(sizes.rightwards, "", "k", "M", "G", "T"), YTicks: times.timeTicks(),
	}
	place := func(row *pipeline.Row) (x, y percent) {
		return sizes.rightwards(sizeOf(row)), times.upwards(float64(by.Of(row)))
	}
	byPuzzle := map[string]*shape{}
	for _, crowd := range crowds(rows, place) {
		row := crowd[0]
		if byPuzzle[row.Puzzle] == nil {
			byPuzzle[row.Puzzle] = &shape{Label: row.Puzzle, Key: dotKey}
		}
		p := point{Reading: fmt.Sprintf("%v: %s for %s.", results.KeyOf(row), text.Duration(by.Of(row)), describeSize(row))}
		if len(crowd) > 1 {
			p.Reading += fmt.Sprintf(" It is the slowest of the %d files at this point.", len(crowd))
		}
		p.X, p.Y = place(row)
		byPuzzle[row.Puzzle].dot(p.X, p.Y)
		c.Points = append(c.Points, p)
	}
	slices.SortStableFunc(c.Points, func(a, b point) int { return cmp.Compare(a.X, b.X) })
	for i, puzzle := range slices.Sorted(maps.Keys(byPuzzle)) {
		byPuzzle[puzzle].Class = "puzzle-" + strconv.Itoa(i%2)
		c.Shapes = append(c.Shapes, byPuzzle[puzzle])
	}
	return c
}

// crowds groups the rows of a puzzle whose dots would hide each other, which bounds the page.
func crowds(rows []*pipeline.Row, place func(*pipeline.Row) (x, y percent)) (groups [][]*pipeline.Row) {
	const width, height = 1, 4
	type spot struct {
		puzzle string
		x, y   int
	}
	index := map[spot]int{}
	for _, row := range rows {
		x, y := place(row)
		at := spot{row.Puzzle, int(x / width), int(y / height)}
		if _, taken := index[at]; !taken {
			index[at], groups = len(groups), append(groups, nil)
		}
		groups[index[at]] = append(groups[index[at]], row)
	}
	return groups
}

// slowestFiles lists the first of some rows, and is nil if there are none.
func slowestFiles(rows []*pipeline.Row, by compare.Clock) *console.Table {
	const shown = 10
	if len(rows) == 0 {
		return nil
	}
	table := &console.Table{Columns: []console.Column{
		{Title: "FILE"}, {Title: strings.ToUpper(by.Name()), Right: true}, {Title: "STATUS"}, {Title: "SIZE", Right: true}, {Title: "MOVE"},
	}}
	for _, row := range rows[:min(len(rows), shown)] {
		table.Rows = append(table.Rows, []console.Cell{
			{Text: results.KeyOf(row).String()}, {Text: text.Duration(by.Of(row))}, {Text: string(row.Status), Style: results.Style(row.Status)}, {Text: describeSize(row)}, {Text: row.Move},
		})
	}
	return table
}
