package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/big"
	"path/filepath"
	"time"

	"github.com/batch/batch/pipeline/puzzle"
)

// Rows solves regular files in parallel, and yields a row for each that the filter admits, in the
// order of paths. A row names its file by its cleaned path, with forward slashes.
//
// A file that fails stops nothing: its row says why. Once the context is cancelled, the files that
// are left are skipped. Leaving the loop early stops the workers, and they have all ended by the
// time the loop has.
func Rows(ctx context.Context, pool Pool, o Options, paths []string) iter.Seq[Row] {
	task := func(ctx context.Context, w *Worker, index int) (row Row, err error) {
		_, err = w.Solve(ctx, Input{Path: paths[index]}, o, &row)
		return row, err
	}
	return func(yield func(Row) bool) {
		if err := pool.validate(); err != nil {
			yield(Row{Status: Error, Message: err.Error()})
			return
		}
		for result := range inOrder(ctx, pool, len(paths), task) {
			row := result.Value
			row.File = AsPath(UTF8(filepath.ToSlash(filepath.Clean(paths[result.Index]))))
			if result.Err != nil {
				row.FailWith(result.Err)
			}
			if !errors.Is(result.Err, ErrLeftOut) && !yield(row) {
				return
			}
		}
	}
}

// Solved is the answer for one file. It owns its memory, so it can be kept.
type Solved struct {
	Path string
	// Kind is the puzzle that the file was read as. Doubt, if not empty, says why the file
	// may have been meant as something else.
	Kind  puzzle.Kind
	Doubt string
	// Count is the answer, with the move and the modulus of the puzzle's statement.
	Count *big.Int

	ReadTime, SolveTime time.Duration
}

// Solve is [Rows] with counts and errors in place of rows. A file that fails has its path, no
// count, and an error that names the file.
func Solve(ctx context.Context, pool Pool, paths []string) iter.Seq2[Solved, error] {
	task := func(ctx context.Context, w *Worker, index int) (Solved, error) {
		var row Row
		count, err := w.Solve(ctx, Input{Path: paths[index]}, Options{}, &row)
		kind, _ := puzzle.ParseKind(row.Puzzle) // none for a file that was not read
		return Solved{Kind: kind, Doubt: row.Message, Count: count, ReadTime: row.Read, SolveTime: row.Solve}, err
	}
	return func(yield func(Solved, error) bool) {
		if err := pool.validate(); err != nil {
			yield(Solved{}, err)
			return
		}
		for result := range inOrder(ctx, pool, len(paths), task) {
			result.Value.Path = paths[result.Index]
			if !yield(result.Value, withPath(result.Value.Path, result.Err)) {
				return
			}
		}
	}
}

var errLeftLoop = errors.New("the caller left the loop")

// inOrder is [Run] as an iterator, for a pool that is valid.
func inOrder[T any](ctx context.Context, pool Pool, count int, task Task[T]) iter.Seq[Result[T]] {
	return func(yield func(Result[T]) bool) {
		// Run's own error is errLeftLoop, or else the context's, which the results have told.
		_ = Run(ctx, pool, count, task, func(results []Result[T]) error {
			for _, result := range results {
				if !yield(result) {
					return errLeftLoop
				}
			}
			return nil
		})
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
