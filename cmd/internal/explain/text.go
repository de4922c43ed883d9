package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
)

type printer struct {
	bytes.Buffer
	screen console.Screen
}

func (p *printer) printf(format string, arguments ...any) {
	fmt.Fprintf(&p.Buffer, format, arguments...)
}

func (e *explanation) text(screen console.Screen) []byte {
	p := &printer{screen: screen}
	p.printf("File:    %s\nRead as: %s, because %s\n", text.Printable(e.File), e.Puzzle, e.Reason)
	p.printf("Board:   %d×%d\nWord:    %s\nMove:    %s\n", e.Rows, e.Cols, e.Word, e.Move)
	p.printf("Answer:  %s (%s)\n", p.screen.Paint(console.Bold, e.Answer), e.arithmetic())
	if e.Board != nil {
		p.printf("\n")
		for _, row := range e.Board {
			p.printf("  %s\n", strings.Join(strings.Split(row, ""), " "))
		}
	}
	for i, s := range e.Steps {
		if e.DiesAt > 0 && s.Position > e.DiesAt {
			break
		}
		if i == 0 || e.Board != nil {
			p.printf("\n")
		}
		live := text.Plural(s.LiveCells, "live cell")
		p.printf("Letter %d, %s: %s, total %s\n", s.Position, p.screen.Paint(console.Bold, s.Letter), live, s.Total)
		p.table(s.Counts)
	}
	if verdict := e.verdict(); verdict != "" {
		p.printf("\n%s\n", verdict)
	}
	if len(e.Paths) > 0 {
		p.printf("\nFirst %s, as (row, column):\n", text.Plural(len(e.Paths), "path"))
	}
	for _, path := range e.Paths {
		for i, at := range path {
			p.printf("%s(%d, %d)", [...]string{"  ", " → "}[min(i, 1)], at[0], at[1])
		}
		p.printf("\n")
	}
	if e.Note != "" {
		p.printf("\nNote: %s.\n", e.Note)
	}
	return p.Bytes()
}

func (e *explanation) arithmetic() string {
	if e.Modulus == "" {
		return "exact"
	}
	return "modulo " + e.Modulus
}

// verdict explains an answer of 0.
func (e *explanation) verdict() string {
	switch {
	case e.DiesAt == 1:
		return fmt.Sprintf("No path: letter 1, %s, is not on the board.", e.Word[:1])
	case e.DiesAt > 1:
		return fmt.Sprintf("No path: the last one dies at letter %d, %c.", e.DiesAt, e.Word[e.DiesAt-1])
	case e.Answer == "0":
		return fmt.Sprintf("There are paths: their number is a multiple of %s.", e.Modulus)
	}
	return ""
}

func (p *printer) table(counts [][]string) {
	width := 1
	for _, row := range counts {
		for _, count := range row {
			width = max(width, len(shortened(count)))
		}
	}
	for _, row := range counts {
		p.printf(" ")
		for _, count := range row {
			style := console.Cyan
			if count == "" {
				style = console.Faint
			}
			p.printf(" %s", p.screen.Paint(style, fmt.Sprintf("%*s", width, cmp.Or(shortened(count), "."))))
		}
		p.printf("\n")
	}
}

// shortened keeps a table's columns narrow. A remainder modulo 1,000,000,007 still fits whole.
func shortened(count string) string {
	if len(count) <= 10 {
		return count
	}
	return fmt.Sprintf("%s.%se%d", count[:1], count[1:4], len(count)-1)
}
