// Package job is what the commands over a corpus share around a pipeline.Job: their flags and the
// finding of their files (job.go), what they print and write (output.go), and their advice (advice.go).
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/disk"
)

// Settings are the flags that the commands over a corpus share.
type Settings struct {
	pipeline.Options
	Pool      pipeline.Pool
	Files     corpus.Request
	FilesFrom string
	Outputs   output.Destinations
	Verbosity console.Verbosity
	FailFast  bool
	// Reads lists the files that the command reads or runs besides the corpus, and Pages those
	// that it writes besides Outputs.
	Reads []string
	Pages []output.Target

	started time.Time
}

// Find finds the files, and makes sure that the outputs would destroy nothing.
func (s *Settings) Find(ctx context.Context, c *console.Console) (*pipeline.Job, error) {
	s.started = time.Now()
	if err := s.addListedPaths(ctx, c); err != nil {
		return nil, err
	}
	if len(s.Files.Paths) == 0 && s.Files.Failures == nil {
		return nil, errors.New("no input: give a file, a folder, a glob, - or --files-from")
	}
	j, err := pipeline.NewJob(ctx, s.Pool, s.Options, s.Files)
	if err != nil {
		return nil, err
	}
	j.FailFast = s.FailFast
	policy := output.Policy{Corpus: j.Corpus, Reads: append(s.Reads, s.FilesFrom)}
	if err := policy.Check(append(s.Outputs.Targets(), s.Pages...)...); err != nil {
		return nil, OutputError{err}
	}
	for _, note := range j.Corpus.Notes {
		c.Notef("note: %s", text.Printable(note))
	}
	return j, nil
}

// An OutputError is the refusal of an output, once the files have been found.
type OutputError struct{ error }

const maxListSize = 256 << 20

func (s *Settings) addListedPaths(ctx context.Context, c *console.Console) (err error) {
	var list []byte
	switch s.FilesFrom {
	case "":
		return nil
	case "-":
		c.AskForInput("the paths")
		list, err = disk.ReadAll(ctx, os.Stdin, memory.Readable(maxListSize))
	default:
		list, err = disk.ReadFile(ctx, s.FilesFrom, memory.Readable(maxListSize))
	}
	if err != nil {
		return fmt.Errorf("cannot read the list %s: %w", s.FilesFrom, err)
	}
	listed := corpus.ParseList(list)
	if len(listed) == 0 {
		return fmt.Errorf("the list %s names no file", s.FilesFrom)
	}
	s.Files.Paths = slices.Concat(s.Files.Paths, listed)
	if s.FilesFrom == "-" && slices.Contains(s.Files.Paths, "-") {
		return errors.New("standard input cannot hold both the list and a puzzle")
	}
	return nil
}

// filterFlags returns the flags that would ask for the same filter.
func (s *Settings) filterFlags() (flags []string) {
	if s.Only != 0 {
		flags = append(flags, "--only", s.Only.String())
	}
	if s.WithinLimits {
		flags = append(flags, "--within-limits")
	}
	return flags
}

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
	isStdin := func(input corpus.Input) bool {
		return input.IsStream && (input.IsStdin() || disk.SameFile(input.Path(), os.Stdin.Name()))
	}
	return slices.ContainsFunc(files.Inputs, isStdin) && c.AskForInput("the puzzle")
}
