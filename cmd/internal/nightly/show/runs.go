package show

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/page"
)

var verdictMarks = map[history.Verdict]page.Mark{
	history.Green:      {Symbol: "✓", Label: "green", Tone: page.Good},
	history.Red:        {Symbol: "✗", Label: "red", Tone: page.Bad},
	history.NeverEnded: {Symbol: "?", Label: "unfinished", Tone: page.Warning},
}

// markOf shows a run as it stands after its acceptances, as the heading of its report does.
func markOf(run *history.Run) page.Mark {
	if run.Damage != "" {
		return page.Mark{Symbol: "!", Label: "damaged", Tone: page.Warning}
	}
	return verdictMarks[run.VerdictNow]
}

// describeFindings reads as in: 2 changed; accepted: the note.
func describeFindings(run *history.Run) string {
	findings := history.DescribeCounts(run.Counts)
	if run.Acceptance != nil {
		findings = strings.Trim(findings+"; accepted: "+run.Acceptance.Note, ";: ")
	}
	return findings
}

// strip reads as in: Runs 3 to 7: ✓ ✓ ? ✗ ✓
func (v view) strip(screen console.Screen) string {
	const shown = 20
	runs := lastOf(v.runs, shown)
	var marks []string
	for _, run := range runs {
		marks = append(marks, screen.Paint(run.VerdictNow.Style(), markOf(run).Symbol))
	}
	if len(runs) == 1 {
		return fmt.Sprintf("Run %d: %s", runs[0].ID, marks[0])
	}
	return fmt.Sprintf("Runs %d to %d: %s", runs[0].ID, runs[len(runs)-1].ID, strings.Join(marks, " "))
}

// A tile is a run in the page's strip.
type tile struct {
	page.Mark
	ID               int
	Reading          string
	Accepted, Newest bool
}

func (v view) tiles() (tiles []tile) {
	for i, run := range v.runs {
		reading := run.Describe()
		if run.Machine != "" {
			reading += " on " + run.Machine
		}
		reading += " is " + markOf(run).Label + "."
		if findings := describeFindings(run); findings != "" {
			reading += " Findings: " + findings
		}
		tiles = append(tiles, tile{markOf(run), run.ID, reading, run.Acceptance != nil, i == len(v.runs)-1})
	}
	return tiles
}

// table has a row for each run, newest first.
func (v view) table() *console.Table {
	table := &console.Table{Columns: []console.Column{
		{Title: "RUN", Right: true}, {Title: "WHEN"}, {Title: "VERDICT"}, {Title: "FINDINGS", Least: 16},
		{Title: "FILES", Right: true, Optional: true}, {Title: "TOTAL", Right: true, Optional: true},
		{Title: "COMMIT", Optional: true}, {Title: "LABEL", Least: 10, Optional: true},
		{Title: "BATCH", Least: 10, Optional: true}, {Title: "MACHINE", Least: 10, Optional: true},
	}}
	for _, run := range slices.Backward(v.runs) {
		files := ""
		if run.IsFinished() {
			files = strconv.Itoa(run.FileCount)
		}
		commit := fmt.Sprintf("%.7s", run.Commit)
		if run.Uncommitted {
			commit += " + changes"
		}
		const longest = 100
		table.Rows = append(table.Rows, []console.Cell{
			{Text: strconv.Itoa(run.ID)}, {Text: run.When()},
			{Text: markOf(run).Label, Style: run.VerdictNow.Style()},
			{Text: text.Shorten(describeFindings(run), longest)}, {Text: files}, {Text: describeTotal(run)},
			{Text: commit}, {Text: text.Shorten(run.Label, longest)}, {Text: run.Version},
			{Text: text.Shorten(run.Machine, longest)},
		})
	}
	return table
}

// describeTotal reads as in: 24ms cpu, or: 24ms cpu for 200 of 230 files.
func describeTotal(run *history.Run) string {
	t := run.Timing
	if t == nil {
		return ""
	}
	words := text.Duration(t.Total.Time) + " " + string(t.Clock)
	if !isComplete(run) {
		words += fmt.Sprintf(" for %d of %d files", t.Files, run.FileCount+run.Counts[history.Vanished])
	}
	return words
}
