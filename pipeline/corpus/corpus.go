// Package corpus is the first stage of a job. It goes from paths and globs to the inputs, their
// expected files, and the leftovers: expected files that no input is compared with.
//
// Whatever a search meets ends as an input, as an input with an error, or as skipped by one of
// the rules in search.go. docs/solving.md and docs/suite.md have the rules for users.
package corpus

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/batch/batch/pipeline/internal/await"
)

// A Request says which files a job is for.
type Request struct {
	// Paths are files, folders, globs, or - for standard input.
	Paths   []string
	Exclude Patterns
	Shard   Shard
	// Expected is --expected: a folder, a file or a template. Empty means the usual layouts.
	Expected string
	// Paired asks for the expected files and the leftovers too.
	Paired bool
	// Failures, if set, are the only files to take. There need be no paths then.
	Failures *Failures
	// KeepGoing makes an input that fails of a path that matches nothing, in place of an error.
	KeepGoing bool
}

// An Input is one puzzle to read.
type Input struct {
	File          // zero for standard input
	IsStream bool // it can be read only once
	// Err, if set, says why the search could not go on here. The input may hide any number of puzzles.
	Err error
}

// IsStdin reports whether the input is standard input.
func (in *Input) IsStdin() bool { return in.IsZero() }

// Name returns the input's name in reports.
func (in *Input) Name() string {
	if in.IsStdin() {
		return "<stdin>"
	}
	return in.File.Name()
}

// Path returns the path to open, or - for standard input.
func (in *Input) Path() string {
	if in.IsStdin() {
		return "-"
	}
	return in.File.Path()
}

// canPair reports whether the input has a place for an expected file.
func (in *Input) canPair() bool { return !in.IsStdin() && in.Err == nil }

// A Corpus is the answer to a request.
type Corpus struct {
	Request
	// Inputs are the selected ones: not excluded, and in the shard.
	Inputs []Input
	// ExpectedFiles holds each input's expected file, which need not exist. It is zero if there can be none.
	ExpectedFiles []File
	// Leftovers are not excluded. Every shard sees all of them.
	Leftovers []Leftover
	// Notes are what the user should know about the selection.
	Notes []string

	*locator
	excluded    exclusions
	found       found // selected or not
	hasExpected bool  // in any shard
}

// Find finds what the request names. It fails if there is no input at all, though a shard may be
// empty, and so may the failures. Once the context is done it returns at once, even if the disk hangs.
func Find(ctx context.Context, request Request) (*Corpus, error) {
	c, err := await.Call(ctx, func() (*Corpus, error) { return find(ctx, request) })
	switch {
	case ctx.Err() == nil:
		return c, err
	case request.KeepGoing:
		return unsearched(ctx, request)
	}
	return nil, ctx.Err()
}

// unsearched has an input for each path, whose error is the context's.
func unsearched(ctx context.Context, request Request) (*Corpus, error) {
	t, err := newTree(ctx)
	if err != nil {
		return nil, err
	}
	c := &Corpus{Request: request}
	for _, path := range request.Paths {
		input := Input{Err: ctx.Err()}
		if path != "-" {
			input.File = t.file(path)
		}
		c.Inputs = append(c.Inputs, input)
	}
	return c, nil
}

func find(ctx context.Context, request Request) (*Corpus, error) {
	t, err := newTree(ctx)
	if err != nil {
		return nil, err
	}
	c := &Corpus{Request: request}
	c.excluded, err = request.Exclude.compile()
	if err != nil {
		return nil, err
	}
	if c.locator, err = newLocator(t, request.Expected); err != nil {
		return nil, err
	}
	if request.Failures == nil {
		c.found, err = findInputs(t, request.Paths, request.KeepGoing)
	} else {
		c.found, err = c.findFailures()
		c.Paths = pathsOf(c.found.inputs)
	}
	if err != nil || len(c.found.inputs) == 0 && (request.Failures != nil || request.KeepGoing) {
		return c, err
	}

	c.found.inputs = c.withoutExpected(c.found.inputs)
	c.Inputs = c.found.inputs
	if len(request.Exclude) > 0 {
		c.Keep(func(input *Input) bool { return !c.isExcluded(input.File) })
	}
	if len(c.Inputs) == 0 {
		return nil, errors.New("no input is left: each file is excluded, temporary, or another's expected file")
	}
	// Pairing comes before sharding, or two shards could write one file.
	if request.Paired {
		if err := c.findExpected(ctx); err != nil {
			return nil, err
		}
	}
	if request.Shard.Count > 0 {
		c.Keep(func(input *Input) bool { return request.Shard.Holds(input.Name()) })
	}
	return c, nil
}

func (c *Corpus) isExcluded(file File) bool { return c.excluded.match(c.tree, file) }

// findExpected finds the expected files and the leftovers.
func (c *Corpus) findExpected(ctx context.Context) error {
	expected, owners, err := c.pair(c.Inputs)
	if err != nil {
		return err
	}
	c.ExpectedFiles = expected
	c.hasExpected = slices.ContainsFunc(expected, func(file File) bool { return !file.IsZero() && file.Exists() })
	if c.Failures != nil { // they are no whole folder, even if each of its files failed
		return nil
	}
	var obstacles []Input
	if c.Leftovers, obstacles = c.findLeftovers(ctx, owners); len(c.Leftovers)+len(obstacles) == 0 {
		return nil
	}

	// A leftover such as output1.txt was taken for an input, and an obstacle may have been met as one.
	reported := idsOf(obstacles)
	for _, leftover := range c.Leftovers {
		reported[leftover.id()] = struct{}{}
	}
	c.Keep(func(input *Input) bool {
		_, isReported := reported[input.id()]
		return !isReported
	})
	c.Inputs, c.ExpectedFiles = append(c.Inputs, obstacles...), append(c.ExpectedFiles, make([]File, len(obstacles))...)
	if len(c.Inputs) == 0 {
		return errors.New("no input is left: there are only expected files, such as " + c.Leftovers[0].Name())
	}
	return nil
}

// Keep narrows the selection.
func (c *Corpus) Keep(wanted func(*Input) bool) {
	inputs, expected := c.Inputs, c.ExpectedFiles
	c.Inputs, c.ExpectedFiles = nil, expected[:0]
	for i := range inputs {
		if !wanted(&inputs[i]) {
			continue
		}
		c.Inputs = append(c.Inputs, inputs[i])
		if expected != nil {
			c.ExpectedFiles = append(c.ExpectedFiles, expected[i])
		}
	}
}

// Orphans returns the leftovers whose input is gone.
func (c *Corpus) Orphans() []Leftover {
	return slices.DeleteFunc(slices.Clone(c.Leftovers), func(leftover Leftover) bool { return !leftover.IsOrphan() })
}

// HasStdin reports whether standard input was named.
func (c *Corpus) HasStdin() bool {
	return slices.ContainsFunc(c.found.inputs, func(input Input) bool { return input.IsStdin() })
}

// CheckExpectedPlace fails if --expected was given and leads to no file at all. It is for the
// commands that go on without expected files, where a slip would pass unseen.
func (c *Corpus) CheckExpectedPlace() error {
	if c.Expected == "" || c.hasExpected || c.Failures != nil { // a few failures may all lack one
		return nil
	}
	problem := "standard input has no expected file"
	if i := slices.IndexFunc(c.found.inputs, func(input Input) bool { return input.canPair() }); i >= 0 {
		problem = "no input has an expected file there, such as " + c.locate(c.found.inputs[i].File).Name()
	}
	return fmt.Errorf("--expected %s: %s; correct it, or leave it out to judge by batch's own answers", c.Expected,
		problem)
}
