package corpus

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
)

// Protect fails if one of the outputs would take the place of a file that the command reads,
// a puzzle or an expected file. So "batch run -o inputs/*.txt" destroys nothing.
func (c *Corpus) Protect(ctx context.Context, outputs results.Destinations, alsoRead ...string) error {
	var targets []folder.ID
	for _, path := range []string{outputs.Rows, outputs.JUnit} {
		if path == "" || path == "-" {
			continue
		}
		resolved, isDescriptor := output.Resolve(path)
		if info, err := os.Stat(path); isDescriptor || err == nil && !info.Mode().IsRegular() {
			continue // written through
		}
		target := c.tree.File(resolved)
		if slices.Contains(targets, target.ID()) {
			return fmt.Errorf("-o and --junit both name %s", path)
		}
		targets = append(targets, target.ID())
		what := c.roleOf(target, alsoRead)
		if what == "" {
			what = c.contentOf(ctx, c.tree.File(path), path == outputs.Rows && outputs.Format == "plain")
		}
		if what != "" {
			return fmt.Errorf("refusing to write to %s: it is %s", path, what)
		}
		// A rename would replace even a file that its owner has made read-only.
		if err := output.CheckWritable(path); err != nil {
			return err
		}
	}
	return nil
}

// roleOf says what the command itself has to do with a file, if anything.
func (c *Corpus) roleOf(target folder.File, alsoRead []string) string {
	_, err := os.Stat(target.Path())
	isTarget := func(path string) bool { return output.SameFile(path, target.Path()) }
	if isTarget(c.request.FilesFrom) || slices.ContainsFunc(alsoRead, isTarget) {
		return "a file that this command reads"
	}
	for _, input := range c.found.Inputs {
		switch {
		case input.IsStdin():
		case c.locator.Target(input.File) == target.ID():
			return "an input"
		// One that is yet to be made matters only to the commands that would make or miss it.
		case (err == nil || c.Expected != nil) && c.locator.Target(c.locator.Locate(input.File)) == target.ID():
			return "the expected file of " + input.Name()
		case err != nil && expected.HasExtension(target.Base) && c.locator.Outranks(target, input.File):
			return "a name that would become the expected file of " + input.Name()
		}
	}
	return ""
}

// contentOf says what a file looks like, if that is something to keep.
func (c *Corpus) contentOf(ctx context.Context, file folder.File, plain bool) string {
	const enough = 128 << 10
	data, err := output.ReadStart(file.Path(), enough)
	if errors.Is(err, fs.ErrPermission) && file.Exists() {
		return "a file that cannot be read, and so may be a puzzle"
	}
	content := text.Trim(text.Decode(data))
	if _, isNumber := text.ParseNumber(content); isNumber && (expected.HasExtension(file.Base) || !plain || c.locator.HasInput(ctx, file)) {
		return "an expected file"
	}
	if content == "" || isResults(content, plain || !discover.HasInputExtension(file.Base)) {
		return ""
	}
	besideInputs := slices.ContainsFunc(c.found.Inputs, func(input discover.Input) bool {
		return !input.IsStdin() && input.Folder.Contents == file.Folder.Contents && filepath.Ext(input.Base) == filepath.Ext(file.Base)
	})
	switch {
	case expected.HoldsPuzzle(ctx, file.Path()):
		return "a puzzle"
	case besideInputs || regexp.MustCompile(`(?m)^\s*\d+[ \t,;]+\d+[ \t,;]+\d+\s+[A-Za-z]`).MatchString(content):
		return "perhaps a broken puzzle, and holds no results"
	}
	return ""
}

// isResults reports whether content starts as one of batch's outputs does.
func isResults(content string, mayBePlain bool) bool {
	for _, start := range []string{"file,status,", `{"file":`, "<?xml", "<!DOCTYPE html>"} {
		if strings.HasPrefix(content, start) {
			return true
		}
	}
	for line := range strings.Lines(content) {
		if _, isNumber := text.ParseNumber(line); !isNumber && !results.IsStatus(text.Trim(line)) {
			return false
		}
	}
	return mayBePlain
}
