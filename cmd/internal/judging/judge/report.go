package judge

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A report is all that the command has found.
type report struct {
	started    time.Time
	limits     program.Limits
	hasOwnWall bool // --timeout was given
	// manifests and unfollowed are the referee's.
	manifests, unfollowed []string

	standings  []*standing
	all        bool           // the notes leave out nothing
	total      int            // the files that could be judged
	files      []string       // those of them that have a row that is not skipped
	problems   []pipeline.Row // the files that could not be, programs among them, and the orphans
	passedOver []pipeline.Row // what lay among the solvers and is none
	leftOut    int

	interrupted bool
}

// filesRun counts the files that some solver ran on.
func (r *report) filesRun() (n int) {
	for file := range r.files {
		if r.wasRun(file) {
			n++
		}
	}
	return n
}

func (r *report) wasRun(file int) bool {
	return slices.ContainsFunc(r.standings, func(s *standing) bool { return s.Unbuilt == nil && s.runs[file].status != pipeline.Skipped })
}

// isOpen reports whether a file that the solver never got to, since the run was interrupted, could change its verdict.
func (r *report) isOpen(s *standing) bool {
	return r.interrupted && s.Unbuilt == nil && s.ran < r.total && len(s.forbidden()) == 0
}

func (r *report) isAsExpected(s *standing) bool {
	return s.Unbuilt == nil && len(s.forbidden()) == 0 && !s.lacksFailure() && !r.isOpen(s)
}

func (r *report) surprises() (n int) {
	for _, s := range r.standings {
		if !r.isAsExpected(s) {
			n++
		}
	}
	return n
}

func (r *report) isGreen() bool { return r.surprises() == 0 && len(r.problems) == 0 && !r.interrupted }

func (r *report) table() *console.Table {
	t := &console.Table{Columns: []console.Column{
		{Title: "SOLVER", Least: 16}, {Title: "VERDICT"}, {Title: "PASSED", Right: true}, {Title: "FIRST FAILURE", Least: 13},
		{Title: "CPU", Right: true}, {Title: "SLOWEST FILE", Least: 12}, {Title: "MEMORY", Right: true}, {Title: "TIME RATIO"},
	}}
	for _, s := range r.standings {
		verdict := console.Cell{Text: strings.Join(s.verdicts(), ", "), Style: console.Green}
		switch {
		case r.isOpen(s):
			verdict.Style = console.Yellow
		case !r.isAsExpected(s) && s.Expected.MustFail() && s.mostCPU() > 0:
			verdict.Text, verdict.Style = verdict.Text+" (unexpected)", console.Red
		case !r.isAsExpected(s):
			verdict.Style = console.Red
		case s.Expected.MustFail():
			verdict.Text += " (expected)"
		case !s.Expected.MustPass():
			verdict = console.Cell{Text: verdict.Text + " (no rule)"}
		}
		passed := fmt.Sprintf("%d/%d", s.passed, r.total)
		if s.Unbuilt == nil && s.ran < r.total {
			passed += fmt.Sprintf(" (%d not run)", r.total-s.ran)
		}
		var firstFailure, cpu, slowest, memory string
		if len(s.failures) > 0 {
			firstFailure = r.files[s.failures[0].file]
		}
		if s.mostCPU() > 0 {
			cpu, slowest, memory = text.Duration(s.mostCPU()), r.files[s.slowest], humanize.IBytes(uint64(s.peakKiB)<<10)
		}
		t.Rows = append(t.Rows, []console.Cell{
			{Text: s.Name}, verdict, {Text: passed}, {Text: firstFailure},
			{Text: cpu}, {Text: slowest}, {Text: memory}, {Text: r.ratioOf(s).String()},
		})
	}
	return t
}

// limitsUsed is a sentence.
func (r *report) limitsUsed() string {
	cpu, wall, memory := "none on CPU time", "none on wall time", "none on memory"
	if r.limits.CPU > 0 {
		cpu = fmt.Sprint(r.limits.CPU, " of CPU time")
	}
	if r.limits.Wall > 0 {
		wall = fmt.Sprint(r.limits.Wall, " of wall time")
	}
	if r.limits.Memory > 0 {
		memory = humanize.IBytes(uint64(r.limits.Memory)) + " of memory"
	}
	var packages string
	if len(r.manifests) > 0 {
		packages = " for the package of " + strings.Join(r.manifests, " and ")
	}
	return fmt.Sprintf("Limits%s: %s, %s, and %s.", packages, cpu, wall, memory)
}

func (r *report) write(to *console.Stream, format string) error {
	if format == "json" {
		return r.writeJSON(to)
	}
	_, err := io.WriteString(to, r.text(to.Screen, format == "markdown"))
	return err
}

func (r *report) text(screen console.Screen, markdown bool) string {
	out := console.Report{Screen: screen, Markdown: markdown}
	suggestLimit := func() {
		if len(r.manifests) > 0 { // or else they are on the command line
			out.Break()
			out.Paragraph(r.limitsUsed())
		}
		if g := r.gap(); g != nil {
			out.Break()
			out.Paragraph(g.String())
		}
	}
	if markdown { // whose end may be cut off, and which is read without standard error
		out.Verdict(r.summary(), "")
		out.Table(r.table())
		suggestLimit()
	} else {
		addFitted(&out, r.table())
	}
	for _, n := range r.notes() {
		out.Heading(3, console.Cell{Text: n.Title, Style: console.Bold}, "")
		var lines []string
		for i, item := range n.Items {
			if lines = append(lines, item.Line); len(item.Output) > 0 || i == len(n.Items)-1 {
				out.List("  ", lines, 0)
				out.Output(item.Output)
				lines = nil
			}
		}
	}
	if !markdown {
		suggestLimit()
	}
	return out.String()
}

// addFitted splits a table that is too wide for the screen into the verdicts and the costs.
func addFitted(out *console.Report, t *console.Table) {
	widest := 0
	for line := range strings.Lines(t.Text(console.Screen{})) {
		widest = max(widest, uniseg.StringWidth(line))
	}
	if !out.Screen.IsTerminal() || widest <= out.Screen.Width {
		out.Table(t)
		return
	}
	const firstCost = 4
	verdicts := console.Table{Columns: t.Columns[:firstCost]}
	costs := console.Table{Columns: slices.Concat(t.Columns[:1], t.Columns[firstCost:])}
	for _, row := range t.Rows {
		verdicts.Rows, costs.Rows = append(verdicts.Rows, row[:firstCost]), append(costs.Rows, slices.Concat(row[:1], row[firstCost:]))
	}
	out.Table(&verdicts)
	out.Break()
	out.Table(&costs)
}

// junit has a test case for each solver, which fails if the solver surprised.
func (r *report) junit() ([]byte, error) {
	rows := slices.Concat(r.problems, r.passedOver)
	for _, sentence := range r.unfollowed {
		rows = append(rows, pipeline.Row{File: "not followed", Status: pipeline.Skipped, Message: sentence})
	}
	for _, s := range r.standings {
		row := pipeline.Row{File: s.Name, Status: pipeline.OK}
		for _, run := range s.runs {
			row.Solve += run.cpu
		}
		switch {
		case r.interrupted:
			row.Fail(pipeline.Skipped, "interrupted")
		case s.Unbuilt != nil:
			row.Fail(pipeline.Error, s.Unbuilt.Cause())
		case s.failedWith(pipeline.Error):
			row.Fail(pipeline.Error, strings.Join(r.noteOn(s).lines(), "; "))
		case !r.isAsExpected(s):
			row.Fail(pipeline.Wrong, strings.Join(r.noteOn(s).lines(), "; "))
		}
		rows = append(rows, row)
	}
	var cases results.JUnit
	for i := range rows {
		cases.Add(&rows[i])
	}
	var document bytes.Buffer
	err := cases.Write(&document)
	return document.Bytes(), err
}
