package compare

import (
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/text"
)

// Render returns the report as text, or as Markdown.
func (c *Comparison) Render(markdown bool) string {
	var page strings.Builder
	list := func(title string, findings section) {
		if len(findings) == 0 {
			return
		}
		if markdown {
			fmt.Fprintf(&page, "### %s (%d)\n\n| File | Detail |\n| --- | --- |\n", title, len(findings))
		} else {
			fmt.Fprintf(&page, "%s (%d):\n", title, len(findings))
		}
		for _, f := range findings {
			if markdown {
				fmt.Fprintf(&page, "| %s | %s |\n", literal(f.file), literal(f.detail))
			} else {
				fmt.Fprintf(&page, "- %s: %s\n", text.Printable(f.file), text.Printable(f.detail))
			}
		}
		page.WriteByte('\n')
	}
	list("Counted with a different move or modulus", c.rules)
	list("Changed answers", c.changed)
	list("Answers that cannot be compared", c.rounded)
	list("New failures", c.newFailures)
	list("Still failing", c.oldFailures)
	list("Vanished", c.vanished)
	list("Appeared", c.appeared)
	list("Fixed", c.fixed)
	list("Slowed most", c.timing.slowest())

	verdict := "Regression"
	if green, err := c.Verdict(); green {
		verdict = "No regression"
	} else if err != nil {
		verdict = "No verdict"
	}
	if page.WriteString(c.timing.sentence() + "\n"); markdown {
		verdict = "\n**" + verdict + "**"
	}
	fmt.Fprintf(&page, "%s: %s in common.\n", verdict, text.Plural(c.common, "file"))
	return page.String()
}

func (t *timing) sentence() string {
	switch len(t.files) {
	case 0:
		return "Time: no file was timed in both runs."
	case 1:
		return fmt.Sprintf("Time: %.2f× the old, from one file, so with no confidence interval.", t.ratio)
	}
	sentence := fmt.Sprintf("Time: %.2f× the old (geometric mean of %d files; %.0f%% confidence interval %.2f to %.2f)",
		t.ratio, len(t.files), 100*confidence, t.low, t.high)
	if t.tooSlow() {
		sentence += fmt.Sprintf(", a slowdown past the limit of %g%%", t.limit)
	}
	return sentence + "."
}

// literal keeps text from being read as Markdown or HTML in a table's cell.
var literal = func() func(string) string {
	pairs := []string{"&", "&amp;", "<", "&lt;", ">", "&gt;"}
	for _, mark := range "\\`*_[]|~$@#!" {
		pairs = append(pairs, string(mark), `\`+string(mark))
	}
	replacer := strings.NewReplacer(pairs...)
	return func(s string) string { return replacer.Replace(text.Printable(s)) }
}()
