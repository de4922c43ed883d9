package job

import (
	"cmp"
	"context"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A History gives a job its verdict, by comparing the rows with those of earlier runs.
type History interface {
	// Begin is called once the job is sure to start.
	Begin(ctx context.Context) error
	// Judge prints a report, which lists every row that is not good, with any advice on its status.
	Judge(ctx context.Context, rows []pipeline.Row, advice map[string]console.Advice, to *console.Stream, v console.Verbosity) (green bool, err error)
}

// Open opens the outputs, so that one that cannot be written is found before any solving. The
// history may be nil. An open job must be closed or discarded.
func (j *Job) Open(ctx context.Context, history History) (err error) {
	if j.history = history; history != nil {
		j.Findings.Omit, j.Notes.Omit = isInReport, isInReport
		j.kept = make([]pipeline.Row, 0, len(j.Corpus.Inputs)+len(j.Corpus.Orphans))
		if err := history.Begin(ctx); err != nil {
			return err
		}
	}
	j.sink, err = output.OpenSink(ctx, j.Console, j.Outputs)
	return err
}

// isInReport reports whether a line about a file would say what a history's report says. Under
// GitHub Actions it does not, since it annotates the file.
func isInReport(entry console.Entry) bool {
	return results.IsStatus(entry.Kind) && !console.UnderGitHub()
}

// Write counts a row, and adds it to the outputs.
func (j *Job) Write(row *pipeline.Row) {
	if j.history != nil {
		j.kept = append(j.kept, *row)
	}
	j.Tally.Add(row)
	j.sink.Add(row)
}

func (j *Job) flush() error {
	if err := j.sink.Flush(); err != nil {
		return err
	}
	_ = j.Notes.Flush() // a closed standard error is no reason to fail
	return j.Findings.Flush()
}

// Close puts the outputs in place, prints the summary, and reports whether the run is green.
func (j *Job) Close(ctx context.Context) (green bool, err error) {
	if green, err = j.commit(ctx); err != nil {
		return false, err
	}
	pace := ""
	if j.solved {
		pace = results.Pace(j.Tally.Files-j.Tally.Count(pipeline.Skipped), time.Since(j.started))
	}
	if !j.Verbosity.Quiet {
		j.Console.Notef("%s", j.Tally.Summary(j.Console.Err.Screen, pace))
	}
	return green, j.fatal
}

// Commit is Close for a command with a summary and a verdict of its own.
func (j *Job) Commit(ctx context.Context) error {
	_, err := j.commit(ctx)
	return cmp.Or(err, j.fatal)
}

func (j *Job) commit(ctx context.Context) (green bool, err error) {
	if j.broken != nil {
		return false, j.broken
	}
	if err := j.Findings.Flush(); err != nil {
		return false, err
	}
	commitErr := j.sink.Commit()
	_ = j.Notes.Flush()
	green = j.Tally.Green()
	if j.history != nil {
		advice := map[string]console.Advice{}
		j.Findings.Advice(advice)
		j.Notes.Advice(advice)
		green, err = j.history.Judge(ctx, j.kept, advice, j.Outputs.ForPeople(j.Console), j.Verbosity)
	}
	_ = j.Notes.Close()
	return green, cmp.Or(commitErr, err, j.Findings.Close())
}

// Discard leaves the old output files as they were. It does nothing after Close.
func (j *Job) Discard() { j.sink.Discard() }
