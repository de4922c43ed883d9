package judge

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/page"
)

//go:embed page.html
var pageBody string

const pageStyle = `main { max-width: 90rem; }
.grid { max-width: 64rem; }
.solvers { columns: 22rem; margin: .4rem 0; }
.solvers li { break-inside: avoid; }
pre { padding: .5rem; }
@media (max-width: 40rem) { #solvers td:first-child { min-width: 45vw; white-space: normal; } }`

// mostCells keeps the page quick to open for a corpus of thousands of files.
const mostCells = 30_000

type pageData struct {
	Green     bool
	Summary   string
	TimeLimit string
	Table     *console.Table
	Notes     []note
	Solvers   []string
	Grid      page.Grid
	// Rejecting is how many files reject a solver, and NotShown how many the grid has no room for.
	Rejecting, Files, NotShown int
}

func (r *report) page() ([]byte, error) {
	data := pageData{Green: r.isGreen(), Summary: r.summary(), Table: r.table(), Notes: r.notes(), Files: r.total}
	if g := r.gap(); g != nil {
		data.TimeLimit = g.String()
	}
	data.Grid = page.Grid{Name: "The verdict of each solver on each file", Corner: "File"}
	for i, s := range r.standings {
		data.Solvers, data.Grid.Columns = append(data.Solvers, s.Name), append(data.Grid.Columns, strconv.Itoa(i+1))
	}
	files := r.rejections()
	for i, f := range files {
		if f.solvers > 0 {
			data.Rejecting++
		}
		if i*len(r.standings) < mostCells {
			data.Grid.Rows = append(data.Grid.Rows, r.gridRow(f))
		}
	}
	data.NotShown = len(files) - len(data.Grid.Rows)
	return page.Render("batch judge: "+r.summary(), pageStyle, pageBody, data)
}

// A rejection is the work that one file does.
type rejection struct {
	file    int
	solvers int      // how many it rejects
	alone   []string // the solvers that no other file rejects
	rarest  int      // the fewest files that reject any of its solvers
}

// rejections puts first the files that the corpus could least do without.
func (r *report) rejections() []rejection {
	files := make([]rejection, len(r.files))
	for i := range files {
		files[i] = rejection{file: i, rarest: len(files) + 1}
	}
	for _, s := range r.standings {
		var rejecting []*rejection
		ran := 0
		for i, run := range s.runs {
			if rejects(run) {
				rejecting = append(rejecting, &files[i])
			}
			if run.CPU > 0 {
				ran++
			}
		}
		for _, f := range rejecting {
			f.solvers, f.rarest = f.solvers+1, min(f.rarest, len(rejecting))
			if len(rejecting) == 1 && ran == r.total {
				f.alone = append(f.alone, s.Name)
			}
		}
	}
	slices.SortStableFunc(files, func(a, b rejection) int { return cmp.Or(a.rarest-b.rarest, b.solvers-a.solvers) })
	return files
}

func (r *report) gridRow(f rejection) page.GridRow {
	row := page.GridRow{Title: r.files[f.file]}
	if f.alone != nil {
		row.Note = "no other file rejects " + strings.Join(f.alone, ", ")
	}
	for _, s := range r.standings {
		run := s.runs[f.file]
		detail := fmt.Sprintf("%s: %.200s", s.Name, cmp.Or(run.Message, text.Duration(run.CPU)))
		row.Cells = append(row.Cells, page.GridCell{Mark: page.MarkOf(run.Status), Detail: detail})
	}
	return row
}
