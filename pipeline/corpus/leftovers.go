package corpus

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Leftover is a file that lies where a layout keeps an answer and holds one number, but that no
// input is compared with.
type Leftover struct {
	File
	Answer string
	// Input is a file that it may be the answer to. Either a search does not take that file for an
	// input, or their names differ in letter case. With no such file, the leftover is an orphan.
	Input         File
	DiffersInCase bool
}

// IsOrphan reports whether the leftover's input is gone, so that it may be deleted.
func (l Leftover) IsOrphan() bool { return l.Input.IsZero() }

// A leftoverSearch errs towards finding an input, since an orphan may be deleted.
type leftoverSearch struct {
	*Corpus
	sources map[*folder][]*folder
	claims  map[*folder]*claims
	isFound func() map[id]struct{}

	suspects  map[id]Leftover
	linkedTo  map[id]bool // from an expected file that has its input
	obstacles []Input
}

func (c *Corpus) newLeftoverSearch() *leftoverSearch {
	return &leftoverSearch{
		Corpus: c, sources: map[*folder][]*folder{}, claims: map[*folder]*claims{},
		isFound:  sync.OnceValue(func() map[id]struct{} { return idsOf(c.found.inputs) }),
		suspects: map[id]Leftover{}, linkedTo: map[id]bool{},
	}
}

// findLeftovers searches the folders that the paths cover, and their mirrors. The obstacles are
// where it could not go on.
func (c *Corpus) findLeftovers(ctx context.Context, owners map[id]int32) (leftovers []Leftover, obstacles []Input) {
	s := c.newLeftoverSearch()
	visit := func(file File, err error) {
		if _, owned := owners[file.id()]; err != nil {
			s.obstacles = append(s.obstacles, Input{File: file, Err: err})
		} else if !owned && s.looksLikeAnswer(file) {
			s.examine(file, s.sourcesOf(file.folder))
		}
	}
	deep, shallow := s.coveredFolders()
	mirrors, walker := s.mirrorsInUse(deep), c.tree.newWalker()
	for file, err := range walker.walk(slices.Concat(deep, mirrors)...) {
		visit(file, err)
	}
	if c.followsLayouts() { // with --expected, the answers of deeper inputs may lie there too
		shallow = append(shallow, s.mirrorsInUse(shallow)...)
	}
	for _, dir := range shallow {
		for file := range dir.files() {
			visit(file, nil)
		}
	}
	s.dropShared(mirrors)
	for _, dir := range slices.Concat(walker.entered, shallow) {
		s.searchTemplate(dir, mirrors, owners)
		s.searchUnsearched(dir)
	}
	s.dropInUse()

	for _, leftover := range s.suspects {
		if content, err := ReadExpected(ctx, leftover.File); errors.Is(err, fs.ErrPermission) {
			s.obstacles = append(s.obstacles, Input{File: leftover.File, Err: err})
		} else if content.Answer != "" && !c.isExcluded(leftover.File) && !c.isExcluded(leftover.Input) {
			leftover.Answer = content.Answer
			leftovers = append(leftovers, leftover)
		}
	}
	slices.SortFunc(leftovers, func(a, b Leftover) int { return compareFiles(a.File, b.File) })
	sortInputs(s.obstacles)
	return leftovers, slices.DeleteFunc(s.obstacles, func(obstacle Input) bool { return c.isExcluded(obstacle.File) })
}

// mirrorsInUse returns the mirrors of some folders. With --expected, it returns only one that that leads to.
func (s *leftoverSearch) mirrorsInUse(folders []*folder) (mirrors []*folder) {
	for _, dir := range folders {
		for _, mirror := range s.mirrorsOf(dir) {
			if mirror.exists() && (s.followsLayouts() || s.locate(File{dir, "1.txt"}).folder.isSame(mirror)) {
				mirrors = append(mirrors, mirror)
			}
		}
	}
	return mirrors
}

// looksLikeAnswer leaves out names such as output.log, whose input no search would take. Outside a
// mirror, a name such as output1.txt counts only beside names such as input2.txt: it could be a broken input.
func (s *leftoverSearch) looksLikeAnswer(file File) bool {
	if !hasInputExtension(file.base) {
		return hasAnswerExtension(file.base)
	}
	if len(s.sourcesOf(file.folder)) > 1 {
		return couldBeAnswer(file.base, true)
	}
	return couldBeAnswer(file.base, false) && s.claimsOf(file.folder).renames
}

// sourcesOf returns the folders that may hold the inputs to a folder's answers: itself, and those that it mirrors.
func (s *leftoverSearch) sourcesOf(dir *folder) []*folder {
	if s.sources[dir] == nil {
		s.sources[dir] = slices.Concat([]*folder{dir}, s.originsOf(dir), s.originsOf(s.tree.folder(dir.real)))
	}
	return s.sources[dir]
}

func (s *leftoverSearch) examine(file File, sources []*folder) {
	if leftover, hasInput := s.inputOf(file, sources); !hasInput {
		s.suspects[file.id()] = leftover
	} else if target := s.target(file); target != file.id() {
		s.linkedTo[target] = true
	}
}

// searchUnsearched finds the files that --expected gives to files in dir that no search takes.
func (s *leftoverSearch) searchUnsearched(dir *folder) {
	if s.followsLayouts() {
		return
	}
	for file := range dir.files() {
		if isSearchedFor(file) || !couldBeInput(file) {
			continue
		}
		for _, name := range namesAsInput(file) {
			if answer := s.locate(File{dir, name}); answer.Exists() && answer.id() != file.id() && !holdsNumber(file) {
				s.suspects[answer.id()] = Leftover{File: answer, Input: file}
			}
		}
	}
}

// searchTemplate examines the files that the template would give to inputs in dir, unless other
// folders' inputs may be given them too.
func (s *leftoverSearch) searchTemplate(dir *folder, mirrors []*folder, owners map[id]int32) {
	isMirror := func(place *folder) bool { return slices.ContainsFunc(s.mirrorsOf(dir), place.isSame) }
	if !strings.Contains(s.template, "{dir}") && (s.template == "" || !slices.ContainsFunc(mirrors, isMirror)) {
		return
	}
	const anyName = "\x00" // which no path holds
	answers, _ := s.tree.glob(strings.ReplaceAll(QuoteGlob(fill(s.template, dir.path(), anyName)), anyName, "*"))
	sources := sync.OnceValue(func() []*folder { return s.sharingTemplate(dir) })
	for _, answer := range answers {
		file := s.tree.file(answer)
		if _, owned := owners[file.id()]; !owned {
			s.examine(file, sources())
		}
	}
}

func (f *folder) isSame(other *folder) bool { return f.listing == other.listing }

// sharingTemplate returns the folders whose answers go where those of dir do, as by {dir}/../answers/{name}.out.
func (s *leftoverSearch) sharingTemplate(dir *folder) []*folder {
	_, rest, _ := strings.Cut(filepath.ToSlash(s.template), "{dir}")
	levels := strings.Count(path.Clean("."+rest)+"/", "../")
	paths, _ := s.tree.glob(QuoteGlob(dir.real) + strings.Repeat("/..", levels) + strings.Repeat("/*", levels) + "/")
	folders := []*folder{dir}
	for _, path := range paths {
		folders = append(folders, s.tree.folder(path))
	}
	return folders
}

// dropShared clears all in a folder that --expected leads to, since it may serve other inputs too.
// The usual mirror serves no others.
func (s *leftoverSearch) dropShared(mirrors []*folder) {
	if len(s.suspects) == 0 || s.followsLayouts() {
		return
	}
	shared := map[*listing]bool{}
	for _, input := range s.found.inputs {
		if !input.canPair() {
			continue
		}
		place := s.locate(input.File).folder
		if !place.isSame(input.folder) && !slices.ContainsFunc(mirrors, place.isSame) {
			shared[place.listing] = true
		}
	}
	maps.DeleteFunc(s.suspects, func(file id, _ Leftover) bool { return shared[file.listing] })
}

// dropInUse clears the files of excluded inputs, and those that are reached through a link.
func (s *leftoverSearch) dropInUse() {
	maps.DeleteFunc(s.suspects, func(file id, _ Leftover) bool { return s.linkedTo[file] })
	for i := 0; i < len(s.found.inputs) && len(s.suspects) > 0; i++ {
		if input := &s.found.inputs[i]; input.canPair() {
			file := s.locate(input.File)
			delete(s.suspects, file.id())
			delete(s.suspects, s.target(file))
		}
	}
}
