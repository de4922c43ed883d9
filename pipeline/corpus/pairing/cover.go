package pairing

import (
	"path/filepath"
	"slices"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
)

// A folder is searched for leftovers if the paths cover it, which is to take every input in it. So the
// list that a shell makes of inputs/*.txt notices a lost input, as the folder's own name does.

// coveredFolders returns the folders that are covered at any depth, and those of which only the files
// directly in them are.
func (s *leftoverSearch) coveredFolders() (deep, shallow []*filetree.Folder) {
	deep = slices.Clone(s.found.Searched)
	listed, extensions := s.listedFolders(), extensionsOf(s.found.Inputs)
	isPassedOver := func(file filetree.File) bool {
		// A file of another extension, such as README.txt beside *.in, is a test only if it has an answer.
		if !extensions[filepath.Ext(file.Base)] && (!search.IsSearchedFor(file) || !s.locator.Locate(file).Exists()) {
			return false
		}
		_, isFound := s.isFound()[file.ID()]
		return !isFound && !s.excluded.Match(file) && !s.looksLikeAnswer(file)
	}
	isWhole := map[*filetree.Listing]bool{}
	for _, dir := range deep {
		isWhole[dir.Listing] = true
	}
	coversAll := func(dir *filetree.Folder) bool {
		if whole, known := isWhole[dir.Listing]; known {
			return whole
		}
		isWhole[dir.Listing] = false
		for file, err := range search.NewWalker(s.tree).Walk(dir) {
			if err != nil || isPassedOver(file) {
				return false
			}
		}
		isWhole[dir.Listing] = true
		deep = append(deep, dir)
		return true
	}

	listed = append(listed, deep...)
	common := filetree.CommonFolder(listed)
	s.tree.List(s.tree.FoldersUpTo(common, listed))
	for _, dir := range listed {
		if !coversAll(dir) && !slices.ContainsFunc(slices.Collect(dir.Files()), isPassedOver) {
			shallow = append(shallow, dir)
		}
		// A whole folder of inputs may be lost too. But the paths say nothing of the rest of the project.
		for coversAll(dir) && filepath.Dir(dir.Absolute) != dir.Absolute {
			dir = s.tree.Nearby(filepath.Dir(dir.Absolute))
			isAmongPaths := filetree.Under(common, dir.Absolute) != "" && dir.Real != s.tree.RealWorking
			isSuite := isAmongPaths || len(s.locator.mirrorsOf(dir)) > 0
			if !isSuite || s.tree.IsAbove(dir.Absolute) {
				break
			}
		}
	}
	for _, start := range s.found.GlobStarts {
		coversAll(start)
	}
	return deep, shallow
}

// listedFolders returns the folders of the inputs that lie in no searched folder.
func (s *leftoverSearch) listedFolders() (listed []*filetree.Folder) {
	seen, searched := map[*filetree.Folder]bool{}, filetree.NewFolderSet(s.found.Searched)
	for i := range s.found.Inputs {
		input := &s.found.Inputs[i]
		if !input.CanPair() || input.IsStream || seen[input.Folder] {
			continue
		}
		seen[input.Folder] = true
		if !searched.Holds(input.Folder) {
			listed = append(listed, input.Folder)
		}
	}
	return listed
}
