package corpus

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/disk"
)

// A claim says that a file's answer could have a certain name.
type claim struct {
	input  File
	answer string
}

// claims are those of one folder's files, wherever their answers lie.
type claims struct {
	byName  map[string][]claim // by the answer's caseKey
	renames bool               // some file has "input" in its name
}

// companions are the extensions of files that often share a test's name, and are never its input.
var companions = []string{".desc", ".hint", ".yaml", ".md", ".png", ".jpg", ".jpeg", ".svg", ".interaction"}

func couldBeInput(file File) bool {
	return !hasAnswerExtension(file.base) && !slices.Contains(companions, filepath.Ext(file.base))
}

// holdsNumber reports whether a file is an answer itself, and so is no input.
func holdsNumber(file File) bool {
	content, _ := ReadExpected(context.Background(), file)
	return content.Answer != ""
}

func (s *leftoverSearch) claimsOf(source *folder) *claims {
	if s.claims[source] != nil {
		return s.claims[source]
	}
	c := &claims{byName: map[string][]claim{}}
	for file := range source.files() {
		if !couldBeInput(file) {
			continue
		}
		for _, answer := range s.answerNames(file) {
			c.byName[caseKey(answer)] = append(c.byName[caseKey(answer)], claim{file, answer})
		}
		c.renames = c.renames || renamed.names(nil, file.base) != nil
	}
	s.claims[source] = c
	return c
}

// namesAsInput returns the names that a file may have had. One that no search takes may have been
// renamed or packed, so 1.in.gz also gets 1.in and 1.txt.
func namesAsInput(file File) []string {
	inputs := []string{file.base}
	for name := file.base; !isSearchedFor(file) && stem(name) != name; name = stem(name) {
		inputs = append(inputs, stem(name), stem(name)+".txt", stem(name)+".in")
	}
	return inputs
}

// answerNames returns the names that a file's answer could have.
func (s *leftoverSearch) answerNames(file File) (names []string) {
	for _, input := range namesAsInput(file) {
		for i := range usualLayouts {
			names = usualLayouts[i].names(names, input)
		}
		if s.template != "" {
			names = append(names, s.locate(File{file.folder, input}).base)
		}
	}
	return names
}

// inputOf looks in some folders for the input of an expected file. If there is none that a check of
// those folders would compare with it, the leftover names the nearest thing to one.
func (s *leftoverSearch) inputOf(file File, sources []*folder) (leftover Leftover, hasInput bool) {
	leftover.File = file
	for _, source := range sources {
		if _, err := source.read(); err != nil && source.exists() {
			return leftover, true // it may be in there
		}
		inAnyCase := source
		if !source.exists() {
			inAnyCase = s.tree.nearby(s.tree.respell(source.absolute, (*listing).spellingInAnyCase))
		}
		for _, claim := range s.claimsOf(inAnyCase).byName[caseKey(file.base)] {
			if claim.input.id() == file.id() {
				continue
			}
			// A Mac or Windows opens the file by either name.
			isSameName := Key(claim.answer) == Key(file.base) ||
				disk.SameFile(file.folder.pathPrefix+claim.answer, file.Path())
			differsInCase := !isSameName || inAnyCase != source
			if !differsInCase && s.isInput(claim.input) {
				return leftover, true
			}
			if !holdsNumber(claim.input) {
				leftover.Input, leftover.DiffersInCase = claim.input, differsInCase
			}
		}
	}
	return leftover, false
}

func (s *leftoverSearch) isInput(file File) bool {
	if isSearchedFor(file) {
		return true
	}
	_, isFound := s.isFound()[file.id()]
	return isFound
}

// files yields what a folder holds, but for folders and hidden names.
func (f *folder) files() iter.Seq[File] {
	return func(yield func(File) bool) {
		entries, _ := f.read() // a walk reports the error
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !yield(File{f, entry.Name()}) {
				return
			}
		}
	}
}
