package job

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// Work fills in the row of one input, beside others. It may be run again, as a pipeline.Task may.
// An error becomes the row's status, unless it is pipeline.ErrLeftOut.
type Work func(ctx context.Context, task Task, row *pipeline.Row) error

// Solve is the Work of counting an input's answer.
func Solve(ctx context.Context, task Task, row *pipeline.Row) error {
	_, err := task.Worker.Solve(ctx, task.Source(), task.job.Options, row)
	return err
}

// Rows works on the inputs in parallel, and yields each one's index and row, in input order. Even
// after an interrupt each input has a row. The row is valid until the next, and leaving the loop
// stops the pool. The job must be open, since what the loop writes is flushed as it goes.
func (j *Job) Rows(ctx context.Context, work Work) iter.Seq2[int, *pipeline.Row] {
	return func(yield func(int, *pipeline.Row) bool) {
		progress := j.Console.StartProgress(j.Verbosity, len(j.Corpus.Inputs), "files")
		defer progress.Stop()
		working, stop := context.WithCancel(ctx)
		defer stop()
		err := pipeline.Run(working, j.Pool, len(j.Corpus.Inputs), j.task(work, progress), func(finished []pipeline.Result[pipeline.Row]) error {
			for i := range finished {
				row := j.rowOf(ctx, &finished[i])
				if row == nil {
					continue
				}
				// Files in flight are stopped only now, so that those before the failure finish.
				if j.fatal != nil || j.FailFast && !row.Status.Good() {
					stop()
				}
				if !yield(finished[i].Index, row) {
					return context.Canceled
				}
			}
			return j.flush()
		})
		j.solved = true
		switch {
		case err != nil && !errors.Is(err, context.Canceled): // the rows tell of that
			j.broken = err
		case j.Tally.LeftOut > 0 && j.Tally.LeftOut == len(j.Corpus.Inputs) && j.Files.Shard.Count == 0:
			j.broken = j.NothingLeft(j.Tally.LeftOut)
		}
	}
}

// Err says why the rows that were yielded are not a whole run, if they are not. Close returns it too.
func (j *Job) Err() error { return j.broken }

// task is the work with its progress, and with the files after a failure that ends the job skipped.
func (j *Job) task(work Work, progress *console.Progress) pipeline.Task[pipeline.Row] {
	var cutoff Cutoff
	// A row that is handed to work lives on the heap, where it would be most of a small file's garbage.
	spareRows := sync.Pool{New: func() any { return new(pipeline.Row) }}
	return func(ctx context.Context, worker *pipeline.Worker, index int) (pipeline.Row, error) {
		if cutoff.Excludes(index) {
			return pipeline.Row{}, context.Canceled
		}
		row, _ := spareRows.Get().(*pipeline.Row)
		defer spareRows.Put(row)
		*row = pipeline.Row{}
		err := work(ctx, Task{j, worker, index}, row)
		switch {
		case worker.WillRepeat() || errors.Is(err, context.Canceled):
		case err == nil && row.Status.Good() || errors.Is(err, pipeline.ErrLeftOut):
			progress.Add()
		default:
			progress.AddFailure()
			if j.FailFast || isFatal(err) {
				cutoff.StopAfter(index)
			}
		}
		return *row, err
	}
}

// rowOf turns what a task returned into its row, or into nil for a file that is left out.
func (j *Job) rowOf(ctx context.Context, result *pipeline.Result[pipeline.Row]) *pipeline.Row {
	row := &result.Value
	row.File = j.Corpus.Inputs[result.Index].Name()
	switch err := result.Err; {
	case err == nil:
	case errors.Is(err, pipeline.ErrLeftOut):
		j.Tally.LeftOut++
		return nil
	case errors.Is(err, context.Canceled) && ctx.Err() == nil:
		*row = pipeline.Row{File: row.File, Status: pipeline.Skipped, Message: "an earlier file failed"}
	default:
		row.FailWith(err)
		if isFatal(err) {
			j.fatal = cmp.Or(j.fatal, err)
		}
	}
	if row.Doubtful && row.Status.Good() {
		brief := row.File + ": " + row.Message
		j.Notes.Add(console.Entry{Kind: "doubtful", Style: console.Yellow, Line: text.Printable("doubtful: " + brief), Brief: brief})
	}
	return row
}

type fatalError struct{ error }

// Fatal marks an error of some Work as one that ends the whole job, and not just one file.
func Fatal(err error) error { return fatalError{err} }

func isFatal(err error) bool {
	_, fatal := errors.AsType[fatalError](err)
	return fatal
}
