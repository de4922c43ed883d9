package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// Options are the flags of gen.
type Options struct {
	Spec      Spec
	Count     int
	Force     bool
	Jobs      int
	Verbosity console.Verbosity
}

// Names say what the files are called.
type Names struct {
	Template string
	Start    int // the first file's number
}

var indexField = regexp.MustCompile(`\{index(?::([1-9]))?\}`)

// nameOf fills in the template for one file.
func (o *Options) nameOf(names Names, index int) string {
	name := indexField.ReplaceAllStringFunc(names.Template, func(field string) string {
		digits := cmp.Or(indexField.FindStringSubmatch(field)[1], "5")
		return fmt.Sprintf("%0"+digits+"d", names.Start+index)
	})
	return strings.NewReplacer("{puzzle}", o.Spec.kindAt(index).String(), "{style}", o.Spec.Style).Replace(name)
}

func (o *Options) checkNames(names Names) error {
	first := o.nameOf(names, 0)
	switch {
	case strings.ContainsAny(first, "{}"):
		return errors.New("only {puzzle}, {style}, {index} and {index:1} to {index:9} may stand in braces")
	case !filepath.IsLocal(first) || os.IsPathSeparator(first[len(first)-1]) || filepath.Clean(first) == ".":
		return errors.New("it must name a file inside the folder, as {index}.txt does")
	}
	// Without {index}, the names repeat once each puzzle has had its turn.
	for index := 1; index < min(o.Count, len(puzzle.Kinds())+1); index++ {
		if filepath.Clean(o.nameOf(names, index)) == filepath.Clean(first) {
			return errors.New("it gives several files the same name; add {index}")
		}
	}
	return nil
}

// Write makes Count puzzles in a folder. It stops at a file that it may not replace.
func Write(ctx context.Context, c *console.Console, dir string, names Names, o Options) error {
	if err := o.checkNames(names); err != nil {
		return fmt.Errorf("--name %q: %w", names.Template, err)
	}
	if err := cmp.Or(o.Spec.Validate(), disk.CheckWritable(dir+string(os.PathSeparator))); err != nil {
		return err
	}
	pathOf := func(index int) string { return filepath.Join(dir, o.nameOf(names, index)) }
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
		save := func(ctx context.Context, worker *pipeline.Worker, i int) (bool, error) {
			p, err := o.Spec.Puzzle(ctx, worker.Solver(), indexes[i], Size{})
			if err != nil {
				return false, err
			}
			defer progress.Add()
			return output.Policy{Force: o.Force}.SavePuzzle(output.Target{Path: pathOf(indexes[i])}, p.Bytes())
		}
		count := func(results []pipeline.Result[bool]) error {
			for _, result := range results {
				if result.Err != nil {
					return result.Err
				}
				if result.Value {
					written++
				}
			}
			return nil
		}
		if err := pipeline.Run(ctx, pipeline.Pool{Jobs: o.Jobs}, len(indexes), save, count); err != nil {
			return err
		}
	}
	progress.Stop()
	if !o.Verbosity.Quiet {
		pace := results.Speed(o.Count, time.Since(started))
		c.Notef("%s, %d written, %d unchanged %s", text.Plural(o.Count, "file"), written, o.Count-written, pace)
	}
	return nil
}
