package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
)

// shownOfEach is how many entries of one kind a terminal gets, unless all are asked for.
const shownOfEach = 5

// A List is lines about files. A pipe or a file gets each line as it comes. A person gets them at
// the end, grouped by kind: the first few of each, a count of the rest, and what to do about them.
type List struct {
	// Omit, if set, says which entries something else reports, along with the advice on them.
	Omit func(Entry) bool

	to      *Stream
	all     bool
	pending []byte
	groups  []*group
}

// An Entry is what there is to say about one file.
type Entry struct {
	Kind  string
	Style Style
	// Line is printable, and stands on its own. Brief goes under the kind's heading.
	Line, Brief string
}

type group struct {
	first  Entry
	briefs []string
	count  int
	advice Advice
}

// Advice is a sentence, and the printable command that it leads to.
type Advice struct {
	Sentence string `json:"sentence"`
	Command  string `json:"command"`
}

// NewList starts a list on a stream.
func NewList(to *Stream, v Verbosity) *List { return &List{to: to, all: v.All} }

// Add takes an entry, which is written at the next Flush or at Close.
func (l *List) Add(e Entry) {
	g := l.groupOf(e.Kind)
	if g == nil {
		g = &group{first: e}
		l.groups = append(l.groups, g)
	}
	g.count++
	switch {
	case l.Omit != nil && l.Omit(e):
	case !l.to.IsTerminal() || l.to.GitHub:
		l.pending = append(append(l.pending, e.Line...), '\n')
	case l.all || g.count <= shownOfEach:
		g.briefs = append(g.briefs, text.Printable(e.Brief))
	}
}

func (l *List) groupOf(kind string) *group {
	if i := slices.IndexFunc(l.groups, func(g *group) bool { return g.first.Kind == kind }); i >= 0 {
		return l.groups[i]
	}
	return nil
}

// Advise ends a kind's group, if it has one, with a sentence and the command that it leads to.
func (l *List) Advise(kind, sentence string, command func() string) {
	if g := l.groupOf(kind); g != nil {
		g.advice = Advice{sentence, command()}
	}
}

// Advice adds to a map the advice on each kind.
func (l *List) Advice(byKind map[string]Advice) {
	for _, g := range l.groups {
		if g.advice.Sentence != "" {
			byKind[g.first.Kind] = g.advice
		}
	}
}

// Flush writes the lines that need not wait.
func (l *List) Flush() (err error) {
	if len(l.pending) > 0 {
		_, err = l.to.Write(l.pending)
	}
	l.pending = l.pending[:0]
	return err
}

// Close writes what is left.
func (l *List) Close() error {
	for _, g := range l.groups {
		if g.briefs == nil {
			continue
		}
		lines := []string{l.to.Paint(g.first.Style, g.first.Kind) + ": " + text.Plural(g.count, "file")}
		for _, brief := range g.briefs {
			lines = append(lines, l.to.Wrap("  "+brief, "    "))
		}
		if rest := g.count - len(g.briefs); rest > 0 {
			lines = append(lines, l.to.Paint(Faint, fmt.Sprintf("  … and %d more, which --all shows", rest)))
		}
		if g.advice.Sentence != "" {
			lines = append(lines, l.to.Wrap("  "+g.advice.Sentence, "  "))
		}
		if g.advice.Command != "" {
			lines = append(lines, "    "+l.to.Paint(Bold, g.advice.Command))
		}
		l.pending = append(l.pending, strings.Join(lines, "\n")+"\n\n"...)
	}
	l.groups = nil
	return l.Flush()
}
