package corpus

import (
	"github.com/batch/batch/pipeline/disk"
)

// roleOf says what the file at a path is to some inputs, or would be once it is written.
// It is empty if the two have nothing to do with each other.
func (l *locator) roleOf(path string, inputs []Input, arePaired bool) string {
	resolved, _ := disk.Resolve(path)
	file := l.tree.file(resolved)
	isThere, isAnswerName := exists(resolved), hasAnswerExtension(file.base)
	for _, input := range inputs {
		switch {
		case input.IsStdin():
		case l.target(input.File) == file.id():
			return "an input"
		// One that is yet to be made matters only to the commands that would make or miss it.
		case (isThere || arePaired) && l.target(l.locate(input.File)) == file.id():
			return "the expected file of " + input.Name()
		case !isThere && isAnswerName && l.outranks(file, input.File):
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

// isPlaceOfAnswer reports whether a path is named as only expected files are, or is where a
// layout keeps the answer to some other file on disk.
func (l *locator) isPlaceOfAnswer(path string, all found) bool {
	file, s := l.tree.file(path), l.newLeftoverSearch(all, nil, exclusions{})
	leftover, hasInput := s.inputOf(file, s.sourcesOf(file.folder))
	return hasAnswerExtension(file.base) || hasInput || !leftover.IsOrphan()
}
