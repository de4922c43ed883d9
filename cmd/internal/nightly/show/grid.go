package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/page"
	"github.com/batch/batch/cmd/internal/output/results"
)

const mostGridRows, mostGridCells = 200, 40_000

var (
	fineMark     = page.Mark{Symbol: "✓", Label: "nothing amiss", Tone: page.Good}
	changedMark  = page.Mark{Symbol: "Δ", Label: "changed", Tone: page.Bad}
	vanishedMark = page.Mark{Symbol: "∅", Label: "vanished", Tone: page.Warning}
	unknownMark  = page.Mark{Symbol: "·", Label: "unfinished or damaged run"}
)

type troubledFile struct {
	key   results.Key
	note  string      // what was last amiss
	marks []page.Mark // for each run; zero where nothing was amiss
}

// grid has the newest run first, and the files that were troubled last. It counts those left out.
func (v view) grid() (grid page.Grid, more int) {
	grid = page.Grid{Name: "The files that failed or changed, in each run", Corner: "File, and run"}
	runs := slices.Clone(v.runs)
	slices.Reverse(runs)
	var files []*troubledFile
	byKey, fallback := map[results.Key]*troubledFile{}, make([]page.Mark, len(runs))
	for column, run := range runs {
		grid.Columns = append(grid.Columns, strconv.Itoa(run.ID))
		troubles, err := v.history.Troubles(run)
		fallback[column] = fineMark
		if err != nil || !run.Finished() {
			fallback[column] = unknownMark
		}
		// Failures come before a lost folder's thousands of vanished files.
		for _, vanished := range []bool{false, true} {
			for _, t := range troubles {
				if t.Kind == "" || (t.Kind == history.Vanished) != vanished {
					continue
				}
				file, known := byKey[t.Key]
				if !known {
					if len(files) < min(mostGridRows, mostGridCells/len(runs)) {
						file = &troubledFile{t.Key, noteOn(run, t), make([]page.Mark, len(runs))}
						files = append(files, file)
					}
					byKey[t.Key] = file
				}
				if file != nil {
					file.marks[column] = troubleMark(t)
				}
			}
		}
	}
	for _, file := range files {
		grid.Rows = append(grid.Rows, page.GridRow{Title: file.key.String(), Note: file.note, Cells: cellsOf(file.marks, fallback)})
	}
	return grid, len(byKey) - len(files)
}

func noteOn(run *history.Run, t history.Trouble) string {
	const longest = 80
	if t.Detail == "" {
		t.Detail = string(t.Kind)
	}
	return fmt.Sprintf("run %d: %s", run.ID, text.Shorten(t.Detail, longest))
}

func troubleMark(t history.Trouble) page.Mark {
	switch t.Kind {
	case history.Changed:
		return changedMark
	case history.Vanished:
		return vanishedMark
	}
	return page.MarkOf(t.Status)
}

func cellsOf(marks, fallback []page.Mark) []page.GridCell {
	cells := make([]page.GridCell, len(marks))
	for i, mark := range marks {
		cells[i].Mark = cmp.Or(mark, fallback[i])
	}
	return cells
}
