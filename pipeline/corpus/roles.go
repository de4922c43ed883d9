package corpus

import (
	"github.com/batch/batch/pipeline/disk"
)

// RoleOf says what the file at a path is to the corpus, or would be once it is written.
// It is empty if the two have nothing to do with each other.
func (c *Corpus) RoleOf(path string) string {
	resolved, _ := disk.Resolve(path)
	file := c.tree.file(resolved)
	isThere, isAnswerName := exists(resolved), hasAnswerExtension(file.base)
	for _, input := range c.found.inputs {
		switch {
		case input.IsStdin():
		case c.target(input.File) == file.id():
			return "an input"
		// One that is yet to be made matters only to the commands that would make or miss it.
		case (isThere || c.Paired) && c.target(c.locate(input.File)) == file.id():
			return "the expected file of " + input.Name()
		case !isThere && isAnswerName && c.outranks(file, input.File):
			return "a name that would become the expected file of " + input.Name()
		}
	}
	return ""
}

// outranks reports whether a new file would become an input's expected file, in place of one that exists.
func (l *locator) outranks(file, input File) bool {
	for candidate := range l.candidates(input) {
		if candidate.id() == file.id() {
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
func (c *Corpus) IsPlaceOfAnswer(path string) bool {
	file, search := c.tree.file(path), c.newLeftoverSearch()
	leftover, hasInput := search.inputOf(file, search.sourcesOf(file.folder))
	return hasAnswerExtension(file.base) || hasInput || !leftover.IsOrphan()
}
