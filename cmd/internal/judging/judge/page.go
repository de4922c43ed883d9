package judge

import (
	"cmp"
	_ "embed"
	"path"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/page"
	"github.com/batch/batch/pipeline"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
)

// mostCells keeps the page quick to open for a corpus of thousands of files.
const mostCells = 30_000

type pageData struct {
	Verdict                             page.Mark
	Summary, Limits, Started, TimeLimit string
	Table                               *console.Table
	Notes                               []note
	Grid                                page.Grid
	// Of the Files that were run, Rejecting reject a solver, and the grid has no room for NotShown.
	Files, Rejecting, NotShown, NotRun int
}

func (r *report) page() ([]byte, error) {
	data := pageData{
		Verdict: page.Mark{Symbol: "✗", Label: "Failed", Tone: page.Bad},
		Summary: r.summary(), Limits: r.limitsUsed(), Started: r.started.Format("2006-01-02 at 15:04 MST"),
		Table: r.table(), Notes: r.notes(), Files: len(r.files), NotRun: r.total - len(r.files),
		Grid: page.Grid{Name: "The verdict of each solver on each file", Corner: "File", Columns: r.shortNames()},
	}
	switch {
	case r.isGreen():
		data.Verdict = page.Mark{Symbol: "✓", Label: "Passed", Tone: page.Good}
	case r.interrupted:
		data.Verdict = page.Mark{Symbol: "?", Label: "Unfinished", Tone: page.Warning}
	}
	if g := r.suggestLimit(); g != nil {
		data.TimeLimit = g.reason
	}
	files := r.rejections()
	for i, f := range files {
		if f.solvers > 0 {
			data.Rejecting++
		}
		if i*len(r.scorecards) < mostCells {
			data.Grid.Rows = append(data.Grid.Rows, r.gridRow(f))
		}
	}
	data.NotShown = len(files) - len(data.Grid.Rows)
	return page.Render("batch judge: "+r.summary(), pageStyle, pageBody, data)
}

// shortNames leaves out a source's folders, unless two solvers would then have one name.
func (r *report) shortNames() (names []string) {
	const longest = 40
	uses := map[string]int{}
	for _, s := range r.scorecards {
		uses[path.Base(s.entrant.Name)]++
	}
	for _, s := range r.scorecards {
		name := s.entrant.Name
		if s.entrant.Spec.Source != "" && uses[path.Base(name)] == 1 {
			name = path.Base(name)
		}
		names = append(names, text.Shorten(name, longest))
	}
	return names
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
	for _, s := range r.scorecards {
		var rejecting []*rejection
		for i, run := range s.runs {
			if run.rejects() {
				rejecting = append(rejecting, &files[i])
			}
		}
		for _, f := range rejecting {
			f.solvers, f.rarest = f.solvers+1, min(f.rarest, len(rejecting))
			if len(rejecting) == 1 && s.ran == r.total {
				f.alone = append(f.alone, s.entrant.Name)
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
	for _, s := range r.scorecards {
		run := s.runs[f.file]
		cell := page.GridCell{Mark: page.MarkOf(run.status), Output: run.stderr}
		switch {
		case s.entrant.Unbuilt != nil && s.entrant.Unbuilt.SetUp != "": // the notes say more
			cell.Mark = page.Mark{Symbol: "!", Label: noCompiler, Tone: page.Bad}
		case s.entrant.Unbuilt != nil:
			cell.Mark = page.Mark{Symbol: "✗", Label: compileError, Tone: page.Bad}
		case run.status == pipeline.Skipped:
			cell.Mark = page.Mark{Symbol: "·", Label: notRun}
		case run.status.Good():
			cell.Detail = s.entrant.Name + " took " + text.Duration(run.cpu)
		default:
			cell.Detail = s.entrant.Name + ": " + text.ShortenNumbers(run.message)
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}
