package show

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/page"
)

var (
	changedMark  = page.Mark{Symbol: "Δ", Label: "changed", Tone: page.Bad}
	vanishedMark = page.Mark{Symbol: "∅", Label: "vanished", Tone: page.Warning}
	slowerMark   = page.Mark{Symbol: "▲", Label: "slower", Tone: page.Warning}
	absentMark   = page.Mark{Symbol: "–", Label: "not in the run"}
	unknownMark  = page.Mark{Symbol: "·", Label: "unfinished or damaged run"}
)

func (v view) grid(tracks []*track) page.Grid {
	grid := page.Grid{Name: "The troubled files, in each run", Corner: "File, and run"}
	for _, run := range v.runs {
		grid.Columns = append(grid.Columns, strconv.Itoa(run.ID))
	}
	for _, t := range tracks {
		grid.Rows = append(grid.Rows, v.gridRow(t))
	}
	return grid
}

// gridRow gives a trouble one cell for as long as it stays the same, so the Tab key stops there once.
func (v view) gridRow(t *track) page.GridRow {
	row := page.GridRow{Title: t.name}
	for first, end := 0, 0; first < len(t.runs); first = end {
		mark, detail := t.runs[first].describe()
		for end = first + 1; detail != "" && end < len(t.runs); end++ {
			if nextMark, nextDetail := t.runs[end].describe(); nextMark != mark || nextDetail != detail {
				break
			}
		}
		cell := page.GridCell{Mark: mark, Span: end - first}
		from, to := v.runs[first], v.runs[end-1]
		if detail != "" && from == to {
			cell.Detail, row.Note = from.Describe()+": "+detail, fmt.Sprintf("run %d: %s", from.ID, detail)
		} else if detail != "" {
			cell.Detail = from.Describe() + " to " + to.Describe() + ": " + detail
			row.Note = fmt.Sprintf("runs %d to %d: %s", from.ID, to.ID, detail)
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}

// describe gives a detail only if something was amiss.
func (s fileInRun) describe() (mark page.Mark, detail string) {
	switch {
	case s.bad != nil && s.bad.Kind == history.Changed:
		return changedMark, s.bad.Detail
	case s.bad != nil && s.bad.Kind == history.Vanished:
		return vanishedMark, strings.TrimSpace(vanishedMark.Label + " " + s.bad.Detail)
	case s.bad != nil:
		return page.MarkOf(s.bad.Status), s.bad.Detail
	case s.slower != nil:
		return slowerMark, describeSlower(s.slower.Since, s.slower.Estimated)
	case !s.isRead:
		return unknownMark, ""
	case s.status == "":
		return absentMark, ""
	}
	return page.MarkOf(s.status), ""
}
