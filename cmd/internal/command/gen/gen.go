// Package gen is the command that writes seeded puzzles to a folder.
package gen

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/generate"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline"
)

// Options are the flags of gen.
type Options struct {
	generate.Spec
	Count     int
	Force     bool
	Jobs      int
	Verbosity console.Verbosity
}

// Write makes Count puzzles in a folder, numbered from 1. It stops at a file that it may not replace.
func Write(ctx context.Context, c *console.Console, dir string, o Options) error {
	if err := o.Validate(); err != nil {
		return err
	}
	if err := output.CheckWritable(dir + string(os.PathSeparator)); err != nil {
		return err
	}
	pathOf := func(index int) string {
		return filepath.Join(dir, fmt.Sprintf("%v-%05d.txt", o.KindAt(index), index+1))
	}
	started, written := time.Now(), 0
	progress := c.StartProgress(o.Verbosity, o.Count, "files")
	defer progress.Stop()

	// Files that exist are compared first, so that a refusal leaves no mix of two seeds.
	for _, exists := range []bool{true, false} {
		var indexes []int
		for index := range o.Count {
			if _, err := os.Lstat(pathOf(index)); (err == nil) == exists {
				indexes = append(indexes, index)
			}
		}
		err := pipeline.Run(ctx, pipeline.Pool{Jobs: o.Jobs}, len(indexes), func(ctx context.Context, worker *pipeline.Worker, i int) (bool, error) {
			p, err := o.Puzzle(ctx, worker.Solver(), indexes[i], generate.Size{})
			if err != nil {
				return false, err
			}
			defer progress.Add()
			return output.Policy{Force: o.Force}.SavePuzzle(output.Target{Path: pathOf(indexes[i])}, p.Bytes())
		}, func(results []pipeline.Result[bool]) error {
			for _, result := range results {
				if result.Err != nil {
					return result.Err
				}
				if result.Value {
					written++
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if progress.Stop(); !o.Verbosity.Quiet {
		c.Notef("%s, %d written, %d unchanged %s", text.Plural(o.Count, "file"), written, o.Count-written, results.Pace(o.Count, time.Since(started)))
	}
	return nil
}
