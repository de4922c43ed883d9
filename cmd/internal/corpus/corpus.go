// Package corpus goes from a command's arguments to its files: the inputs, their expected files,
// and the orphans, which are expected files whose input is gone.
//
// Whatever a search meets ends as an input, as an input with an error, or as skipped by one of
// the rules in search.go. docs/solving.md and docs/suite.md have the rules for users.
package corpus

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/pipeline"
)

// A Request is what a command line says about its files.
type Request struct {
	Paths     []string
	FilesFrom string
	Exclude   Patterns
	Shard     Shard
	// Expected is --expected: a folder or a template. Empty means the usual layouts.
	Expected string
	// Paired asks for the expected files and the orphans too.
	Paired bool
	// ForSolvers leaves out what a package keeps for testing its validators, however that is named.
	ForSolvers bool
	// Failures, if set, are the only files to take. There need be no paths then.
	Failures *Failures
}

// An Input is one puzzle to read.
type Input struct {
	disk.File      // zero for standard input
	Stream    bool // it can be read only once
	// Err, if set, says why the search could not go on here. The input may hide any number of puzzles.
	Err error
}

// Name returns the input's name in reports.
func (in *Input) Name() string {
	if in.IsStdin() {
		return "<stdin>"
	}
	return in.File.Name()
}

// IsStdin reports whether the input is standard input.
func (in *Input) IsStdin() bool { return in.Folder == nil }

// Source returns what a worker reads the input from.
func (in *Input) Source(stdin io.Reader) pipeline.Input {
	switch {
	case in.Err != nil:
		return pipeline.Input{Stream: func() (io.ReadCloser, error) { return nil, in.Err }}
	case in.IsStdin():
		return StreamAt("-", stdin)
	case in.Stream:
		return StreamAt(pipeline.AsPath(in.Path()), nil)
	}
	return pipeline.Input{Path: in.Path()}
}

// StreamAt returns the source of whatever is at a path, where - is standard input.
func StreamAt(path string, stdin io.Reader) pipeline.Input {
	if path == "-" {
		return pipeline.Input{Stream: func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil }}
	}
	return pipeline.Input{Path: path, Stream: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// canPair reports whether the input has a place for an expected file.
func (in *Input) canPair() bool { return !in.IsStdin() && in.Err == nil }

// A Corpus is the answer to a request.
type Corpus struct {
	// Inputs are the selected ones: not excluded, and in the shard.
	Inputs []Input
	// Expected holds each input's expected file, which need not exist, and is zero if there can be none.
	Expected []disk.File
	// Orphans are not excluded. Every shard sees all of them.
	Orphans []disk.File
	// Notes are what the user should know about the selection.
	Notes []string

	request     Request
	paths       []string // the arguments and the list
	tree        *disk.Tree
	locator     *locator
	found       found // selected or not
	hasExpected bool  // in any shard

	misspellings map[disk.ID]string
}

// Find finds what the request names. It fails if there is no input at all, though a shard may be empty,
// and there may be no failures.
func Find(ctx context.Context, request Request, stdin io.Reader) (*Corpus, error) {
	paths, err := request.allPaths(stdin)
	if err != nil {
		return nil, err
	}
	return find(ctx, request, paths)
}

func find(ctx context.Context, request Request, paths []string) (*Corpus, error) {
	c := &Corpus{request: request, paths: paths, misspellings: map[disk.ID]string{}}
	var err error
	if c.tree, err = disk.NewTree(); err != nil {
		return nil, err
	}
	if c.locator, err = newLocator(c.tree, request.Expected); err != nil {
		return nil, err
	}
	if request.Failures == nil {
		c.found, err = findInputs(c.tree, paths)
	} else {
		c.found, err = c.findFailures(request.Failures, paths)
		c.paths = pathsOf(c.found.inputs)
	}
	if err != nil {
		return nil, err
	}
	if len(c.found.inputs) == 0 && request.Failures != nil {
		return c, nil
	}
	c.found.inputs = c.locator.withoutExpected(c.found.inputs)
	c.Inputs = c.found.inputs
	if len(request.Exclude) > 0 {
		c.keep(func(input *Input) bool { return input.IsStdin() || !request.Exclude.Match(input.File) })
		c.noteMisspelledPatterns()
	}
	if request.ForSolvers {
		c.keepSolversTests()
	}
	if len(c.Inputs) == 0 {
		return nil, errors.New("no input is left: each file is excluded, temporary, for a validator, or another's expected file")
	}
	// Pairing comes before sharding, or two shards could write one file.
	if request.Paired {
		if err := c.pair(ctx); err != nil {
			return nil, err
		}
	}
	if request.Shard.Count > 0 {
		c.keep(func(input *Input) bool { return request.Shard.Holds(input.Name()) })
	}
	return c, nil
}

// pair finds the expected files and the orphans.
func (c *Corpus) pair(ctx context.Context) error {
	expected, owners, err := c.locator.pair(c.Inputs)
	if err != nil {
		return err
	}
	c.Expected, c.hasExpected = expected, slices.ContainsFunc(expected, func(file disk.File) bool { return file.Folder != nil && file.Exists() })
	orphans, obstacles := c.locator.findOrphans(ctx, c.found, owners)
	c.Orphans = slices.DeleteFunc(orphans, c.request.Exclude.Match)
	c.explainMissing(ctx, owners)
	c.explainOrphans(ctx)
	if len(c.Orphans)+len(obstacles) == 0 {
		return ctx.Err()
	}
	// An orphan such as output1.txt was taken for an input, and an obstacle may have been met as one.
	reported := map[disk.ID]bool{}
	for _, orphan := range c.Orphans {
		reported[orphan.ID()] = true
	}
	for _, obstacle := range obstacles {
		reported[obstacle.ID()] = true
	}
	c.keep(func(input *Input) bool { return !reported[input.ID()] })
	for _, obstacle := range obstacles {
		if !c.request.Exclude.Match(obstacle.File) {
			c.Inputs, c.Expected = append(c.Inputs, obstacle), append(c.Expected, disk.File{})
		}
	}
	if len(c.Inputs) == 0 {
		return errors.New("no input is left: there are only expected files, such as " + c.Orphans[0].Name())
	}
	return ctx.Err()
}

// keep narrows the selection.
func (c *Corpus) keep(wanted func(*Input) bool) {
	inputs, expected := c.Inputs, c.Expected
	c.Inputs, c.Expected = nil, expected[:0]
	for i := range inputs {
		if !wanted(&inputs[i]) {
			continue
		}
		c.Inputs = append(c.Inputs, inputs[i])
		if expected != nil {
			c.Expected = append(c.Expected, expected[i])
		}
	}
}

// HasStdin reports whether standard input was named.
func (c *Corpus) HasStdin() bool {
	return slices.ContainsFunc(c.found.inputs, func(input Input) bool { return input.IsStdin() })
}

// CheckExpectedPlace fails if --expected was given and leads to no file at all. It is for the
// commands that go on without expected files, where a slip would pass unseen.
func (c *Corpus) CheckExpectedPlace() error {
	i := slices.IndexFunc(c.found.inputs, func(input Input) bool { return input.canPair() })
	if c.request.Expected == "" || c.hasExpected || c.request.Failures != nil { // a few failures may all lack one
		return nil
	}
	problem := "standard input has no expected file"
	if i >= 0 {
		file := c.locator.locate(c.found.inputs[i].File)
		if cause := c.Misspelling(file); cause != "" {
			return errors.New("--expected " + c.request.Expected + ": " + cause)
		}
		problem = "no input has an expected file there, such as " + file.Name()
	}
	return errors.New("--expected " + c.request.Expected + ": " + problem + "; correct it, or leave it out to judge by batch's own answers")
}

// OrphansNow searches the disk again, and returns the paths of the orphans that may be deleted now.
func (c *Corpus) OrphansNow(ctx context.Context) (map[string]bool, error) {
	now, err := find(ctx, c.request, c.paths)
	if err != nil {
		return nil, err
	}
	paths := map[string]bool{}
	for _, orphan := range now.Orphans {
		paths[orphan.Path()] = now.Misspelling(orphan) == ""
	}
	return paths, nil
}

// Paths returns the request's arguments, and then the lines of its list.
func (c *Corpus) Paths() []string { return c.paths }
