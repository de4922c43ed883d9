package compare

import (
	"fmt"
	"math"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
)

// kinds is the order of a report.
var kinds = []ChangeKind{
	otherRules, otherAnswer, rounded, newFailure, stillFailing, vanished, appeared, renamed, edited, fixed,
}

// Render returns the report as text, or as Markdown.
func (c *Comparison) Render(markdown bool) string {
	out := &console.Report{Markdown: markdown}
	for _, kind := range kinds {
		addSection(out, string(kind), c.changes[kind])
	}
	if c.tooSlow() {
		addTimes(out, "Slowed most", c.times.SlowedMost(1+c.maxSlowdown/100))
	}
	addTimes(out, "Slower than the rest", c.slower)

	verdict := "Regression"
	green, err := c.Verdict()
	if green {
		verdict = "No regression"
	} else if err != nil {
		verdict = "No verdict"
	}
	out.Break()
	for _, sentence := range c.timeSentences() {
		out.Paragraph(sentence)
	}
	out.Verdict(verdict, ": "+text.Plural(c.common, "file")+" in common.")
	return out.String()
}

func addTimes(out *console.Report, title string, times Times) {
	var rows [][]console.Cell
	for _, t := range times {
		rows = append(rows, []console.Cell{{Text: t.Name()}, {Text: t.Detail()}})
	}
	addSection(out, title, rows)
}

func addSection(out *console.Report, title string, rows [][]console.Cell) {
	if len(rows) == 0 {
		return
	}
	heading := console.Cell{Text: fmt.Sprintf("%s (%d)", title, len(rows))}
	if out.Markdown {
		out.Heading(3, heading, "")
		out.Table(&console.Table{Columns: []console.Column{{Title: "File"}, {Title: "Detail"}}, Rows: rows})
		return
	}
	out.Heading(3, heading, ":")
	for _, row := range rows {
		out.List("- ", []string{row[0].Text + ": " + row[1].Text}, 0)
	}
}

// timeSentences gives the total only where it says something that the geometric mean does not.
func (c *Comparison) timeSentences() []string {
	measure := "The measure is " + c.clock.Describe(c.pace) + "."
	switch len(c.times) {
	case 0:
		return []string{"Time: no file was timed in both runs."}
	case 1:
		const sentence = "Time: %.2f× the old, from one file, so with no confidence interval."
		return []string{fmt.Sprintf(sentence, c.typical.ratio), measure}
	}
	sentences := []string{c.sentence("Time", fmt.Sprintf("geometric mean of %d files", len(c.times)), c.typical)}
	if c.isPastLimit(c.total) || math.Abs(c.total.ratio-c.typical.ratio) >= 0.01 {
		total := c.times.Total()
		basis := text.Duration(total.Old) + " → " + text.Duration(total.New)
		sentences = append(sentences, c.sentence("Total time", basis, c.total))
	}
	if c.clock == Wall && len(c.slower) > 0 {
		measure += " One file's wall time can be an accident, so it fails no job. To be sure, use --cpu-time."
	}
	return append(sentences, measure)
}

func (c *Comparison) sentence(measure, basis string, i interval) string {
	sentence := fmt.Sprintf("%s: %.2f× the old (%s; %.0f%% confidence interval %.2f to %.2f)",
		measure, i.ratio, basis, 100*confidence, i.low, i.high)
	if c.isPastLimit(i) {
		sentence += fmt.Sprintf(", a slowdown past the limit of %g%%", c.maxSlowdown)
	}
	return sentence + "."
}
