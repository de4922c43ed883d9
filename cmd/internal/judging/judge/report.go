package judge

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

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
	limits    program.Limits
	standings []*standing
	all       bool           // the notes leave out nothing
	total     int            // the files that could be judged
	files     []string       // those of them that some solver got to
	problems  []pipeline.Row // the files that could not be, and the orphans
	leftOut   int

	interrupted bool
}

func (r *report) surprises() (n int) {
	for _, s := range r.standings {
		if !s.isAsExpected() {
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
		case !s.mustPass() && s.isAsExpected():
			verdict.Text += " (expected)"
		case !s.mustPass() && r.interrupted: // a later file might have rejected it
			verdict.Style = console.Yellow
		case !s.mustPass() && s.mostCPU() > 0:
			verdict.Text, verdict.Style = verdict.Text+" (unexpected)", console.Red
		case !s.isAsExpected():
			verdict.Style = console.Red
		}
		var firstFailure, cpu, slowest, memory string
		if len(s.failures) > 0 {
			firstFailure = r.files[s.failures[0]]
		}
		if s.mostCPU() > 0 {
			cpu, slowest, memory = text.Duration(s.mostCPU()), r.files[s.slowest], humanize.IBytes(uint64(s.peakKiB)<<10)
		}
		t.Rows = append(t.Rows, []console.Cell{
			{Text: s.Name}, verdict, {Text: fmt.Sprintf("%d/%d", s.passed, r.total)}, {Text: firstFailure},
			{Text: cpu}, {Text: slowest}, {Text: memory}, {Text: r.ratioOf(s).String()},
		})
	}
	return t
}

// A note is what stands below the table about a solver that surprised, or about the corpus.
type note struct {
	Title string
	Lines []string
	// Output is a compiler's, whose lines must stay as they are.
	Output []string
}

func (r *report) noteOn(s *standing) note {
	n := note{Title: s.Name}
	if s.Unbuilt != nil {
		n.Lines, n.Output = []string{s.Unbuilt.Cause()}, s.Unbuilt.Output
		return n
	}
	for _, file := range s.failures {
		n.Lines = append(n.Lines, results.Line(&s.runs[file]))
	}
	switch {
	case s.mustPass() || s.isAsExpected() || r.interrupted:
	case len(s.failures) > 0:
		n.Lines = append(n.Lines, fmt.Sprintf("it is in %s, so it must %s, but it fails only in other ways", s.expected.folder, s.expected.must))
	default:
		n.Lines = append(n.Lines, fmt.Sprintf("it is in %s, so it must %s, but it passes every file: the corpus is too weak", s.expected.folder, s.expected.must))
	}
	for _, hint := range s.Hints.Sentences() {
		n.Lines = append(n.Lines, "hint: "+hint)
	}
	return n
}

// notes leaves out a solver that failed as it should, unless there is a hint that it was not its fault.
func (r *report) notes() (notes []note) {
	for _, s := range r.standings {
		if n := r.noteOn(s); len(n.Lines) > 0 && (r.all || !s.isAsExpected() || len(s.Hints.Sentences()) > 0) {
			notes = append(notes, n)
		}
	}
	if len(r.problems) == 0 {
		return notes
	}
	mostListed := 20
	if r.all {
		mostListed = len(r.problems)
	}
	n := note{Title: "Files that were not judged"}
	for _, row := range r.problems[:min(len(r.problems), mostListed)] {
		n.Lines = append(n.Lines, results.Line(&row))
	}
	if len(r.problems) > mostListed {
		n.Lines = append(n.Lines, fmt.Sprintf("and %d more, which --all lists", len(r.problems)-mostListed))
	}
	return append(notes, n)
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
		out.List("  ", n.Lines, 0)
		out.Output(n.Output)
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
	rows := slices.Clone(r.problems)
	for _, s := range r.standings {
		row := pipeline.Row{File: s.Name, Status: pipeline.OK}
		for _, run := range s.runs {
			row.Solve += run.CPU
		}
		switch {
		case r.interrupted:
			row.Fail(pipeline.Skipped, "interrupted")
		case s.Unbuilt != nil:
			row.Fail(pipeline.Error, s.Unbuilt.Cause())
		case !s.isAsExpected():
			row.Fail(pipeline.Wrong, strings.Join(r.noteOn(s).Lines, "; "))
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
