// Package audit is the command that says which boundaries a corpus reaches.
package audit

import (
	"cmp"
	"context"
	"crypto/sha256"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// Formats are the values of --format.
var Formats = []string{"text", "json"}

// Run prints the audit, and reports whether every file could be read and every boundary is reached.
func Run(ctx context.Context, c *console.Console, s job.Settings, format string) (green bool, err error) {
	j, err := job.Find(ctx, c, s)
	if err != nil {
		return false, err
	}
	passedOver, err := kattis.KeepTests(j.Corpus)
	if err != nil {
		return false, err
	}
	for i := range passedOver {
		j.Notes.Add(results.Entry(&passedOver[i]))
	}
	if err := j.Open(ctx, nil); err != nil {
		return false, err
	}
	defer j.Discard()
	a := &auditor{Job: j, files: make([]file, len(j.Corpus.Inputs)), unread: []remark{}}
	for _, row := range j.Rows(ctx, a.examine) {
		j.Write(row)
		if results.Failed(row) {
			a.unread = append(a.unread, remark{row.File, results.Outcome(row)})
			j.Notes.Add(results.Entry(row))
		}
	}
	r := a.summarize()
	reportErr := cmp.Or(j.Err(), ctx.Err()) // half an audit would show gaps that are not there
	if reportErr == nil {
		reportErr = r.write(c.Out, format)
	}
	green, err = j.Close(ctx)
	return green && r.Green, cmp.Or(err, reportErr)
}

type auditor struct {
	*job.Job
	files  []file // by the input's index
	unread []remark
}

// A file is what one input holds. It is zero for one that was left out or could not be read.
type file struct {
	kind       puzzle.Kind
	hash       [sha256.Size]byte // of the canonical form
	pastLimits string
	reached    []bool // nil past the limits, since no judge would use the file
}

func (a *auditor) examine(ctx context.Context, task job.Task, row *pipeline.Row) error {
	p, err := task.Worker.Read(ctx, task.Source(), a.Options, row)
	if err != nil {
		return err
	}
	f := file{kind: p.Kind, hash: sha256.Sum256(append(p.Bytes(), byte(p.Kind)))}
	f.pastLimits, err = p.PassedLimit(ctx, task.Worker.Solver())
	if err == nil && f.pastLimits == "" {
		f.reached, err = boundary.Reached(ctx, task.Worker.Solver(), p.Puzzle)
	}
	if err == nil {
		row.Status, a.files[task.Index] = pipeline.OK, f
	}
	return err
}

func (a *auditor) summarize() report {
	r := report{Green: len(a.unread) == 0, Unread: a.unread, LeftOut: a.Tally.LeftOut}
	r.Puzzles, r.Duplicates, r.PastLimits = []coverage{}, []duplicate{}, []remark{} // which are no null in JSON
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
	c := coverage{Puzzle: kind.String(), advice: advise(kind, a.Corpus.Paths())}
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
