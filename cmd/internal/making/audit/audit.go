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
func Run(ctx context.Context, c *console.Console, s *job.Settings, format string) (green bool, err error) {
	j, err := s.Find(ctx, c)
	if err != nil {
		return false, err
	}
	passedOver, err := kattis.KeepTests(j.Corpus)
	if err != nil {
		return false, err
	}
	out, err := s.Open(ctx, c, j, nil)
	if err != nil {
		return false, err
	}
	defer out.Discard()
	for i := range passedOver {
		out.Notes.Add(results.Entry(&passedOver[i]))
	}
	a := &auditor{job: j, files: make([]file, len(j.Corpus.Inputs)), unread: []remark{}}
	for block := range out.Blocks(ctx, a.examine) {
		for _, row := range block.Failures() {
			a.unread = append(a.unread, remark{row.File, results.Outcome(row)})
			out.Notes.Add(results.Entry(row))
		}
		if err := out.Write(block); err != nil {
			return false, err
		}
	}
	if err := cmp.Or(out.CheckFilter(), ctx.Err()); err != nil { // half an audit would show gaps that are not there
		return false, err
	}
	r := a.summarize()
	r.LeftOut = out.LeftOut()
	writeErr := r.write(c.Out, format)
	_, finishErr := out.Finish(ctx)
	return r.Green, cmp.Or(writeErr, finishErr)
}

type auditor struct {
	job    *pipeline.Job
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

func (a *auditor) examine(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) error {
	p, err := w.Read(ctx, &a.job.Corpus.Inputs[index], &a.job.Options, row)
	if err != nil {
		return err
	}
	f := file{kind: p.Kind, hash: sha256.Sum256(append(p.Bytes(), byte(p.Kind)))}
	f.pastLimits, err = p.PassedLimit(ctx, w.Solver())
	if err == nil && f.pastLimits == "" {
		f.reached, err = boundary.Reached(ctx, w.Solver(), p.Puzzle)
	}
	if err == nil {
		row.Status, a.files[index] = pipeline.OK, f
	}
	return err
}

func (a *auditor) summarize() report {
	r := report{Green: len(a.unread) == 0, Unread: a.unread}
	r.Puzzles, r.Duplicates, r.PastLimits = []coverage{}, []duplicate{}, []remark{} // which are no null in JSON
	firstWith := map[[sha256.Size]byte]string{}
	for i, f := range a.files {
		name := a.job.Corpus.Inputs[i].Name()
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
			r.Puzzles = append(r.Puzzles, c)
			r.Green = r.Green && c.Reached == len(c.Boundaries)
		}
	}
	return r
}

func (a *auditor) coverageOf(kind puzzle.Kind) coverage {
	c := coverage{Puzzle: kind.String(), advice: a.advise(kind)}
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
				c.Boundaries[b].First = a.job.Corpus.Inputs[i].Name()
				c.Reached++
			}
			c.Boundaries[b].Files++
		}
	}
	return c
}
