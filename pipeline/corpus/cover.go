package corpus

import (
	"path/filepath"
	"slices"
)

// A folder is searched for leftovers if the paths cover it, which is to take every input in it. So the
// list that a shell makes of inputs/*.txt notices a lost input, as the folder's own name does.

// coveredFolders returns the folders that are covered at any depth, and those of which only the files
// directly in them are.
func (s *leftoverSearch) coveredFolders() (deep, shallow []*folder) {
	deep = slices.Clone(s.found.searched)
	listed, extensions := s.listedFolders(), extensionsOf(s.found.inputs)
	isPassedOver := func(file File) bool {
		// A file of another extension, such as README.txt beside *.in, is a test only if it has an answer.
		if !extensions[filepath.Ext(file.base)] && (!isSearchedFor(file) || !s.locator.locate(file).Exists()) {
			return false
		}
		_, isFound := s.isFound()[file.id()]
		return !isFound && !s.excluded.match(file) && !s.looksLikeAnswer(file)
	}
	isWhole := map[*listing]bool{}
	for _, dir := range deep {
		isWhole[dir.listing] = true
	}
	coversAll := func(dir *folder) bool {
		if whole, known := isWhole[dir.listing]; known {
			return whole
		}
		isWhole[dir.listing] = false
		for file, err := range newWalker(s.tree).walk(dir) {
			if err != nil || isPassedOver(file) {
				return false
			}
		}
		isWhole[dir.listing] = true
		deep = append(deep, dir)
		return true
	}

	listed = append(listed, deep...)
	common := commonFolder(listed)
	s.tree.list(s.tree.foldersUpTo(common, listed))
	for _, dir := range listed {
		if !coversAll(dir) && !slices.ContainsFunc(slices.Collect(dir.files()), isPassedOver) {
			shallow = append(shallow, dir)
		}
		// A whole folder of inputs may be lost too. But the paths say nothing of the rest of the project.
		for coversAll(dir) && filepath.Dir(dir.absolute) != dir.absolute {
			dir = s.tree.nearby(filepath.Dir(dir.absolute))
			isSuite := under(common, dir.absolute) != "" && dir.real != s.tree.realWorking || len(s.locator.mirrorsOf(dir)) > 0
			if !isSuite || s.tree.isAbove(dir.absolute) {
				break
			}
		}
	}
	for _, start := range s.found.globStarts {
		coversAll(start)
	}
	return deep, shallow
}

// listedFolders returns the folders of the inputs that lie in no searched folder.
func (s *leftoverSearch) listedFolders() (listed []*folder) {
	seen, searched := map[*folder]bool{}, newFolderSet(s.found.searched)
	for i := range s.found.inputs {
		input := &s.found.inputs[i]
		if !input.canPair() || input.IsStream || seen[input.folder] {
			continue
		}
		seen[input.folder] = true
		if !searched.holds(input.folder) {
			listed = append(listed, input.folder)
		}
	}
	return listed
}
