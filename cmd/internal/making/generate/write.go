package generate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// Options are the flags of gen.
type Options struct {
	Spec
	Count     int
	Force     bool
	Jobs      int
	Verbosity console.Verbosity
}

// DefaultName is the template of the files' names.
const DefaultName = "{puzzle}-{index}.txt"

// nameOf fills in the template for one file.
func (o *Options) nameOf(template string, index int) string {
	return strings.NewReplacer("{puzzle}", o.KindAt(index).String(), "{style}", o.Style, "{index}", fmt.Sprintf("%05d", index+1)).Replace(template)
}

func (o *Options) checkName(template string) error {
	first := o.nameOf(template, 0)
	switch {
	case strings.ContainsAny(first, "{}"):
		return fmt.Errorf("--name %s: only {puzzle}, {style} and {index} may stand in braces", template)
	case !filepath.IsLocal(first) || os.IsPathSeparator(first[len(first)-1]) || filepath.Clean(first) == ".":
		return fmt.Errorf("--name %q must name a file inside the folder, as in %s", template, DefaultName)
	}
	// Without {index}, the names repeat once each puzzle has had its turn.
	for index := 1; index < min(o.Count, len(puzzle.Kinds())+1); index++ {
		if filepath.Clean(o.nameOf(template, index)) == filepath.Clean(first) {
			return fmt.Errorf("--name %s gives several files the same name; add {index}", template)
		}
	}
	return nil
}

// Write makes Count puzzles in a folder, numbered from 1 and named by a template.
// It stops at a file that it may not replace.
func Write(ctx context.Context, c *console.Console, dir, template string, o Options) error {
	if err := cmp.Or(o.Validate(), o.checkName(template)); err != nil {
		return err
	}
	if err := output.CheckWritable(dir + string(os.PathSeparator)); err != nil {
		return err
	}
	pathOf := func(index int) string { return filepath.Join(dir, o.nameOf(template, index)) }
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
			p, err := o.Puzzle(ctx, worker.Solver(), indexes[i], Size{})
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
	progress.Stop()
	if !o.Verbosity.Quiet {
		c.Notef("%s, %d written, %d unchanged %s", text.Plural(o.Count, "file"), written, o.Count-written, results.Pace(o.Count, time.Since(started)))
	}
	return nil
}
