package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/big"
	"time"

	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/puzzle"
)

// Rows solves puzzles in parallel, and yields the rows that batch run prints for the same paths.
// A path is a file, a folder or a glob.
//
// A file that fails, or a path that matches nothing, stops nothing: its row says why. Once the
// context is cancelled, the files that are left are skipped. Leaving the loop early stops the
// workers, and they have all ended by the time the loop has.
func Rows(ctx context.Context, pool Pool, o Options, paths []string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		job, err := NewJob(ctx, pool, o, corpus.Request{Paths: paths, KeepGoing: true})
		if err != nil {
			yield(Row{Status: Error, Message: err.Error()})
			return
		}
		job.Rows(ctx, job.Solve)(yield)
	}
}

// Solved is the answer for one file. It owns its memory, so it can be kept.
type Solved struct {
	Path string
	// Kind is the puzzle that the file was read as.
	Kind puzzle.Kind
	// Count is the answer, with the move and the modulus of the puzzle's statement.
	Count *big.Int

	ReadTime, SolveTime time.Duration
}

// Solve is [Rows] with counts and errors in place of rows. A file that fails has its path, no
// count, and an error that names the file.
func Solve(ctx context.Context, pool Pool, paths []string) iter.Seq2[Solved, error] {
	return func(yield func(Solved, error) bool) {
		job, err := NewJob(ctx, pool, Options{}, corpus.Request{Paths: paths, KeepGoing: true})
		if err != nil {
			yield(Solved{}, err)
			return
		}
		inputs := job.Corpus.Inputs
		task := func(ctx context.Context, w *Worker, index int) (Solved, error) {
			var row Row
			reading, err := w.Read(ctx, &inputs[index], &job.Options, &row)
			if err != nil {
				return Solved{ReadTime: row.Read}, err
			}
			count, err := w.Count(ctx, reading.Puzzle, &job.Options, &row)
			return Solved{Kind: reading.Kind, Count: count, ReadTime: row.Read, SolveTime: row.Solve}, err
		}
		for block := range results(ctx, pool, len(inputs), task) {
			for _, result := range block {
				result.Value.Path = inputs[result.Index].Path()
				if !yield(result.Value, withPath(result.Value.Path, result.Err)) {
					return
				}
			}
		}
	}
}

// withPath makes an error name its file, unless the system's own error does.
func withPath(path string, err error) error {
	if err == nil {
		return nil
	}
	if named, ok := errors.AsType[*fs.PathError](err); ok && named.Path == path {
		return named
	}
	return fmt.Errorf("%s: %w", path, err)
}
