package job

import (
	"cmp"
	"context"
	"fmt"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/pipeline"
)

// A Task is one input in the hands of a worker.
type Task struct {
	job    *Job
	Worker *pipeline.Worker
	Index  int
}

// Input returns the task's input.
func (t Task) Input() *corpus.Input { return &t.job.Corpus.Inputs[t.Index] }

// Source returns what the worker reads the input from.
func (t Task) Source() pipeline.Input { return t.Input().Source(t.job.Console.In) }

// ExpectedFile returns where the input's answer is kept, in a job whose files are paired.
// It is zero for standard input.
func (t Task) ExpectedFile() disk.File { return t.job.Corpus.Expected[t.Index] }

// ReadExpected fills in the row's expected answer, if there is a file for it.
func (t Task) ReadExpected(row *pipeline.Row) error {
	file := t.ExpectedFile()
	if file.Folder == nil {
		return nil
	}
	content, err := corpus.ReadExpected(file)
	row.Expected = content.Answer
	if cause := t.job.Corpus.Misspelling(file); err == nil && !content.Exists && cause != "" {
		err = MisspelledError(cause)
	}
	if err == nil && content.Exists && content.Answer == "" {
		err = fmt.Errorf("expected one number in %s, found %s", file.Name(), text.Excerpt(content.Text))
	}
	return err
}

// A MisspelledError says that an expected file is there, but under another spelling. No other answer may stand in for it.
type MisspelledError string

func (e MisspelledError) Error() string { return string(e) }

// Alone runs one task on the pool, for a command that reads one puzzle.
func Alone[T any](ctx context.Context, pool pipeline.Pool, task func(context.Context, *pipeline.Worker) (T, error)) (T, error) {
	var result pipeline.Result[T]
	err := pipeline.Run(ctx, pool, 1, func(ctx context.Context, worker *pipeline.Worker, _ int) (T, error) {
		return task(ctx, worker)
	}, func(results []pipeline.Result[T]) error {
		result = results[0]
		return nil
	})
	return result.Value, cmp.Or(err, result.Err)
}
