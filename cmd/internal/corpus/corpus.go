// Package corpus is the files that one command works on: its inputs, their expected files,
// and the orphans among those.
package corpus

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/expected"
)

// A Request is what a command line says about its files.
type Request struct {
	discover.Request
	Shard discover.Shard
	// Expected is --expected: a folder or a template. Empty means the usual layouts.
	Expected string
}

// A Corpus is the answer to a request.
type Corpus struct {
	// Inputs are the selected ones: not excluded, and in the shard.
	Inputs []discover.Input
	// Expected holds each input's expected file, if they were asked for.
	Expected []folder.File

	request Request
	tree    *folder.Tree
	locator *expected.Locator
	found   discover.Found // selected or not
}

// Find finds the inputs, and if paired is set their expected files. It fails if there is no
// input at all, though a shard may be empty.
func Find(request Request, paired bool, stdin io.Reader) (*Corpus, error) {
	c := &Corpus{request: request}
	var err error
	if c.tree, err = folder.NewTree(); err != nil {
		return nil, err
	}
	if c.locator, err = expected.NewLocator(c.tree, request.Expected); err != nil {
		return nil, err
	}
	if c.found, err = discover.Find(c.tree, request.Request, stdin); err != nil {
		return nil, err
	}
	c.found.Inputs = c.locator.Without(c.found.Inputs)
	c.Inputs = c.found.Inputs
	if len(request.Exclude) > 0 {
		c.Inputs = slices.DeleteFunc(slices.Clone(c.Inputs), func(input discover.Input) bool {
			return !input.IsStdin() && request.Exclude.Match(input.File)
		})
	}
	if len(c.Inputs) == 0 {
		return nil, errors.New("no input is left: each file is excluded, temporary, or another's expected file")
	}
	// Pairing comes before sharding, or two shards could write one file.
	if paired {
		if c.Expected, err = c.locator.Pair(c.Inputs); err != nil {
			return nil, err
		}
	}
	c.keepShard()
	return c, nil
}

func (c *Corpus) keepShard() {
	if c.request.Shard.Count == 0 {
		return
	}
	inputs, expectedFiles := c.Inputs, c.Expected
	c.Inputs, c.Expected = nil, nil
	for i, input := range inputs {
		if !c.request.Shard.Holds(input.Name()) {
			continue
		}
		if c.Inputs = append(c.Inputs, input); expectedFiles != nil {
			c.Expected = append(c.Expected, expectedFiles[i])
		}
	}
}

// HasStdin reports whether standard input was named.
func (c *Corpus) HasStdin() bool {
	return slices.ContainsFunc(c.found.Inputs, func(input discover.Input) bool { return input.IsStdin() })
}

// Orphans returns the expected files that have no input on disk, and are not excluded.
// Every shard sees all of them.
func (c *Corpus) Orphans(ctx context.Context) ([]folder.File, error) {
	orphans, err := c.locator.Orphans(ctx, c.found)
	return slices.DeleteFunc(orphans, c.request.Exclude.Match), err
}
