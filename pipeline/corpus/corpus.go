// Package corpus is the first stage of a job. It joins two steps, each of which is a package:
//
//   - search goes from paths and globs to the inputs.
//   - pairing finds each input's expected file, and the leftovers: expected files that no input is compared with.
//
// Both see the disk through package filetree. docs/solving.md and docs/suite.md have the rules for users.
package corpus

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/internal/await"
)

// A Request says which files a job is for.
type Request struct {
	// Paths are files, folders, globs, or - for standard input.
	Paths   []string
	Exclude filetree.Patterns
	Shard   search.Shard
	// Expected is --expected: a folder, a file or a template. Empty means the usual layouts.
	Expected string
	// Paired asks for the expected files and the leftovers too.
	Paired bool
	// Failures, if set, are the only files to take. There need be no paths then.
	Failures *search.Failures
	// KeepGoing makes an input that fails of a path that matches nothing, in place of an error.
	KeepGoing bool
}

// A Corpus is the answer to a request.
type Corpus struct {
	Request Request
	// Inputs are the selected ones: not excluded, and in the shard.
	Inputs []search.Input
	// ExpectedFiles holds each input's expected file, which need not exist. It is zero if there can be none.
	ExpectedFiles []filetree.File
	// Leftovers are not excluded. Every shard sees all of them.
	Leftovers []pairing.Leftover
	// Notes are what the user should know about the selection.
	Notes []string

	locator     *pairing.Locator
	excluded    filetree.Exclusions
	found       search.Found // selected or not
	hasExpected bool         // in any shard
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
	t, err := filetree.New(ctx)
	if err != nil {
		return nil, err
	}
	c := &Corpus{Request: request}
	for _, path := range request.Paths {
		input := search.Input{Err: ctx.Err()}
		if path != "-" {
			input.File = t.File(path)
		}
		c.Inputs = append(c.Inputs, input)
	}
	return c, nil
}

func find(ctx context.Context, request Request) (*Corpus, error) {
	t, err := filetree.New(ctx)
	if err != nil {
		return nil, err
	}
	c := &Corpus{Request: request}
	c.excluded, err = t.Exclusions(request.Exclude)
	if err != nil {
		return nil, err
	}
	c.locator, err = pairing.NewLocator(t, request.Expected)
	if err != nil {
		return nil, err
	}
	if request.Failures == nil {
		c.found, err = search.Find(t, request.Paths, request.KeepGoing)
	} else {
		c.found, c.Notes, err = request.Failures.Find(t, request.Paths, pairing.HasAnswerExtension)
		c.Request.Paths = pathsOf(c.found.Inputs)
	}
	if err != nil || len(c.found.Inputs) == 0 && (request.Failures != nil || request.KeepGoing) {
		return c, err
	}

	c.found.Inputs = c.locator.WithoutExpected(c.found.Inputs)
	c.Inputs = c.found.Inputs
	if len(request.Exclude) > 0 {
		c.Keep(func(input *search.Input) bool { return !c.excluded.Match(input.File) })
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
		c.Keep(func(input *search.Input) bool { return request.Shard.Holds(input.Name()) })
	}
	return c, nil
}

// findExpected finds the expected files and the leftovers.
func (c *Corpus) findExpected(ctx context.Context) error {
	expected, owners, err := c.locator.Pair(c.Inputs)
	if err != nil {
		return err
	}
	c.ExpectedFiles = expected
	c.hasExpected = slices.ContainsFunc(expected, func(file filetree.File) bool { return !file.IsZero() && file.Exists() })
	if c.Request.Failures != nil { // they are no whole folder, even if each of its files failed
		return nil
	}
	leftovers, obstacles := c.locator.FindLeftovers(ctx, c.found, c.Inputs, c.excluded, owners)
	c.Leftovers = leftovers
	if len(c.Leftovers)+len(obstacles) == 0 {
		return nil
	}

	// A leftover such as output1.txt was taken for an input, and an obstacle may have been met as one.
	reported := search.IDsOf(obstacles)
	for _, leftover := range c.Leftovers {
		reported[leftover.ID()] = struct{}{}
	}
	c.Keep(func(input *search.Input) bool {
		_, isReported := reported[input.ID()]
		return !isReported
	})
	c.Inputs = append(c.Inputs, obstacles...)
	c.ExpectedFiles = append(c.ExpectedFiles, make([]filetree.File, len(obstacles))...)
	if len(c.Inputs) == 0 {
		return errors.New("no input is left: there are only expected files, such as " + c.Leftovers[0].Name())
	}
	return nil
}

// Keep narrows the selection.
func (c *Corpus) Keep(wanted func(*search.Input) bool) {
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
func (c *Corpus) Orphans() []pairing.Leftover {
	hasInput := func(leftover pairing.Leftover) bool { return !leftover.IsOrphan() }
	return slices.DeleteFunc(slices.Clone(c.Leftovers), hasInput)
}

// HasStdin reports whether standard input was named.
func (c *Corpus) HasStdin() bool {
	return slices.ContainsFunc(c.found.Inputs, func(input search.Input) bool { return input.IsStdin() })
}

// CheckExpectedPlace fails if --expected was given and leads to no file at all. It is for the
// commands that go on without expected files, where a slip would pass unseen.
func (c *Corpus) CheckExpectedPlace() error {
	if c.Request.Expected == "" || c.hasExpected || c.Request.Failures != nil { // a few failures may all lack one
		return nil
	}
	problem := "standard input has no expected file"
	if i := slices.IndexFunc(c.found.Inputs, func(input search.Input) bool { return input.CanPair() }); i >= 0 {
		problem = "no input has an expected file there, such as " + c.locator.Locate(c.found.Inputs[i].File).Name()
	}
	return fmt.Errorf("--expected %s: %s; correct it, or leave it out to judge by batch's own answers", c.Request.Expected,
		problem)
}

// pathsOf returns the paths of the inputs that can be read.
func pathsOf(inputs []search.Input) (paths []string) {
	for _, input := range inputs {
		if input.Err == nil {
			paths = append(paths, input.Path())
		}
	}
	return paths
}

// RoleOf says what the file at a path is to the corpus, or would be once it is written.
// It is empty if the two have nothing to do with each other.
func (c *Corpus) RoleOf(path string) string {
	return c.locator.RoleOf(path, c.found.Inputs, c.Request.Paired)
}

// IsPlaceOfAnswer reports whether a path is named as only expected files are, or is where a
// layout keeps the answer to some other file on disk.
func (c *Corpus) IsPlaceOfAnswer(path string) bool { return c.locator.IsPlaceOfAnswer(path, c.found) }
