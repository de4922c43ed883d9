package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/big"
	"time"

	"github.com/batch/batch/pipeline/puzzle"
)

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

var errLeftLoop = errors.New("the caller left the loop")

// Solve solves regular files in parallel, and yields one result for each, in the order of paths.
//
// A file that fails stops nothing: its result has the path, no count, and an error that names
// the file. Once the context is cancelled, the files that are left have its error. Leaving the
// loop early stops the workers, and they have all ended by the time the loop has.
func Solve(ctx context.Context, pool Pool, paths []string) iter.Seq2[Solved, error] {
	task := func(ctx context.Context, w *Worker, index int) (Solved, error) {
		return solveFile(ctx, w, paths[index], pool.Strict)
	}
	return func(yield func(Solved, error) bool) {
		if err := pool.validate(); err != nil {
			yield(Solved{}, err)
			return
		}
		// Run's own error is errLeftLoop, or else the context's, which the results have told.
		_ = Run(ctx, pool, len(paths), task, func(results []Result[Solved]) error {
			for _, result := range results {
				result.Value.Path = paths[result.Index]
				if !yield(result.Value, withPath(result.Value.Path, result.Err)) {
					return errLeftLoop
				}
			}
			return nil
		})
	}
}

func solveFile(ctx context.Context, w *Worker, path string, strict bool) (Solved, error) {
	start := time.Now()
	reading, err := w.ReadFile(ctx, path)
	solved := Solved{Kind: reading.Kind, Doubt: reading.Doubt, ReadTime: time.Since(start)}
	if err != nil {
		return solved, err
	}
	result, err := w.Solver().Count(ctx, reading.Problem())
	solved.SolveTime = time.Since(start) - solved.ReadTime
	if err != nil {
		return solved, err
	}
	if limit := reading.Kind.Limits().Answer; strict && result.Count.Cmp(big.NewInt(limit)) > 0 {
		return solved, &puzzle.Error{Message: fmt.Sprintf("the answer is %v, past the statement's limit of %d", result.Count, limit)}
	}
	solved.Count = result.Count
	return solved, nil
}

// withPath makes an error name its file, unless it does already.
func withPath(path string, err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); err == nil || ok && named.Path == path {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}
