package pairing

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// sources are the folders that may hold the inputs to some expected files.
type sources struct {
	folders []*filetree.Folder
	// areSiblings says that a template gives them all one folder of answers.
	areSiblings bool

	// The rest is worked out when it is first needed.
	byAnswer     map[string][]possibleInput // by the CaseKey of the answer's name
	renames      bool                       // some file has "input" in its name
	isUnreadable bool
}

// A possibleInput is a file whose answer could have a certain name.
type possibleInput struct {
	filetree.File
	answer string
	// inOtherCase says that its folder's name differs in letter case from the one that was looked for.
	inOtherCase bool
}

// companions are the extensions of files that often share a test's name, and are never its input.
var companions = []string{".desc", ".hint", ".yaml", ".md", ".png", ".jpg", ".jpeg", ".svg", ".interaction"}

func couldBeInput(name string) bool {
	return !HasAnswerExtension(name) && !slices.Contains(companions, filepath.Ext(name))
}

// holdsNumber reports whether a file is an answer itself, and so is no input.
func holdsNumber(file filetree.File) bool {
	content, _ := ReadExpected(context.Background(), file)
	return content.Answer != ""
}

// sourcesOf returns the folders that may hold the inputs to a folder's answers: itself, and those that it mirrors.
func (s *leftoverSearch) sourcesOf(dir *filetree.Folder) *sources {
	if s.sources[dir] == nil {
		origins, realOrigins := s.locator.originsOf(dir), s.locator.originsOf(s.tree.Folder(dir.Real))
		folders := slices.Concat([]*filetree.Folder{dir}, origins, realOrigins)
		s.sources[dir] = &sources{folders: folders}
	}
	return s.sources[dir]
}

// index fills in what the folders hold.
func (s *leftoverSearch) index(from *sources) {
	if from.byAnswer != nil {
		return
	}
	from.byAnswer = map[string][]possibleInput{}
	for _, source := range from.folders {
		_, err := source.Read()
		if err != nil && source.Exists() {
			from.isUnreadable = true
		}
		inAnyCase := source
		if !source.Exists() {
			inAnyCase = s.tree.Nearby(s.tree.Respell(source.Absolute, (*filetree.Listing).SpellingInAnyCase))
		}
		for file := range inAnyCase.Files() {
			if !couldBeInput(file.Base) {
				continue
			}
			for _, answer := range s.answerNames(file) {
				key := filetree.CaseKey(answer)
				from.byAnswer[key] = append(from.byAnswer[key], possibleInput{file, answer, inAnyCase != source})
			}
			from.renames = from.renames || renamed.names(nil, file.Base) != nil
		}
	}
}

// namesAsInput returns the names that a file may have had. One that no search takes may have been
// renamed or packed, so 1.in.gz also gets 1.in and 1.txt.
func namesAsInput(file filetree.File) []string {
	inputs := []string{file.Base}
	for name := file.Base; !search.IsSearchedFor(file) && filetree.Stem(name) != name; name = filetree.Stem(name) {
		inputs = append(inputs, filetree.Stem(name), filetree.Stem(name)+".txt", filetree.Stem(name)+".in")
	}
	return inputs
}

// answerNames returns the names that a file's answer could have.
func (s *leftoverSearch) answerNames(file filetree.File) (names []string) {
	for _, input := range namesAsInput(file) {
		for i := range usualLayouts {
			names = usualLayouts[i].names(names, input)
		}
		if s.locator.template != "" {
			names = append(names, s.locator.Locate(file.Folder.Child(input)).Base)
		}
	}
	return names
}

// inputOf looks for the input of an expected file. If there is none that a check of the sources would
// compare with it, the leftover names the nearest thing to one.
func (s *leftoverSearch) inputOf(file filetree.File, from *sources) (leftover Leftover, hasInput bool) {
	leftover.File = file
	s.index(from)
	if from.isUnreadable {
		return leftover, true // it may be in there
	}
	for _, input := range from.byAnswer[filetree.CaseKey(file.Base)] {
		if input.ID() == file.ID() {
			continue
		}
		// A Mac or Windows opens the file by either name.
		isSameName := filetree.Key(input.answer) == filetree.Key(file.Base) ||
			disk.SameFile(file.Folder.PathPrefix+input.answer, file.Path())
		differsInCase := !isSameName || input.inOtherCase
		if !differsInCase && s.isInput(input.File) {
			return leftover, true
		}
		if !holdsNumber(input.File) {
			leftover.Input, leftover.DiffersInCase = input.File, differsInCase
		}
	}
	return leftover, false
}

func (s *leftoverSearch) isInput(file filetree.File) bool {
	if search.IsSearchedFor(file) {
		return true
	}
	_, isFound := s.isFound()[file.ID()]
	return isFound
}
