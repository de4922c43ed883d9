// Package audit is the command that says which boundaries a corpus reaches.
package audit

import (
	"context"
	"crypto/sha256"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/puzzle"
)

// Formats are the values of --format.
var Formats = []string{"text", "json"}

// Run prints the audit, and reports whether every file could be read and every boundary is reached.
func Run(ctx context.Context, c *console.Console, s job.Settings, format string) (green bool, err error) {
	job, err := job.NewJob(ctx, c, s)
	if err != nil {
		return false, err
	}
	a := &auditor{Job: job, format: format, files: make([]file, len(job.Corpus.Inputs)), unread: []remark{}}
	green, err = job.Run(ctx, a)
	return green && a.report.Green, err
}

type auditor struct {
	*job.Job
	format string
	files  []file // by the input's index
	unread []remark
	report report
}

// A file is what one input holds. It is zero for one that was left out or could not be read.
type file struct {
	kind       puzzle.Kind
	hash       [sha256.Size]byte // of the canonical form
	pastLimits string
	reached    []bool // nil past the limits, since no judge would use the file
}

func (a *auditor) Process(ctx context.Context, task job.Task) (outcome job.Outcome, err error) {
	p, err := task.Read(ctx, &outcome.Row, 0)
	if err != nil {
		return outcome, err
	}
	f := file{kind: p.Kind, hash: sha256.Sum256(append(p.Bytes(), byte(p.Kind)))}
	f.pastLimits, err = job.PassedLimit(ctx, task.Worker.Solver(), p)
	if err == nil && f.pastLimits == "" {
		f.reached, err = boundary.Reached(ctx, task.Worker.Solver(), p)
	}
	if err == nil {
		outcome.Status, a.files[task.Index] = results.OK, f
	}
	return outcome, err
}

func (a *auditor) Report(outcome *job.Outcome) {
	if !outcome.Status.Good() {
		a.unread = append(a.unread, remark{outcome.File, outcome.Outcome()})
		a.Notes.Add(outcome.Entry())
	}
}

func (a *auditor) Finish(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err // half an audit would show gaps that are not there
	}
	a.report = a.summarize()
	return a.report.write(a.Console.Out, a.format)
}

func (a *auditor) summarize() report {
	r := report{Green: len(a.unread) == 0, Puzzles: []coverage{}, Duplicates: []duplicate{}, PastLimits: []remark{}, Unread: a.unread, LeftOut: a.Tally.LeftOut}
	firstWith := map[[sha256.Size]byte]string{}
	for i, f := range a.files {
		name := a.Corpus.Inputs[i].Name()
		if first, seen := firstWith[f.hash]; seen {
			r.Duplicates = append(r.Duplicates, duplicate{name, first})
		} else if f.kind != 0 {
			firstWith[f.hash] = name
		}
		if f.pastLimits != "" {
			r.PastLimits = append(r.PastLimits, remark{name, f.pastLimits})
		}
	}
	for _, kind := range puzzle.Kinds() {
		if c := a.coverageOf(kind); c.Files > 0 {
			r.Puzzles, r.Green = append(r.Puzzles, c), r.Green && c.Reached == len(c.Boundaries)
		}
	}
	return r
}

func (a *auditor) coverageOf(kind puzzle.Kind) coverage {
	c := coverage{Puzzle: kind.String()}
	for _, b := range boundary.Of(kind) {
		c.Boundaries = append(c.Boundaries, tally{Name: b.Name, About: b.About})
	}
	for i, f := range a.files {
		if f.kind != kind {
			continue
		}
		c.Files++
		for b, isReached := range f.reached {
			if !isReached {
				continue
			}
			if c.Boundaries[b].Files == 0 {
				c.Boundaries[b].First = a.Corpus.Inputs[i].Name()
				c.Reached++
			}
			c.Boundaries[b].Files++
		}
	}
	return c
}
