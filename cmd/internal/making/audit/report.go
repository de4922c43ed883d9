package audit

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
)

// A report is the whole audit, as JSON has it.
type report struct {
	Green      bool        `json:"green"`
	Puzzles    []coverage  `json:"puzzles"`
	Duplicates []duplicate `json:"duplicates"`
	PastLimits []remark    `json:"past_limits"`
	Unread     []remark    `json:"unread"`
	LeftOut    int         `json:"left_out"`
}

type coverage struct {
	Puzzle     string  `json:"puzzle"`
	Files      int     `json:"files"`
	Reached    int     `json:"reached"`
	Boundaries []tally `json:"boundaries"`
	advice     advice
}

type tally struct {
	Name  string `json:"name"`
	About string `json:"about"`
	Files int    `json:"files"`
	First string `json:"first"`
}

type duplicate struct {
	File   string `json:"file"`
	SameAs string `json:"same_as"`
}

type remark struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func (r *report) write(to *console.Stream, format string) error {
	if format == "json" {
		encoder := json.NewEncoder(to)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	}
	var page strings.Builder
	line := func(style console.Style, label, rest string) {
		page.WriteString(to.Wrap(to.Paint(style, label+":")+" "+text.Printable(rest), "  ") + "\n")
	}
	for _, c := range r.Puzzles {
		page.WriteString(c.table(to.Screen).Text(to.Screen) + "\n")
		for _, b := range c.Boundaries {
			if b.Files == 0 && to.IsTerminal() {
				line(console.Red, c.Puzzle+" "+b.Name, b.About)
			}
		}
	}
	for _, d := range r.Duplicates {
		line(console.Yellow, "duplicate", d.File+": the same puzzle as "+d.SameAs)
	}
	for _, past := range r.PastLimits {
		line(console.Yellow, "past the limits", past.File+": "+past.Message)
	}
	for _, c := range r.Puzzles {
		files := text.Plural(c.Files, "file")
		reached := fmt.Sprintf("%d of %d boundaries reached by %s", c.Reached, len(c.Boundaries), files)
		if c.Reached == len(c.Boundaries) {
			line(console.Green, c.Puzzle, reached)
			continue
		}
		line(console.Red, c.Puzzle, reached+"; "+c.advice.task)
		page.WriteString("  " + c.advice.command + "\n")
	}
	_, err := io.WriteString(to, page.String())
	return err
}

// table gives the first file of a boundary that is reached, and otherwise what such a file needs.
// A terminal has no room for that, and gets it below the table.
func (c *coverage) table(screen console.Screen) *console.Table {
	t := &console.Table{Columns: []console.Column{
		{Title: strings.ToUpper(c.Puzzle) + " BOUNDARY"}, {Title: "FILES", Right: true},
		{Title: "FIRST FILE", Least: 20},
	}}
	for _, b := range c.Boundaries {
		files, first := console.Cell{Text: strconv.Itoa(b.Files)}, console.Cell{Text: b.First}
		if b.Files == 0 {
			files.Style, first = console.Red, console.Cell{Text: "not reached", Style: console.Red}
			if !screen.IsTerminal() {
				first.Text += ": " + b.About
			}
		}
		t.Rows = append(t.Rows, []console.Cell{{Text: b.Name}, files, first})
	}
	return t
}
