package job

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// FindOne is for a command that reads a single puzzle.
func FindOne(ctx context.Context, path string) (*corpus.Corpus, error) {
	files, err := corpus.Find(ctx, corpus.Request{Paths: []string{path}})
	if err == nil && len(files.Inputs) > 1 {
		err = fmt.Errorf("expected one file, but %s names %d", path, len(files.Inputs))
	}
	return files, err
}

// Alone runs one task on the pool, for a command that reads a single puzzle.
func Alone[T any](ctx context.Context, pool pipeline.Pool, task pipeline.Task[T]) (T, error) {
	var result pipeline.Result[T]
	err := pipeline.Run(ctx, pool, 1, task, func(results []pipeline.Result[T]) error {
		result = results[0]
		return nil
	})
	return result.Value, cmp.Or(err, result.Err)
}

// AskForPuzzle says how to type a puzzle, if one is to be read from a terminal. It reports whether one is.
func AskForPuzzle(c *console.Console, files *corpus.Corpus) bool {
	isStdin := func(input search.Input) bool {
		return input.IsStream && (input.IsStdin() || disk.SameFile(input.Path(), os.Stdin.Name()))
	}
	return slices.ContainsFunc(files.Inputs, isStdin) && c.AskForInput("the puzzle")
}
