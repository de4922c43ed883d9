package show

import (
	_ "embed"
	"fmt"
	"math"
	"path/filepath"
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
	runs, machines, fileCharts int
	around                     int // the runs of a file's chart before and after its slowdown
	lines                      int // of one section of the findings
	gridRows, gridCells        int
}

var (
	// usualLimits keep the page of any history to a few megabytes.
	usualLimits = limits{runs: 1000, machines: 4, fileCharts: 12, around: 30, lines: 20, gridRows: 200, gridCells: 40_000}
	noLimits    = limits{math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt}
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
	Sizes   *chart
	Slowest *console.Table

	// LeftOut says what the limits hide, as in: 3 files.
	LeftOut struct{ Runs, Machines, Slower, Files string }
}

type seriesCharts struct {
	Machine, Clock string
	Charts         []*chart
}

func (v view) page(all bool) ([]byte, error) {
	most := usualLimits
	if all {
		most = noLimits
	}
	data := pageData{
		Description: v.report.Describe(most.lines), Title: strings.ToUpper(string(v.report.Verdict)), Latest: v.report.Finished(), Mark: verdictMarks[v.report.Verdict],
	}
	data.LeftOut.Runs, v.runs = leftOut(len(v.runs)-most.runs, "older run"), lastOf(v.runs, most.runs)
	data.Tiles, data.Runs = v.tiles(), v.table()

	troubled, slower := v.follow(min(most.gridRows, most.gridCells/len(v.runs)), most.fileCharts)
	data.Grid, data.LeftOut.Files = v.grid(troubled.tracks), leftOut(troubled.others(), "more file")

	series, otherMachines := ofFirstMachines(seriesOf(v.runs), most.machines)
	data.LeftOut.Machines, data.LeftOut.Slower = leftOut(otherMachines, "more machine"), leftOut(slower.others(), "more slower file")
	for i, s := range series {
		charts := append(v.runCharts(s), v.fileCharts(s, slower.tracks, most.around)...)
		for j, c := range charts {
			c.ID = fmt.Sprintf("chart-%d-%d", i+1, j+1)
		}
		data.Series = append(data.Series, seriesCharts{s.machine, s.clock.Name(), charts})
	}

	if data.Latest != nil {
		if rows, err := v.history.Rows(data.Latest); err == nil { // otherwise it is among the findings, as damaged
			by := clockOf(data.Latest)
			timed := slowestFirst(rows, by)
			data.Sizes, data.Slowest = sizeChart(timed, by), slowestFiles(timed, by)
		}
	}
	return page.Render(data.Title+": "+text.Printable(filepath.Base(v.history.Dir))+", "+v.report.Run.Describe(), pageStyle, pageBody, data)
}

func leftOut(count int, noun string) string {
	if count <= 0 {
		return ""
	}
	return text.Plural(count, noun)
}
