package history

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// The most lines of one section, unless all are asked for.
const linesOnTerminal, linesInLog = 5, 20

// Write adds the report to one for a terminal, a log or a job's summary.
func (r *Report) Write(out *console.Report, all bool) {
	mostLines := linesInLog
	switch {
	case out.Markdown:
	case all:
		mostLines = 0
	case out.Screen.IsTerminal():
		mostLines = linesOnTerminal
	}
	d := r.Describe(mostLines)
	verdict := console.Cell{Text: strings.ToUpper(string(d.Verdict)), Style: d.Verdict.Style()}
	out.Heading(2, verdict, ": "+d.Headline)
	for _, fact := range d.Facts {
		out.Paragraph(fact)
	}
	for _, s := range d.Sections {
		out.Heading(3, console.Cell{Text: string(s.Kind), Style: s.Style()}, ": "+s.Title)
		out.List("- ", s.Lines, s.More)
		out.Advice(console.Advice{Sentence: s.Advice, Command: s.Command})
	}
	if d.Advice != "" {
		out.Break()
		out.Paragraph(d.Advice)
	}
	if d.Command != "" {
		out.Command(d.Command)
	}
}

// Text returns the report alone, for a terminal or a log.
func (r *Report) Text(screen console.Screen, all bool) string {
	out := console.Report{Screen: screen}
	r.Write(&out, all)
	return out.String()
}

// line returns the verdict and the counts of the findings in one line.
func (r *Report) line(screen console.Screen) string {
	line := strings.TrimSuffix(r.Run.Describe()+": "+DescribeCounts(r.Run.Counts), ": ")
	return screen.Paint(r.Verdict.Style(), strings.ToUpper(string(r.Verdict))) + ": " + text.Printable(line) + "\n"
}

// Failures returns a row for each red finding of a run that has just finished, as a JUnit report needs.
// It leaves out the files whose own rows have failed.
func (r *Report) Failures() (failures []pipeline.Row) {
	hasFailedRow := map[results.Key]bool{}
	for i := range r.rows {
		if !r.rows[i].Status.Good() {
			hasFailedRow[results.KeyOf(&r.rows[i])] = true
		}
	}
	for _, f := range r.Findings {
		if !f.Red || f.Kind == Failed && hasFailedRow[f.key()] {
			continue
		}
		failures = append(failures, pipeline.Row{
			File: cmp.Or(f.File, "history"), Solver: f.Solver, Status: pipeline.Status(f.Kind),
			Message: fmt.Sprintf("%s (since run %d)", cmp.Or(f.Detail, string(f.Kind)), f.Since),
		})
	}
	return failures
}
