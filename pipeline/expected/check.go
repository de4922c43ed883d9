// Package expected keeps a suite's expected files. [Check] compares answers with them, and [Update]
// writes them. Both are work on the pool of package pipeline.
package expected

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/puzzle"
)

// Check solves the puzzles at some paths, and compares each answer with its expected file, as batch
// check does. It yields a row for each input, and then one for each expected file that no input was
// compared with. The suite passes if the status of every row is good.
func Check(ctx context.Context, pool pipeline.Pool, o pipeline.Options, paths []string) iter.Seq[pipeline.Row] {
	return func(yield func(pipeline.Row) bool) {
		job, err := findSuite(ctx, pool, o, paths)
		if err != nil {
			yield(errorRow(err))
			return
		}
		for row := range job.Rows(ctx, Checker{Job: job}.Work) {
			if !yield(row) {
				return
			}
		}
		slices.Values(LeftoverRows(job.Corpus))(yield)
	}
}

func findSuite(ctx context.Context, pool pipeline.Pool, o pipeline.Options, paths []string) (*pipeline.Job, error) {
	job, err := pipeline.NewJob(ctx, pool, o, corpus.Request{Paths: paths, Paired: true})
	if err == nil && job.Corpus.HasStdin() {
		err = ErrStdin
	}
	return job, err
}

// ErrStdin refuses to check or update a puzzle that has no name.
var ErrStdin = errors.New("standard input has no expected file")

func errorRow(err error) (row pipeline.Row) {
	row.FailWith(err)
	return row
}

// A Checker compares batch's own answers with the expected files of a job whose corpus is paired.
type Checker struct {
	Job *pipeline.Job
	// HowToMake, if set, ends the message about an input that has no expected file.
	HowToMake func(*search.Input) string
}

// Work is the [pipeline.Work] of checking one input.
func (c Checker) Work(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) error {
	file := c.Job.Corpus.ExpectedFiles[index]
	var expectedErr error
	solveErr := c.Job.SolveWith(ctx, w, index, row, func() { expectedErr = Read(ctx, file, row) })
	switch {
	case solveErr != nil || expectedErr != nil:
		return cmp.Or(solveErr, expectedErr)
	case row.Expected == "" && c.HowToMake != nil:
		row.Fail(pipeline.Missing, "there is no expected file "+file.Name()+"; "+c.HowToMake(&c.Job.Corpus.Inputs[index]))
	case row.Expected == "":
		row.Fail(pipeline.Missing, "there is no expected file "+file.Name())
	case row.Expected != row.Answer:
		row.Fail(pipeline.Wrong, fmt.Sprintf("expected %s, got %s", row.Expected, row.Answer))
	}
	return nil
}

// Read fills in a row's expected answer, if the file exists. It fails if that holds no number.
func Read(ctx context.Context, file filetree.File, row *pipeline.Row) error {
	if file.IsZero() {
		return nil
	}
	content, err := pairing.ReadExpected(ctx, file)
	row.Expected = content.Answer
	if content.Exists && content.Answer == "" {
		return fmt.Errorf("expected one number in %s, found %s", file.Name(), quoteContent(content.Text))
	}
	return err
}

func quoteContent(text string) string { return puzzle.Excerpt(text, 60) }

// LeftoverRows returns a row for each expected file that no input is compared with.
func LeftoverRows(files *corpus.Corpus) (rows []pipeline.Row) {
	for _, leftover := range files.Leftovers {
		row := pipeline.Row{File: leftover.Name(), Status: pipeline.Unchecked, Expected: leftover.Answer}
		switch {
		case leftover.IsOrphan():
			row.Status, row.Message = pipeline.Orphan, "its input is gone; restore that, or move or delete this file"
		case leftover.DiffersInCase:
			row.Message = "it would be the answer to " + leftover.Input.Name() +
				", but their names differ in letter case; spell the two alike"
		default:
			row.Message = "its input may be " + leftover.Input.Name() + ", but folders are searched only for " +
				"*.txt and *.in; rename that file, give its path, or leave it out with --exclude"
		}
		rows = append(rows, row)
	}
	return rows
}
