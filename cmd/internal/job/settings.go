// Package job is what the commands over many files share around a pipeline.Job. Each step returns what
// the next one needs:
//
//	j, err := settings.Find(ctx, console)                // settings.go
//	out, err := settings.Open(ctx, console, j, recorder) // output.go
//	defer out.Discard()
//	for block := range out.Blocks(ctx, work) {
//		err := out.Write(block)
//	}
//	green, err := out.Finish(ctx)                        // finish.go
//
// The other files have check's form of that loop (check.go), list what an update did (changes.go), say what
// to run next (advice.go, commands.go and relocation.go), and serve the commands that read one puzzle (single.go).
package job

import (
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
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// Settings are the flags that the commands over a corpus share. Find hands those about the files and the
// counting to the Job, which owns them from then on. Open does the same with the others and the Output.
type Settings struct {
	Options   pipeline.Options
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
	listed := search.ParseList(list)
	if len(listed) == 0 {
		return fmt.Errorf("the list %s names no file", s.FilesFrom)
	}
	s.Files.Paths = slices.Concat(s.Files.Paths, listed)
	if s.FilesFrom == "-" && slices.Contains(s.Files.Paths, "-") {
		return errors.New("standard input cannot hold both the list and a puzzle")
	}
	return nil
}
