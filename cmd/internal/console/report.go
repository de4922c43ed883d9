package console

import (
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A Report is written once, and comes out as text for a screen or as Markdown. It escapes the text itself.
type Report struct {
	Screen   Screen
	Markdown bool

	page strings.Builder
	full bool
}

// mostMarkdown keeps a report well below the 1 MiB at which GitHub drops a step summary.
const mostMarkdown = 768 << 10

func (r *Report) String() string { return r.page.String() }

// line adds a line in whichever of its two forms is wanted.
func (r *Report) line(plain, markdown string) {
	switch {
	case !r.Markdown:
		r.page.WriteString(plain + "\n")
	case r.full:
	case r.page.Len() > mostMarkdown:
		r.page.WriteString("\nThe report is cut off here.\n")
		r.full = true
	default:
		r.page.WriteString(markdown + "\n")
	}
}

// Break leaves one empty line, unless the report is empty.
func (r *Report) Break() {
	if r.page.Len() > 0 && !strings.HasSuffix(r.String(), "\n\n") {
		r.line("", "")
	}
}

// startBlock is the break that Markdown needs before each part.
func (r *Report) startBlock() {
	if r.Markdown {
		r.Break()
	}
}

// Heading starts a part with a label in a style, and what follows it. level is Markdown's.
func (r *Report) Heading(level int, label Cell, rest string) {
	r.Break()
	r.line(r.Screen.Wrap(r.Screen.Paint(label.Style, text.Printable(label.Text))+text.Printable(rest), "  "),
		strings.Repeat("#", level)+" "+literal(label.Text+rest))
}

// Paragraph adds some sentences.
func (r *Report) Paragraph(sentences string) {
	r.startBlock()
	r.line(r.Screen.Wrap(text.Printable(sentences), ""), literal(sentences))
}

// Verdict adds a sentence whose start stands out in Markdown.
func (r *Report) Verdict(start, rest string) {
	r.startBlock()
	r.line(r.Screen.Wrap(text.Printable(start+rest), ""), "**"+literal(start)+"**"+literal(rest))
}

// List adds items, and says how many more were left out. On a screen each follows the bullet. A
// dash there keeps a file's name from starting the line, where a CI system would obey it.
func (r *Report) List(bullet string, items []string, more int) {
	r.startBlock()
	hanging := "  " + bullet[:len(bullet)-len(strings.TrimLeft(bullet, " "))]
	for _, item := range items {
		r.line(r.Screen.Wrap(bullet+text.Printable(item), hanging), "- "+literal(item))
	}
	if more > 0 {
		r.line(r.Screen.Paint(Faint, fmt.Sprintf("  … and %d more, which --all shows", more)),
			fmt.Sprintf("- … and %d more", more))
	}
}

// Table adds a table.
func (r *Report) Table(t *Table) {
	r.startBlock()
	if r.Markdown {
		r.line("", strings.TrimSuffix(t.markdown(), "\n"))
	} else {
		r.page.WriteString(t.Text(r.Screen))
	}
}

// Output adds printable lines that must stay as they are, such as a compiler's. Each starts with
// a bar, so that none can close Markdown's fence or be taken for a CI system's command.
func (r *Report) Output(lines []string) {
	if len(lines) > 0 {
		r.startBlock()
		r.line("  | "+strings.Join(lines, "\n  | "), "```text\n| "+strings.Join(lines, "\n| ")+"\n```")
	}
}

// Command adds a printable command to copy.
func (r *Report) Command(command string) {
	r.startBlock()
	r.line("  "+r.Screen.Paint(Bold, command), "    "+command)
}

// Advice ends a list with what to do about it, unless the advice is empty.
func (r *Report) Advice(a Advice) {
	if a.Sentence != "" {
		r.startBlock()
		r.line(r.Screen.Wrap("  "+text.Printable(a.Sentence), "  "), literal(a.Sentence))
	}
	if a.Command != "" {
		r.startBlock()
		r.line("    "+r.Screen.Paint(Bold, text.Printable(a.Command)), "    "+text.Printable(a.Command))
	}
}
