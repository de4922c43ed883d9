package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

func sizeOf(row *pipeline.Row) float64 {
	return float64(row.Rows) * float64(row.Cols) * float64(row.WordLength)
}

// sizeChart plots each file's time against its size. It is nil if the rows have neither.
func sizeChart(rows []pipeline.Row) *chart {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row pipeline.Row) bool { return row.Solve == 0 || sizeOf(&row) == 0 })
	if len(rows) == 0 {
		return nil
	}
	var sizes, times logAxis
	for i := range rows {
		sizes.cover(sizeOf(&rows[i]))
		times.cover(float64(rows[i].Solve))
	}
	c := &chart{
		Title:   "Time against size, which is rows × columns × letters of the word",
		Summary: fmt.Sprintf("The time of %s against their size. The table below has the slowest.", text.Plural(len(rows), "file")),
		XTicks:  sizes.ticks(sizes.rightwards, func(size float64) string { return strings.ReplaceAll(humanize.SIWithDigits(size, 1, ""), " ", "") }),
		YTicks:  times.ticks(times.upwards, timeLabel),
	}
	// Dots that would hide each other are drawn once, which bounds the page.
	type spot struct {
		series *shape
		x, y   float64
	}
	drawn, byPuzzle := map[spot]bool{}, map[string]*shape{}
	for i := range rows {
		puzzle := rows[i].Puzzle
		if byPuzzle[puzzle] == nil {
			byPuzzle[puzzle] = &shape{Class: "puzzle-" + strconv.Itoa(len(c.Shapes)%2), Label: puzzle, Key: dotKey}
			c.Shapes = append(c.Shapes, byPuzzle[puzzle])
		}
		at := spot{byPuzzle[puzzle], math.Round(2*sizes.rightwards(sizeOf(&rows[i]))) / 2, math.Round(times.upwards(float64(rows[i].Solve)))}
		if !drawn[at] {
			drawn[at] = true
			at.series.dot(at.x, at.y)
		}
	}
	return c
}

// slowestFiles is nil if no row has a time. It reorders the rows.
func slowestFiles(rows []pipeline.Row) *console.Table {
	const shown = 10
	slices.SortStableFunc(rows, func(a, b pipeline.Row) int { return cmp.Compare(b.Solve, a.Solve) })
	if len(rows) == 0 || rows[0].Solve == 0 {
		return nil
	}
	table := &console.Table{Columns: []console.Column{{Title: "TIME", Right: true}, {Title: "FILE"}, {Title: "STATUS"}, {Title: "SIZE", Right: true}, {Title: "MOVE"}}}
	for _, row := range rows[:min(len(rows), shown)] {
		size := ""
		if sizeOf(&row) > 0 {
			size = fmt.Sprintf("%d×%d×%d", row.Rows, row.Cols, row.WordLength)
		}
		table.Rows = append(table.Rows, []console.Cell{
			{Text: text.Duration(row.Solve)}, {Text: results.KeyOf(&row).String()}, {Text: string(row.Status), Style: results.Style(row.Status)}, {Text: size}, {Text: row.Move},
		})
	}
	return table
}
