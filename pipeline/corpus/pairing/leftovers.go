package pairing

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

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
)

// A Leftover is a file that lies where a layout keeps an answer and holds one number, but that no
// input is compared with.
type Leftover struct {
	filetree.File
	Answer string
	// Input is a file that it may be the answer to. Either a search does not take that file for an
	// input, or their names differ in letter case. With no such file, the leftover is an orphan.
	Input         filetree.File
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
	tree    *filetree.Tree
	locator *Locator
	// found is all that the paths name, and selected is those of its inputs that are not excluded.
	found    search.Found
	selected []search.Input
	excluded filetree.Exclusions

	sources map[*filetree.Folder]*sources
	isFound func() map[filetree.ID]struct{}

	suspects  map[filetree.ID]suspect
	linkedTo  map[filetree.ID]bool // from an expected file that has its input
	obstacles []search.Input
}

// A suspect is a leftover, if it holds a number and is not excluded.
type suspect struct {
	Leftover
	sources   *sources
	stems     []string // the names that its input may have had, without their extension
	exclusion exclusionState
}

func (l *Locator) newLeftoverSearch(
	all search.Found, selected []search.Input, excluded filetree.Exclusions,
) *leftoverSearch {
	return &leftoverSearch{
		tree: l.tree, locator: l, found: all, selected: selected, excluded: excluded,
		sources:  map[*filetree.Folder]*sources{},
		isFound:  sync.OnceValue(func() map[filetree.ID]struct{} { return search.IDsOf(all.Inputs) }),
		suspects: map[filetree.ID]suspect{}, linkedTo: map[filetree.ID]bool{},
	}
}

// FindLeftovers searches the folders that the paths cover, and their mirrors. owners comes from pairing the
// selected inputs. The obstacles are where it could not go on.
func (l *Locator) FindLeftovers(
	ctx context.Context, all search.Found, selected []search.Input, excluded filetree.Exclusions,
	owners map[filetree.ID]int32,
) (leftovers []Leftover, obstacles []search.Input) {
	s := l.newLeftoverSearch(all, selected, excluded)
	searched := s.findSuspects(owners)
	leftovers = s.confirmSuspects(ctx, searched)
	slices.SortFunc(leftovers, func(a, b Leftover) int { return filetree.CompareFiles(a.File, b.File) })
	obstacles = slices.DeleteFunc(s.obstacles, func(obstacle search.Input) bool { return excluded.Match(obstacle.File) })
	search.SortInputs(obstacles)
	return leftovers, obstacles
}

// findSuspects goes by names alone. It returns the folders that it searched.
func (s *leftoverSearch) findSuspects(owners map[filetree.ID]int32) (searched []*filetree.Folder) {
	visit := func(file filetree.File, err error) {
		_, isOwned := owners[file.ID()]
		if err != nil {
			s.obstacles = append(s.obstacles, search.Input{File: file, Err: err})
		} else if !isOwned && s.looksLikeAnswer(file) {
			s.examine(file, s.sourcesOf(file.Folder), stemsOfInput(file.Base))
		}
	}
	deep, shallow := s.coveredFolders()
	mirrors, walker := s.mirrorsInUse(deep), search.NewWalker(s.tree)
	roots := slices.Concat(deep, mirrors)
	search.ListBelow(s.tree, roots)
	for file, err := range walker.Walk(roots...) {
		visit(file, err)
	}
	if s.locator.followsLayouts() { // with --expected, the answers of deeper inputs may lie there too
		shallow = append(shallow, s.mirrorsInUse(shallow)...)
	}
	for _, dir := range shallow {
		for file := range dir.Files() {
			visit(file, nil)
		}
	}

	searched = slices.Concat(walker.Entered, shallow)
	isMirror := map[*filetree.Listing]bool{}
	for _, mirror := range mirrors {
		isMirror[mirror.Listing] = true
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
func (s *leftoverSearch) confirmSuspects(ctx context.Context, searched []*filetree.Folder) (leftovers []Leftover) {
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
	s.tree.Disk.Each(ctx, len(suspects), func(i int) { contents[i], errs[i] = ReadExpected(ctx, suspects[i].File) })
	for i, suspect := range suspects {
		content, err := contents[i], errs[i]
		if errors.Is(err, fs.ErrPermission) {
			s.obstacles = append(s.obstacles, search.Input{File: suspect.File, Err: err})
		}
		if content.Answer == "" {
			continue
		}
		leftover := suspect.Leftover
		leftover.Answer = content.Answer
		if leftover.IsOrphan() && suspect.exclusion == notExcluded {
			leftover.IsPrunable = scope.named.HoldsPath(leftover.Folder.Real)
			leftover.PrunedWith = scope.smallestFor(leftover.File)
		}
		leftovers = append(leftovers, leftover)
	}
	return leftovers
}

// mirrorsInUse returns the mirrors of some folders. With --expected, it returns only one that that leads to.
func (s *leftoverSearch) mirrorsInUse(folders []*filetree.Folder) (mirrors []*filetree.Folder) {
	var possible []*filetree.Folder
	for _, dir := range folders {
		possible = append(possible, s.locator.mirrorsOf(dir)...)
	}
	s.tree.List(possible)
	for _, dir := range folders {
		for _, mirror := range s.locator.mirrorsOf(dir) {
			isUsed := s.locator.followsLayouts() || s.locator.Locate(dir.Child("1.txt")).Folder.IsSame(mirror)
			if isUsed && mirror.Exists() {
				mirrors = append(mirrors, mirror)
			}
		}
	}
	return mirrors
}

// looksLikeAnswer leaves out names such as output.log, whose input no search would take. Outside a
// mirror, a name such as output1.txt counts only beside names such as input2.txt: it could be a broken input.
func (s *leftoverSearch) looksLikeAnswer(file filetree.File) bool {
	if !search.HasInputExtension(file.Base) {
		return HasAnswerExtension(file.Base)
	}
	from := s.sourcesOf(file.Folder)
	if len(from.folders) > 1 {
		return couldBeAnswer(file.Base, true)
	}
	if !couldBeAnswer(file.Base, false) {
		return false
	}
	s.index(from)
	return from.renames
}

func (s *leftoverSearch) examine(file filetree.File, from *sources, stems []string) {
	leftover, hasInput := s.inputOf(file, from)
	if !hasInput {
		s.suspects[file.ID()] = suspect{Leftover: leftover, sources: from, stems: stems}
	} else if target := s.locator.target(file); target != file.ID() {
		s.linkedTo[target] = true
	}
}

// searchUnsearched finds the files that --expected gives to files in dir that no search takes.
func (s *leftoverSearch) searchUnsearched(dir *filetree.Folder) {
	if s.locator.followsLayouts() {
		return
	}
	for file := range dir.Files() {
		if search.IsSearchedFor(file) || !couldBeInput(file.Base) {
			continue
		}
		for _, name := range namesAsInput(file) {
			answer := s.locator.Locate(dir.Child(name))
			if answer.Exists() && answer.ID() != file.ID() && !holdsNumber(file) {
				s.suspects[answer.ID()] = suspect{Leftover: Leftover{File: answer, Input: file}}
			}
		}
	}
}

// anyName stands for an input's name. No path holds it.
const anyName = "\x00"

// searchTemplate examines the files that the template would give to inputs in some folders, unless
// other folders' inputs may be given them too.
func (s *leftoverSearch) searchTemplate(
	folders []*filetree.Folder, isMirror map[*filetree.Listing]bool, owners map[filetree.ID]int32,
) {
	if s.locator.template == "" {
		return
	}
	isDone := map[filetree.ID]bool{} // many folders may share one place for their answers
	for _, dir := range folders {
		isInUse := func(mirror *filetree.Folder) bool { return isMirror[mirror.Listing] }
		hasMirror := slices.ContainsFunc(s.locator.mirrorsOf(dir), isInUse)
		if !strings.Contains(s.locator.template, "{dir}") && !hasMirror {
			continue
		}
		place := filepath.ToSlash(fill(s.locator.template, dir.Path(), anyName))
		if isDone[s.tree.File(place).ID()] {
			continue
		}
		isDone[s.tree.File(place).ID()] = true

		answers, _ := s.tree.Glob(strings.ReplaceAll(filetree.QuoteGlob(place), anyName, "*"))
		before, after, _ := strings.Cut(place, anyName)
		from := sync.OnceValue(func() *sources { return s.sharingTemplate(dir) })
		for _, answer := range answers {
			file := s.tree.File(answer)
			if _, isOwned := owners[file.ID()]; !isOwned {
				name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(answer), before), after)
				s.examine(file, from(), []string{name})
			}
		}
	}
}

// sharingTemplate returns the folders whose answers go where those of dir do, as by {dir}/../answers/{name}.out.
func (s *leftoverSearch) sharingTemplate(dir *filetree.Folder) *sources {
	_, rest, _ := strings.Cut(filepath.ToSlash(s.locator.template), "{dir}")
	levels := strings.Count(path.Clean("."+rest)+"/", "../")
	upAndDown := strings.Repeat("/..", levels) + strings.Repeat("/*", levels) + "/"
	paths, _ := s.tree.Glob(filetree.QuoteGlob(dir.Real) + upAndDown)
	folders := []*filetree.Folder{dir}
	for _, path := range paths {
		folders = append(folders, s.tree.Folder(path))
	}
	return &sources{folders: folders, areSiblings: levels > 0}
}

// dropShared clears all in a folder that --expected leads to, since it may serve other inputs too.
// The usual mirror serves no others.
func (s *leftoverSearch) dropShared(isMirror map[*filetree.Listing]bool) {
	if len(s.suspects) == 0 || s.locator.followsLayouts() {
		return
	}
	shared := map[*filetree.Listing]bool{}
	for _, input := range s.found.Inputs {
		if !input.CanPair() {
			continue
		}
		place := s.locator.Locate(input.File).Folder
		if !place.IsSame(input.Folder) && !isMirror[place.Listing] {
			shared[place.Listing] = true
		}
	}
	maps.DeleteFunc(s.suspects, func(file filetree.ID, _ suspect) bool { return shared[file.Listing] })
}

// dropInUse clears the files of excluded inputs, and those that are reached through a link.
func (s *leftoverSearch) dropInUse() {
	maps.DeleteFunc(s.suspects, func(file filetree.ID, _ suspect) bool { return s.linkedTo[file] })
	for i := 0; i < len(s.found.Inputs) && len(s.suspects) > 0; i++ {
		if input := &s.found.Inputs[i]; input.CanPair() {
			file := s.locator.Locate(input.File)
			delete(s.suspects, file.ID())
			delete(s.suspects, s.locator.target(file))
		}
	}
}
