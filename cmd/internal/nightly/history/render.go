package history

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
)

// The most lines of one section, unless all are asked for.
const linesOnTerminal, linesInLog = 5, 20

// Text returns the report for a terminal or a log.
func (r *Report) Text(screen console.Screen, all bool) string {
	mostLines := linesInLog
	if all {
		mostLines = 0
	} else if screen.IsTerminal() {
		mostLines = linesOnTerminal
	}
	d := r.Describe(mostLines)
	lines := []string{screen.Wrap(screen.Paint(d.Verdict.Style(), strings.ToUpper(string(d.Verdict)))+": "+text.Printable(d.Headline), "  ")}
	for _, fact := range d.Facts {
		lines = append(lines, screen.Wrap(text.Printable(fact), ""))
	}
	for _, s := range d.Sections {
		lines = append(lines, "", screen.Wrap(screen.Paint(s.Style(), string(s.Kind))+": "+text.Printable(s.Title), "  "))
		for _, line := range s.Lines {
			// The dash keeps a file's name from starting the line, where a CI system would obey it.
			lines = append(lines, screen.Wrap("- "+text.Printable(line), "  "))
		}
		if s.More > 0 {
			lines = append(lines, screen.Paint(console.Faint, fmt.Sprintf("  … and %d more, which --all shows", s.More)))
		}
	}
	if d.Advice != "" {
		lines = append(lines, "", screen.Wrap(d.Advice, ""), "  "+screen.Paint(console.Bold, d.Command))
	}
	return strings.Join(lines, "\n") + "\n"
}

// Markdown returns the report for a job's summary. Its sections are few and short, so it stays far
// below the 1 MiB at which GitHub drops one.
func (r *Report) Markdown() string {
	d := r.Describe(linesInLog)
	blocks := []string{"## " + strings.ToUpper(string(d.Verdict)) + ": " + console.Literal(d.Headline)}
	for _, fact := range d.Facts {
		blocks = append(blocks, console.Literal(fact))
	}
	for _, s := range d.Sections {
		var list []string
		for _, line := range s.Lines {
			list = append(list, "- "+console.Literal(line))
		}
		if s.More > 0 {
			list = append(list, fmt.Sprintf("- … and %d more", s.More))
		}
		blocks = append(blocks, "### "+string(s.Kind)+": "+console.Literal(s.Title), strings.Join(list, "\n"))
	}
	if d.Advice != "" {
		blocks = append(blocks, d.Advice, "    "+d.Command)
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// FinishAndPrint is Finish for a command that has made the rows itself. It prints the report.
func (r *Recording) FinishAndPrint(ctx context.Context, rows []results.Row, to *console.Stream, v console.Verbosity) (green bool, err error) {
	report, err := r.Finish(ctx, results.CSV(rows), rows)
	if err != nil {
		return false, err
	}
	_, err = io.WriteString(to, report.Text(to.Screen, v.All))
	return report.Verdict == Green, err
}

// Repeats reports whether a command's own line about a file would say what the report says. Under
// GitHub Actions it does not, since it annotates the file.
func Repeats(entry console.Entry) bool { return results.IsStatus(entry.Kind) && !console.UnderGitHub() }

// Line returns the verdict and the counts of the findings in one line.
func (r *Report) Line(screen console.Screen) string {
	line := strings.TrimSuffix(r.Run.Describe()+": "+DescribeCounts(r.Run.Counts), ": ")
	return screen.Paint(r.Verdict.Style(), strings.ToUpper(string(r.Verdict))) + ": " + text.Printable(line) + "\n"
}
