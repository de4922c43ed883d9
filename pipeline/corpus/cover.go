package corpus

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Paths that cover every input of a folder count as naming it. So the list that a shell makes of
// inputs/*.txt notices a lost input, as the folder's own name does.

// coveredFolders returns the folders that are covered at any depth, and those of which only the files
// directly in them are.
func (s *leftoverSearch) coveredFolders() (deep, shallow []*folder) {
	deep = slices.Clone(s.found.folders)
	listed, extensions := s.listedFolders()
	isPassedOver := func(file File) bool {
		// A file of another extension, such as README.txt beside *.in, is a test only if it has an answer.
		if !extensions[filepath.Ext(file.base)] && (!isSearchedFor(file) || !s.locate(file).Exists()) {
			return false
		}
		_, isFound := s.isFound()[file.id()]
		return !isFound && !s.isExcluded(file) && !s.looksLikeAnswer(file)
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
		for file, err := range s.tree.newWalker().walk(dir) {
			if err != nil || isPassedOver(file) {
				return false
			}
		}
		isWhole[dir.listing], deep = true, append(deep, dir)
		return true
	}

	listed = append(listed, deep...)
	common := commonFolder(listed)
	for _, dir := range listed {
		if !coversAll(dir) && !slices.ContainsFunc(slices.Collect(dir.files()), isPassedOver) {
			shallow = append(shallow, dir)
		}
		// A whole folder of inputs may be lost too. But the paths say nothing of the rest of the project.
		for coversAll(dir) && filepath.Dir(dir.absolute) != dir.absolute {
			dir = s.tree.nearby(filepath.Dir(dir.absolute))
			isSuite := under(common, dir.absolute) != "" && dir.real != s.tree.realWorking || len(s.mirrorsOf(dir)) > 0
			if !isSuite || s.tree.isAbove(dir.absolute) {
				break
			}
		}
	}
	return deep, shallow
}

// listedFolders returns the folders of the inputs that lie in no named folder, and the extensions of all.
func (s *leftoverSearch) listedFolders() (listed []*folder, extensions map[string]bool) {
	extensions = map[string]bool{}
	seen := map[*folder]bool{}
	for i := range s.found.inputs {
		input := &s.found.inputs[i]
		if !input.canPair() || input.IsStream {
			continue
		}
		if !seen[input.folder] && !slices.ContainsFunc(s.found.folders, input.isUnder) {
			listed = append(listed, input.folder)
		}
		seen[input.folder], extensions[filepath.Ext(input.base)] = true, true
	}
	return listed, extensions
}

// commonFolder returns the absolute path of the nearest folder that holds all of some folders.
func commonFolder(folders []*folder) (common string) {
	for _, dir := range folders {
		common = cmp.Or(common, dir.absolute)
		for under(common, dir.absolute) == "" && filepath.Dir(common) != common {
			common = filepath.Dir(common)
		}
	}
	return common
}
