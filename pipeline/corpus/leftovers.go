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

	// IsPrunable says that it is an orphan inside a folder that is among the paths, or inside the
	// mirror of one. Nothing else may be deleted.
	IsPrunable bool
	// PrunedWith is the path of the smallest folder whose name would make it prunable, if there is one.
	PrunedWith string
}

// IsOrphan reports whether the leftover's input is gone.
func (l Leftover) IsOrphan() bool { return l.Input.IsZero() }

// A leftoverSearch errs towards finding an input, since an orphan may be deleted.
type leftoverSearch struct {
	tree    *tree
	locator *locator
	// found is all that the paths name, and selected is those of its inputs that are not excluded.
	found    found
	selected []Input
	excluded exclusions

	sources map[*folder]*sources
	isFound func() map[id]struct{}

	suspects  map[id]suspect
	linkedTo  map[id]bool // from an expected file that has its input
	obstacles []Input
}

// A suspect is a leftover, if it holds a number and is not excluded.
type suspect struct {
	Leftover
	sources   *sources
	stems     []string // the names that its input may have had, without their extension
	exclusion exclusionState
}

func (l *locator) newLeftoverSearch(all found, selected []Input, excluded exclusions) *leftoverSearch {
	return &leftoverSearch{
		tree: l.tree, locator: l, found: all, selected: selected, excluded: excluded,
		sources:  map[*folder]*sources{},
		isFound:  sync.OnceValue(func() map[id]struct{} { return idsOf(all.inputs) }),
		suspects: map[id]suspect{}, linkedTo: map[id]bool{},
	}
}

// findLeftovers searches the folders that the paths cover, and their mirrors. owners comes from pairing the
// selected inputs. The obstacles are where it could not go on.
func (l *locator) findLeftovers(
	ctx context.Context, all found, selected []Input, excluded exclusions, owners map[id]int32,
) (leftovers []Leftover, obstacles []Input) {
	s := l.newLeftoverSearch(all, selected, excluded)
	searched := s.findSuspects(owners)
	leftovers = s.confirmSuspects(ctx, searched)
	slices.SortFunc(leftovers, func(a, b Leftover) int { return compareFiles(a.File, b.File) })
	obstacles = slices.DeleteFunc(s.obstacles, func(obstacle Input) bool { return excluded.match(obstacle.File) })
	sortInputs(obstacles)
	return leftovers, obstacles
}

// findSuspects goes by names alone. It returns the folders that it searched.
func (s *leftoverSearch) findSuspects(owners map[id]int32) (searched []*folder) {
	visit := func(file File, err error) {
		_, isOwned := owners[file.id()]
		if err != nil {
			s.obstacles = append(s.obstacles, Input{File: file, Err: err})
		} else if !isOwned && s.looksLikeAnswer(file) {
			s.examine(file, s.sourcesOf(file.folder), stemsOfInput(file.base))
		}
	}
	deep, shallow := s.coveredFolders()
	mirrors, walker := s.mirrorsInUse(deep), newWalker(s.tree)
	roots := slices.Concat(deep, mirrors)
	listBelow(s.tree, roots)
	for file, err := range walker.walk(roots...) {
		visit(file, err)
	}
	if s.locator.followsLayouts() { // with --expected, the answers of deeper inputs may lie there too
		shallow = append(shallow, s.mirrorsInUse(shallow)...)
	}
	for _, dir := range shallow {
		for file := range dir.files() {
			visit(file, nil)
		}
	}

	searched = slices.Concat(walker.entered, shallow)
	isMirror := map[*listing]bool{}
	for _, mirror := range mirrors {
		isMirror[mirror.listing] = true
	}
	s.dropShared(isMirror)
	s.searchTemplate(searched, isMirror, owners)
	for _, dir := range searched {
		s.searchUnsearched(dir)
	}
	s.dropInUse()
	return searched
}

// confirmSuspects reads the suspects, and returns those that are leftovers.
func (s *leftoverSearch) confirmSuspects(ctx context.Context, searched []*folder) (leftovers []Leftover) {
	if len(s.suspects) == 0 {
		return nil
	}
	scope, extensions := s.newPruneScope(searched), extensionsOf(s.selected)
	var suspects []suspect
	for _, suspect := range s.suspects {
		suspect.exclusion = s.exclusionOf(suspect, extensions)
		if suspect.exclusion != surelyExcluded {
			suspects = append(suspects, suspect)
		}
	}
	contents, errs := make([]Expected, len(suspects)), make([]error, len(suspects))
	s.tree.disk.Each(ctx, len(suspects), func(i int) { contents[i], errs[i] = ReadExpected(ctx, suspects[i].File) })
	for i, suspect := range suspects {
		content, err := contents[i], errs[i]
		if errors.Is(err, fs.ErrPermission) {
			s.obstacles = append(s.obstacles, Input{File: suspect.File, Err: err})
		}
		if content.Answer == "" {
			continue
		}
		leftover := suspect.Leftover
		leftover.Answer = content.Answer
		if leftover.IsOrphan() && suspect.exclusion == notExcluded {
			leftover.IsPrunable = scope.named.holdsPath(leftover.folder.real)
			leftover.PrunedWith = scope.smallestFor(leftover.File)
		}
		leftovers = append(leftovers, leftover)
	}
	return leftovers
}

// mirrorsInUse returns the mirrors of some folders. With --expected, it returns only one that that leads to.
func (s *leftoverSearch) mirrorsInUse(folders []*folder) (mirrors []*folder) {
	var possible []*folder
	for _, dir := range folders {
		possible = append(possible, s.locator.mirrorsOf(dir)...)
	}
	s.tree.list(possible)
	for _, dir := range folders {
		for _, mirror := range s.locator.mirrorsOf(dir) {
			if mirror.exists() && (s.locator.followsLayouts() || s.locator.locate(dir.child("1.txt")).folder.isSame(mirror)) {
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
	from := s.sourcesOf(file.folder)
	if len(from.folders) > 1 {
		return couldBeAnswer(file.base, true)
	}
	if !couldBeAnswer(file.base, false) {
		return false
	}
	s.index(from)
	return from.renames
}

func (s *leftoverSearch) examine(file File, from *sources, stems []string) {
	leftover, hasInput := s.inputOf(file, from)
	if !hasInput {
		s.suspects[file.id()] = suspect{Leftover: leftover, sources: from, stems: stems}
	} else if target := s.locator.target(file); target != file.id() {
		s.linkedTo[target] = true
	}
}

// searchUnsearched finds the files that --expected gives to files in dir that no search takes.
func (s *leftoverSearch) searchUnsearched(dir *folder) {
	if s.locator.followsLayouts() {
		return
	}
	for file := range dir.files() {
		if isSearchedFor(file) || !couldBeInput(file.base) {
			continue
		}
		for _, name := range namesAsInput(file) {
			if answer := s.locator.locate(dir.child(name)); answer.Exists() && answer.id() != file.id() && !holdsNumber(file) {
				s.suspects[answer.id()] = suspect{Leftover: Leftover{File: answer, Input: file}}
			}
		}
	}
}

// anyName stands for an input's name. No path holds it.
const anyName = "\x00"

// searchTemplate examines the files that the template would give to inputs in some folders, unless
// other folders' inputs may be given them too.
func (s *leftoverSearch) searchTemplate(folders []*folder, isMirror map[*listing]bool, owners map[id]int32) {
	if s.locator.template == "" {
		return
	}
	isDone := map[id]bool{} // many folders may share one place for their answers
	for _, dir := range folders {
		hasMirror := slices.ContainsFunc(s.locator.mirrorsOf(dir), func(mirror *folder) bool { return isMirror[mirror.listing] })
		if !strings.Contains(s.locator.template, "{dir}") && !hasMirror {
			continue
		}
		place := filepath.ToSlash(fill(s.locator.template, dir.path(), anyName))
		if isDone[s.tree.file(place).id()] {
			continue
		}
		isDone[s.tree.file(place).id()] = true

		answers, _ := s.tree.glob(strings.ReplaceAll(QuoteGlob(place), anyName, "*"))
		before, after, _ := strings.Cut(place, anyName)
		from := sync.OnceValue(func() *sources { return s.sharingTemplate(dir) })
		for _, answer := range answers {
			file := s.tree.file(answer)
			if _, isOwned := owners[file.id()]; !isOwned {
				name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(answer), before), after)
				s.examine(file, from(), []string{name})
			}
		}
	}
}

// sharingTemplate returns the folders whose answers go where those of dir do, as by {dir}/../answers/{name}.out.
func (s *leftoverSearch) sharingTemplate(dir *folder) *sources {
	_, rest, _ := strings.Cut(filepath.ToSlash(s.locator.template), "{dir}")
	levels := strings.Count(path.Clean("."+rest)+"/", "../")
	paths, _ := s.tree.glob(QuoteGlob(dir.real) + strings.Repeat("/..", levels) + strings.Repeat("/*", levels) + "/")
	folders := []*folder{dir}
	for _, path := range paths {
		folders = append(folders, s.tree.folder(path))
	}
	return &sources{folders: folders, areSiblings: levels > 0}
}

// dropShared clears all in a folder that --expected leads to, since it may serve other inputs too.
// The usual mirror serves no others.
func (s *leftoverSearch) dropShared(isMirror map[*listing]bool) {
	if len(s.suspects) == 0 || s.locator.followsLayouts() {
		return
	}
	shared := map[*listing]bool{}
	for _, input := range s.found.inputs {
		if !input.canPair() {
			continue
		}
		place := s.locator.locate(input.File).folder
		if !place.isSame(input.folder) && !isMirror[place.listing] {
			shared[place.listing] = true
		}
	}
	maps.DeleteFunc(s.suspects, func(file id, _ suspect) bool { return shared[file.listing] })
}

// dropInUse clears the files of excluded inputs, and those that are reached through a link.
func (s *leftoverSearch) dropInUse() {
	maps.DeleteFunc(s.suspects, func(file id, _ suspect) bool { return s.linkedTo[file] })
	for i := 0; i < len(s.found.inputs) && len(s.suspects) > 0; i++ {
		if input := &s.found.inputs[i]; input.canPair() {
			file := s.locator.locate(input.File)
			delete(s.suspects, file.id())
			delete(s.suspects, s.locator.target(file))
		}
	}
}
