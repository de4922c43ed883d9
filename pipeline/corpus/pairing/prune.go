package pairing

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
)

// Two things keep an orphan from being deleted: that its folder was not named, and that --exclude
// may be why its input is not there.

// A pruneScope goes by paths without links, since a link may lead out of a named folder.
type pruneScope struct {
	named filetree.FolderSet // the folders among the paths, and their mirrors
	// byPlace has the searched folders that hold an input, by their own place and by that of their mirrors.
	byPlace map[string]*filetree.Folder
}

func (s *leftoverSearch) newPruneScope(searched []*filetree.Folder) pruneScope {
	scope := pruneScope{named: filetree.FolderSet{}, byPlace: map[string]*filetree.Folder{}}
	for _, dir := range slices.Concat(s.found.Named, s.mirrorsInUse(s.found.Named)) {
		scope.named[dir.Real] = true
	}
	holdsInput := map[string]bool{}
	for i := range s.selected {
		if !s.selected[i].CanPair() {
			continue
		}
		for path := range filetree.UpFrom(s.selected[i].Folder.Real) {
			if holdsInput[path] {
				break
			}
			holdsInput[path] = true
		}
	}
	for _, dir := range searched {
		if !holdsInput[dir.Real] {
			continue
		}
		for _, place := range append(s.mirrorsInUse([]*filetree.Folder{dir}), dir) {
			scope.byPlace[place.Real] = dir
		}
	}
	return scope
}

// smallestFor returns the path of the smallest folder whose name would let an orphan be deleted, or nothing.
func (p pruneScope) smallestFor(orphan filetree.File) string {
	for place := range filetree.UpFrom(orphan.Folder.Real) {
		if dir := p.byPlace[place]; dir != nil {
			return dir.Path()
		}
	}
	return ""
}

// An exclusionState is what --exclude says about a leftover, whose input's name may be unknown.
type exclusionState int

const (
	notExcluded exclusionState = iota
	// perhapsExcluded is reported, since a test may be lost, but is not deleted.
	perhapsExcluded
	surelyExcluded
)

// exclusionOf asks whether --exclude would have left out the suspect's input. inUse has the
// extensions of the selected inputs.
func (s *leftoverSearch) exclusionOf(suspect suspect, inUse map[string]bool) exclusionState {
	if s.excluded.Match(suspect.File) || s.excluded.Match(suspect.Input) {
		return surelyExcluded
	}
	if len(s.excluded.Patterns) == 0 || !suspect.IsOrphan() {
		return notExcluded
	}
	state, folders := notExcluded, suspect.sources.folders
	if suspect.sources.areSiblings { // the input may have been in any, or in one that is gone
		state = perhapsExcluded
		folders = []*filetree.Folder{s.tree.Nearby(filepath.Join(filepath.Dir(folders[0].Absolute), anyName))}
	}
	for _, extension := range s.possibleExtensions(inUse) {
		for _, dir := range folders {
			isExcluded := func(stem string) bool { return s.excluded.Match(dir.Child(stem + extension)) }
			switch {
			case !slices.ContainsFunc(suspect.stems, isExcluded):
			case inUse[extension] || !isExcluded(anyName):
				return surelyExcluded
			// A pattern such as *.txt, in a suite of *.in, must not hide every lost test.
			case search.HasInputExtension(extension):
				state = perhapsExcluded
			}
		}
	}
	return state
}

// possibleExtensions returns those that a lost input may have had.
func (s *leftoverSearch) possibleExtensions(inUse map[string]bool) []string {
	extensions := slices.AppendSeq([]string{".txt", ".in"}, maps.Keys(inUse))
	for _, pattern := range s.excluded.Patterns {
		if couldBeInput(pattern) {
			extensions = append(extensions, path.Ext(pattern))
		}
	}
	return extensions
}

func extensionsOf(inputs []search.Input) map[string]bool {
	extensions := map[string]bool{}
	for i := range inputs {
		if inputs[i].CanPair() && !inputs[i].IsStream {
			extensions[filepath.Ext(inputs[i].Base)] = true
		}
	}
	return extensions
}
