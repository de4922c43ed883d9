// Package show is the command that reports on a history: as text, Markdown or JSON, and as a page.
package show

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output"
)

// Options are the flags of history show.
type Options struct {
	Format string
	HTML   string
	Last   int // 0 for all
	All    bool
}

// A view is the part of a history that is shown.
type view struct {
	history *history.History
	report  *history.Report
	runs    []*history.Run // oldest first
	all     []*history.Run // also those before them
}

// Run prints the report on the latest run, and reports whether that is green.
func Run(ctx context.Context, c *console.Console, dir string, o Options) (green bool, err error) {
	v, err := load(ctx, dir, o.Last)
	if err != nil {
		return false, err
	}
	target := output.Target{Flag: "--html", Path: o.HTML, Format: output.HTML}
	if err := (output.Policy{}).Check(target); err != nil {
		return false, err
	}
	err = output.WritePage(c, o.HTML, func() ([]byte, error) { return v.page(ctx, o.All) })
	switch {
	case err != nil || o.HTML == "-":
	case o.Format == "json":
		err = v.writeJSON(c.Out)
	default:
		_, err = io.WriteString(c.Out, v.text(c.Out.Screen, o))
	}
	return v.report.IsGreen(), err
}

func (v view) text(screen console.Screen, o Options) string {
	out := console.Report{Screen: screen, Markdown: o.Format == "markdown"}
	v.report.Write(&out, o.All)
	out.Break()
	if o.Last > 0 {
		out.Table(v.table())
		return out.String()
	}
	screen.Colour = screen.Colour && !out.Markdown
	return out.String() + v.strip(screen) + "\n"
}

func load(ctx context.Context, dir string, last int) (v view, err error) {
	v.history, err = history.Open(ctx, dir)
	if err != nil {
		return v, err
	}
	v.all, err = v.history.Runs(ctx)
	if err != nil {
		return v, err
	}
	v.report, err = v.history.Latest(ctx, v.all)
	if err != nil {
		return v, err
	}
	v.runs = lastOf(v.all, cmp.Or(last, len(v.all)))
	return v, nil
}

func lastOf(runs []*history.Run, count int) []*history.Run { return runs[max(0, len(runs)-count):] }

type jsonRun struct {
	ID int `json:"id"`
	history.Start
	Verdict  history.Verdict             `json:"verdict"`
	Files    int                         `json:"files"`
	Counts   map[history.FindingKind]int `json:"counts,omitempty"`
	Timing   *history.Timing             `json:"timing,omitempty"`
	Accepted *jsonAcceptance             `json:"accepted,omitempty"`
	Damage   string                      `json:"damage,omitempty"`
}

type jsonAcceptance struct {
	Time time.Time `json:"time"`
	Note string    `json:"note"`
}

func (v view) writeJSON(to io.Writer) error {
	runs := make([]jsonRun, len(v.runs))
	for i, run := range v.runs {
		runs[i] = jsonRun{
			ID: run.ID, Start: run.Start, Verdict: run.Verdict, Files: run.FileCount, Counts: run.Counts,
			Timing: run.Timing, Damage: run.Damage,
		}
		if run.Acceptance != nil {
			runs[i].Accepted = &jsonAcceptance{run.Acceptance.Time, run.Acceptance.Note}
		}
	}
	runs[len(runs)-1].Verdict = v.report.Verdict
	return json.NewEncoder(to).Encode(struct {
		Runs     []jsonRun         `json:"runs"`
		Findings []history.Finding `json:"findings"`
	}{runs, v.report.Findings})
}
