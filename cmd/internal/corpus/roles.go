package corpus

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// These are what output.Policy needs to know of a file that is about to be written.

// RoleOf says what the file at a path is to the corpus, or would be once it is written.
// It is empty if the two have nothing to do with each other.
func (c *Corpus) RoleOf(path string) string {
	if disk.SameFile(path, c.request.FilesFrom) {
		return "the list of inputs"
	}
	resolved, _ := disk.Resolve(path)
	file := c.tree.File(resolved)
	exists, isAnswerName := file.Exists(), hasAnswerExtension(file.Base)
	for _, input := range c.found.inputs {
		switch {
		case input.IsStdin():
		case c.locator.target(input.File) == file.ID():
			return "an input"
		// One that is yet to be made matters only to the commands that would make or miss it.
		case (exists || c.request.Paired) && c.locator.target(c.locator.locate(input.File)) == file.ID():
			return "the expected file of " + input.Name()
		case !exists && isAnswerName && c.locator.outranks(file, input.File):
			return "a name that would become the expected file of " + input.Name()
		}
	}
	return ""
}

// outranks reports whether a new file would become an input's expected file, in place of one that exists.
func (l *locator) outranks(file, input disk.File) bool {
	for candidate := range l.candidates(input) {
		if candidate.ID() == file.ID() {
			return l.locate(input).Exists()
		}
		if candidate.Exists() {
			break
		}
	}
	return false
}

// IsPlaceOfAnswer reports whether a path is named as only expected files are, or is where a
// layout keeps the answer to some other file on disk.
func (c *Corpus) IsPlaceOfAnswer(ctx context.Context, path string) bool {
	file, search := c.tree.File(path), c.locator.newOrphanSearch()
	return hasAnswerExtension(file.Base) || search.hasInput(ctx, file, search.sourcesOf(file.Folder))
}

// IsLikeAnInput reports whether a path has the folder and the extension of one of the inputs.
func (c *Corpus) IsLikeAnInput(path string) bool {
	file := c.tree.File(path)
	return slices.ContainsFunc(c.found.inputs, func(input Input) bool {
		return !input.IsStdin() && input.Folder.Contents == file.Folder.Contents && filepath.Ext(input.Base) == filepath.Ext(file.Base)
	})
}
