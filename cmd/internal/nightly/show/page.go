package show

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/page"
	"github.com/batch/batch/pipeline"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
)

// These keep the page of any history to a few megabytes.
const (
	mostPageRuns  = 1000
	mostPageLines = 20 // of one section of the findings
)

type pageData struct {
	history.Description
	Title  string // the verdict, in capitals
	Latest *history.Run
	Mark   page.Mark

	Strip  []stripItem
	Runs   *console.Table
	Charts []*chart

	Grid         page.Grid
	MoreTroubled int

	Sizes   *chart
	Slowest *console.Table
}

type stripItem struct {
	page.Mark
	ID       int
	Detail   string
	Accepted bool
}

func (v view) page() ([]byte, error) {
	v.runs = lastOf(v.runs, mostPageRuns)
	data := pageData{
		Description: v.report.Describe(mostPageLines), Title: strings.ToUpper(string(v.report.Verdict)), Latest: v.report.Finished(),
		Mark: markOf(&history.Run{Record: history.Record{Summary: history.Summary{Verdict: v.report.Verdict}}}),
		Runs: v.table(), Charts: timeCharts(v.runs),
	}
	for _, run := range v.runs {
		detail := strings.TrimSuffix(fmt.Sprintf("%s: %s, %s", run.Describe(), markOf(run).Label, history.DescribeCounts(run.Counts)), ", ")
		data.Strip = append(data.Strip, stripItem{markOf(run), run.ID, detail, run.Acceptance != nil})
	}
	data.Grid, data.MoreTroubled = v.grid()
	if data.Latest != nil {
		if rows, err := v.history.Rows(data.Latest); err == nil { // otherwise it is among the findings, as damaged
			data.Sizes, data.Slowest = sizeChart(rows), slowestFiles(rows)
		}
	}
	return page.Render(data.Title+": "+pipeline.UTF8(filepath.Base(v.history.Dir))+", "+v.report.Run.Describe(), pageStyle, pageBody, data)
}
