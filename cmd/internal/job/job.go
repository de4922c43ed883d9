// Package job has the three steps of a command over a corpus: find the files (job.go), make a row
// of each on the pool (rows.go), and write the rows (write.go). The command owns the loop between them.
package job

import (
	"cmp"
	"context"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Job is one run of a command over a corpus.
type Job struct {
	Settings
	Console *console.Console
	Corpus  *corpus.Corpus
	// Findings are for standard output, unless the rows go there. Notes are for standard error.
	Findings, Notes *console.List
	Tally           results.Tally

	started time.Time
	solved  bool // the rows are the pool's, so their pace means something
	sink    *output.Sink
	history History
	kept    []pipeline.Row // for the history
	broken  error          // ended the rows early
	fatal   error          // skipped the rest of the files
}

// Find finds the corpus, and makes sure that the outputs would destroy nothing.
func Find(ctx context.Context, c *console.Console, s Settings) (j *Job, err error) {
	j = &Job{Settings: s, Console: c, started: time.Now()}
	j.Findings, j.Notes = console.NewList(s.Outputs.ForPeople(c), s.Verbosity), console.NewList(c.Err, s.Verbosity)
	j.Corpus, err = console.Await(ctx, func() (*corpus.Corpus, error) {
		found, err := corpus.Find(ctx, s.Files, c.In)
		if err != nil {
			return nil, err
		}
		return found, output.Policy{Corpus: found, Reads: s.Reads}.Check(ctx, append(s.Outputs.Targets(), s.Pages...)...)
	})
	if err != nil {
		return j, err
	}
	for _, note := range j.Corpus.Notes {
		c.Notef("note: %s", text.Printable(note))
	}
	return j, nil
}

// OrphanRows returns a row for each of the corpus's orphans.
func (j *Job) OrphanRows() (rows []pipeline.Row) {
	for _, orphan := range j.Corpus.Orphans {
		row := results.OrphanRow(orphan.Name())
		row.Message = cmp.Or(pipeline.UTF8(j.Corpus.Misspelling(orphan)), row.Message)
		rows = append(rows, row)
	}
	return rows
}
