package show

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/page"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
)

// limits say how much of a history a page shows.
type limits struct {
	runs, fileCharts    int
	around              int // the runs of a file's chart before and after its slowdown
	lines               int // of one section of the findings
	gridRows, gridCells int
}

var (
	// usualLimits keep the page of any history to a few megabytes.
	usualLimits = limits{
		runs: 1000, fileCharts: 12, around: 30, lines: 20, gridRows: 200, gridCells: 40_000,
	}
	noLimits = limits{math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt}
)

type pageData struct {
	history.Description
	Title  string // the verdict, in capitals
	Latest *history.Run
	Mark   page.Mark

	Tiles   []tile
	Runs    *console.Table
	Series  []seriesCharts
	Grid    page.Grid
	Slowest *console.Table

	// LeftOut says what the limits hide, as in: 3 files.
	LeftOut struct{ Runs, Slower, Files string }
}

type seriesCharts struct {
	Machine, Clock string
	Charts         []*chart
}

func (v view) page(ctx context.Context, all bool) ([]byte, error) {
	most := usualLimits
	if all {
		most = noLimits
	}
	data := pageData{
		Description: v.report.Describe(most.lines), Title: strings.ToUpper(string(v.report.Verdict)),
		Latest: v.report.Finished, Mark: verdictMarks[v.report.Verdict],
	}
	data.LeftOut.Runs, v.runs = leftOut(len(v.runs)-most.runs, "older run"), lastOf(v.runs, most.runs)
	data.Tiles, data.Runs = v.tiles(), v.table()

	tracks, otherFiles := v.follow(ctx, min(most.gridRows, most.gridCells/len(v.runs)))
	data.Grid, data.LeftOut.Files = v.grid(tracks), leftOut(otherFiles, "more file")
	slower := slices.DeleteFunc(tracks, func(t *track) bool { return !t.wasSlower() })
	data.LeftOut.Slower = leftOut(len(slower)-most.fileCharts, "more slower file")

	for i, s := range byMachine(v.runs) {
		charts := v.runCharts(s)
		for _, t := range slower[:min(len(slower), most.fileCharts)] {
			if c := v.fileChart(s, t, most.around); c != nil {
				charts = append(charts, c)
			}
		}
		for j, c := range charts {
			c.ID = fmt.Sprintf("chart-%d-%d", i+1, j+1)
		}
		data.Series = append(data.Series, seriesCharts{s.machine, s.clock.Name(), charts})
	}

	if data.Latest != nil {
		rows, _ := v.history.Rows(ctx, data.Latest) // if they cannot be read, the findings say so
		data.Slowest = slowestFiles(rows, clockOf(data.Latest))
	}
	title := data.Title + ": " + filepath.Base(v.history.Dir) + ", " + v.report.Run.Describe()
	return page.Render(title, pageStyle, pageBody, data)
}

func leftOut(count int, noun string) string {
	if count <= 0 {
		return ""
	}
	return text.Plural(count, noun)
}
