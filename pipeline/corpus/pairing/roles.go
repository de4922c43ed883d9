package pairing

import (
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// RoleOf says what the file at a path is to some inputs, or would be once it is written.
// It is empty if the two have nothing to do with each other.
func (l *Locator) RoleOf(path string, inputs []search.Input, arePaired bool) string {
	resolved, _ := disk.Resolve(path)
	file := l.tree.File(resolved)
	isThere, isAnswerName := filetree.Exists(resolved), HasAnswerExtension(file.Base)
	for _, input := range inputs {
		switch {
		case input.IsStdin():
		case l.target(input.File) == file.ID():
			return "an input"
		// One that is yet to be made matters only to the commands that would make or miss it.
		case (isThere || arePaired) && l.target(l.Locate(input.File)) == file.ID():
			return "the expected file of " + input.Name()
		case !isThere && isAnswerName && l.outranks(file, input.File):
			return "a name that would become the expected file of " + input.Name()
		}
	}
	return ""
}

// outranks reports whether a new file would become an input's expected file, in place of one that exists.
func (l *Locator) outranks(file, input filetree.File) bool {
	for candidate := range l.candidates(input) {
		if candidate.ID() == file.ID() {
			return l.Locate(input).Exists()
		}
		if candidate.Exists() {
			break
		}
	}
	return false
}

// IsPlaceOfAnswer reports whether a path is named as only expected files are, or is where a
// layout keeps the answer to some other file on disk.
func (l *Locator) IsPlaceOfAnswer(path string, all search.Found) bool {
	file, s := l.tree.File(path), l.newLeftoverSearch(all, nil, filetree.Exclusions{})
	leftover, hasInput := s.inputOf(file, s.sourcesOf(file.Folder))
	return HasAnswerExtension(file.Base) || hasInput || !leftover.IsOrphan()
}
