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
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A report is all that the command has found.
type report struct {
	started time.Time
	rules   kattis.Rules

	scorecards []*scorecard
	all        bool     // the notes leave out nothing
	total      int      // the files that could be judged
	files      []string // those of them that some solver ran on
	// These fail the command, though no solver is to blame: the inputs that could not be judged, the
	// programs that batch cannot build, and the expected files that no input was compared with.
	unjudgedFiles, unjudgedPrograms, leftovers []pipeline.Row

	passedOver []pipeline.Row // what lay among the tests or the solvers, and is neither
	leftOut    int
	// makeAnswers is the command that writes the answers that a package lacks, if it lacks any.
	makeAnswers string

	interrupted bool
}

// isOpen reports whether the run was interrupted before a file that could change the solver's verdict.
func (r *report) isOpen(s *scorecard) bool {
	return r.interrupted && s.entrant.Unbuilt == nil && s.ran < r.total && len(s.forbidden()) == 0
}

func (r *report) isAsExpected(s *scorecard) bool {
	return s.entrant.Unbuilt == nil && len(s.forbidden()) == 0 && !s.lacksFailure() && !r.isOpen(s) && !r.lacksMargin(s)
}

// lacksMargin reports whether a solver comes too near the time limit of its package.
func (r *report) lacksMargin(s *scorecard) bool {
	return r.rules.HoldsToMargin(s.entrant.Expected) && len(s.forbidden()) == 0 && r.leastLimitFor(s) > r.rules.Limits.CPU
}

func (r *report) surprises() (n int) {
	for _, s := range r.scorecards {
		if !r.isAsExpected(s) {
			n++
		}
	}
	return n
}

func (r *report) notJudged() []pipeline.Row {
	return slices.Concat(r.unjudgedPrograms, r.unjudgedFiles, r.leftovers)
}

func (r *report) isGreen() bool {
	return r.surprises() == 0 && len(r.notJudged()) == 0 && !r.interrupted
}

// summary reads as in "3 solvers on 100 files, 1 not as expected". What was not judged comes before that,
// or a report that fails for it would seem to blame the solvers.
func (r *report) summary() string {
	var parts []string
	if n := len(r.unjudgedFiles); n > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s could not be judged", n, text.Plural(n+r.total, "file")))
	}
	if n := len(r.unjudgedPrograms); n > 0 {
		parts = append(parts, text.Plural(n, "program")+" could not be judged")
	}
	if n := len(r.leftovers); n > 0 {
		parts = append(parts, text.Plural(n, "answer")+" had no input")
	}

	files := text.Plural(r.total, "file")
	if len(r.files) < r.total {
		files = fmt.Sprint(len(r.files), " of ", files)
	}
	solvers := fmt.Sprintf("%s on %s", text.Plural(len(r.scorecards), "solver"), files)
	switch {
	case r.interrupted:
		solvers += ", interrupted"
	case r.surprises() > 0:
		solvers += fmt.Sprint(", ", r.surprises(), " not as expected")
	case r.isGreen():
		solvers += ", all as expected"
	case r.total > 0:
		solvers += ", as expected"
	}
	if r.leftOut > 0 {
		solvers += fmt.Sprint(", ", r.leftOut, " left out")
	}
	return strings.Join(append(parts, solvers), "; ")
}

func (r *report) table() *console.Table {
	t := &console.Table{Columns: []console.Column{
		{Title: "SOLVER", Least: 16}, {Title: "VERDICT"}, {Title: "PASSED", Right: true},
		{Title: "FIRST FAILURE", Least: 13}, {Title: "CPU", Right: true}, {Title: "SLOWEST FILE", Least: 12},
		{Title: "MEMORY", Right: true}, {Title: "TIME RATIO"},
	}}
	for _, s := range r.scorecards {
		verdict := console.Cell{Text: strings.Join(s.verdicts(), ", "), Style: console.Green}
		switch {
		case r.isOpen(s):
			verdict.Style = console.Yellow
		case r.lacksMargin(s):
			verdict.Text, verdict.Style = verdict.Text+" (too near the limit)", console.Red
		case !r.isAsExpected(s) && s.entrant.Expected.MustFail() && s.mostCPU() > 0:
			verdict.Text, verdict.Style = verdict.Text+" (unexpected)", console.Red
		case !r.isAsExpected(s):
			verdict.Style = console.Red
		case s.entrant.Expected.MustFail():
			verdict.Text += " (expected)"
		case !s.entrant.Expected.MustPass():
			verdict = console.Cell{Text: verdict.Text + " (no rule)"}
		}
		passed := fmt.Sprintf("%d/%d", s.passed, r.total)
		if s.entrant.Unbuilt == nil && s.ran < r.total {
			passed += fmt.Sprintf(" (%d not run)", r.total-s.ran)
		}
		var firstFailure, cpu, slowest, memory string
		if len(s.failures) > 0 {
			firstFailure = r.files[s.failures[0].file]
		}
		if s.mostCPU() > 0 {
			cpu, slowest = text.Duration(s.mostCPU()), r.files[s.slowest]
			memory = humanize.IBytes(uint64(s.peakKiB) << 10)
		}
		t.Rows = append(t.Rows, []console.Cell{
			{Text: s.entrant.Name}, verdict, {Text: passed}, {Text: firstFailure},
			{Text: cpu}, {Text: slowest}, {Text: memory}, {Text: r.ratioOf(s).String()},
		})
	}
	return t
}

// limitsUsed is a sentence.
func (r *report) limitsUsed() string {
	cpu, wall, memory := "none on CPU time", "none on wall time", "none on memory"
	if r.rules.Limits.CPU > 0 {
		cpu = fmt.Sprint(r.rules.Limits.CPU, " of CPU time")
	}
	if r.rules.Limits.Wall > 0 {
		wall = fmt.Sprint(r.rules.Limits.Wall, " of wall time")
	}
	if r.rules.Limits.Memory > 0 {
		memory = humanize.IBytes(uint64(r.rules.Limits.Memory)) + " of memory"
	}
	var packages string
	if len(r.rules.Manifests) > 0 {
		packages = " for the package of " + strings.Join(r.rules.Manifests, " and ")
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
	addLimits := func() {
		if len(r.rules.Manifests) > 0 { // or else they are on the command line
			out.Break()
			out.Paragraph(r.limitsUsed())
		}
		if g := r.suggestLimit(); g != nil {
			out.Break()
			out.Paragraph(g.reason)
		}
	}
	if markdown { // whose end may be cut off, and which is read without standard error
		out.Verdict(r.summary(), "")
		out.Table(r.table())
		addLimits()
	} else {
		addFitted(&out, r.table())
	}
	for _, n := range r.notes() {
		out.Heading(3, console.Cell{Text: n.Title, Style: console.Bold}, "")
		var lines []string
		for i, item := range n.Items {
			lines = append(lines, item.Line)
			if len(item.Output) > 0 || i == len(n.Items)-1 {
				out.List("  ", lines, 0)
				out.Output(item.Output)
				lines = nil
			}
		}
	}
	if !markdown {
		addLimits()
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
		verdicts.Rows = append(verdicts.Rows, row[:firstCost])
		costs.Rows = append(costs.Rows, slices.Concat(row[:1], row[firstCost:]))
	}
	out.Table(&verdicts)
	out.Break()
	out.Table(&costs)
}

// junit has a test case for each solver, which fails if the solver surprised.
func (r *report) junit() ([]byte, error) {
	rows := slices.Concat(r.notJudged(), r.passedOver)
	for _, sentence := range r.rules.Unfollowed {
		rows = append(rows, pipeline.Row{File: "not followed", Status: pipeline.Skipped, Message: sentence})
	}
	for _, s := range r.scorecards {
		row := pipeline.Row{File: s.entrant.Name, Status: pipeline.OK}
		for _, run := range s.runs {
			row.Solve += run.cpu
		}
		switch {
		case r.interrupted:
			row.Fail(pipeline.Skipped, "interrupted")
		case s.entrant.Unbuilt != nil:
			row.Fail(pipeline.Error, s.entrant.Unbuilt.Cause())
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
