package corpus

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// An orphanSearch looks for the files that lie where a layout keeps an answer, hold one number,
// and have no input on disk, selected or not. It errs towards finding an input, since an orphan
// may be deleted.
type orphanSearch struct {
	*locator
	origins map[*disk.Folder][]*disk.Folder
	claims  map[*disk.Folder]*claims

	suspects  map[disk.ID]disk.File
	linkedTo  map[disk.ID]bool // from an expected file that has its input
	obstacles []Input
}

func (l *locator) newOrphanSearch() *orphanSearch {
	return &orphanSearch{
		locator: l, origins: map[*disk.Folder][]*disk.Folder{}, claims: map[*disk.Folder]*claims{},
		suspects: map[disk.ID]disk.File{}, linkedTo: map[disk.ID]bool{},
	}
}

// findOrphans searches the named folders and their mirrors. The obstacles are where it could not go on.
func (l *locator) findOrphans(ctx context.Context, found found, owners map[disk.ID]int32) (orphans []disk.File, obstacles []Input) {
	s := l.newOrphanSearch()
	walker := newWalker(l.tree, func(file disk.File, err error) {
		if _, owned := owners[file.ID()]; err != nil {
			s.obstacles = append(s.obstacles, Input{File: file, Err: err})
		} else if !owned && s.looksLikeAnswer(file) {
			s.examine(ctx, file, s.sourcesOf(file.Folder))
		}
	})
	walker.Walk(l.withMirrors(found.folders)...)
	s.dropShared(found.inputs)
	if strings.Contains(l.template, "{dir}") {
		for _, dir := range walker.Entered {
			s.searchTemplate(ctx, dir, owners)
		}
	}
	s.dropInUse(found.inputs)

	for _, file := range s.suspects {
		if content, err := ReadExpected(file); errors.Is(err, fs.ErrPermission) {
			s.obstacles = append(s.obstacles, Input{File: file, Err: err})
		} else if content.Answer != "" {
			orphans = append(orphans, file)
		}
	}
	slices.SortFunc(orphans, func(a, b disk.File) int { return text.CompareNames(a.Name(), b.Name()) })
	sortInputs(s.obstacles)
	return orphans, s.obstacles
}

func (l *locator) withMirrors(named []*disk.Folder) []*disk.Folder {
	roots := slices.Clone(named)
	for _, dir := range named {
		for _, mirror := range l.mirrorsOf(dir) {
			if l.template == "" && l.flat == nil && l.exists(mirror) {
				roots = append(roots, mirror)
			}
		}
	}
	return roots
}

// looksLikeAnswer leaves out names such as output.log, whose input no search would take. Outside
// a mirror, a name such as output1.txt counts only beside names such as input2.txt: it could be a broken input.
func (s *orphanSearch) looksLikeAnswer(file disk.File) bool {
	if !HasInputExtension(file.Base) {
		return hasAnswerExtension(file.Base)
	}
	if len(s.sourcesOf(file.Folder)) > 1 {
		return couldBeAnswer(file.Base, true)
	}
	return couldBeAnswer(file.Base, false) && s.claimsOf(file.Folder).renames
}

// sourcesOf returns the folders that may hold the inputs to a folder's answers: itself, and those that it mirrors.
func (s *orphanSearch) sourcesOf(dir *disk.Folder) []*disk.Folder {
	if s.origins[dir] == nil {
		s.origins[dir] = slices.Concat([]*disk.Folder{dir}, s.originsOf(dir), s.originsOf(s.tree.Folder(dir.Real)))
	}
	return s.origins[dir]
}

func (s *orphanSearch) examine(ctx context.Context, file disk.File, sources []*disk.Folder) {
	if !s.hasInput(ctx, file, sources) {
		s.suspects[file.ID()] = file
	} else if target := s.target(file); target != file.ID() {
		s.linkedTo[target] = true
	}
}

func (s *orphanSearch) hasInput(ctx context.Context, file disk.File, sources []*disk.Folder) bool {
	return slices.ContainsFunc(sources, func(source *disk.Folder) bool {
		if _, err := source.Entries(); err != nil {
			return s.exists(source)
		}
		return slices.ContainsFunc(s.claimsOf(source).on(file), func(input disk.File) bool {
			return input.ID() != file.ID() && s.isInput(ctx, input)
		})
	})
}

func (s *orphanSearch) isInput(ctx context.Context, file disk.File) bool {
	return HasInputExtension(file.Base) || s.tests.holdsTest(file) || HoldsPuzzle(ctx, file.Path())
}

// claims are the names that the answers to one folder's files could have, wherever they lie.
type claims struct {
	byName     map[string][]disk.File
	byTemplate map[disk.ID][]disk.File
	renames    bool // some file has "input" in its name
}

func (c *claims) on(file disk.File) []disk.File {
	return slices.Concat(c.byName[file.Base], c.byTemplate[file.ID()])
}

func (s *orphanSearch) claimsOf(source *disk.Folder) *claims {
	if s.claims[source] != nil {
		return s.claims[source]
	}
	c := &claims{byName: map[string][]disk.File{}, byTemplate: map[disk.ID][]disk.File{}}
	entries, _ := source.Entries()
	for base := range entries {
		input := disk.File{Folder: source, Base: base}
		var names []string
		for i := range usualLayouts {
			names = usualLayouts[i].names(names, base)
		}
		if s.template != "" {
			place := s.locate(input).ID()
			c.byTemplate[place] = append(c.byTemplate[place], input)
		}
		for _, name := range names {
			c.byName[name] = append(c.byName[name], input)
		}
		c.renames = c.renames || renamed.names(nil, base) != nil
	}
	s.claims[source] = c
	return c
}

// searchTemplate examines the files that the template would give to inputs in dir.
func (s *orphanSearch) searchTemplate(ctx context.Context, dir *disk.Folder, owners map[disk.ID]int32) {
	const anyName = "\x00" // which no path holds
	answers, _ := s.tree.Glob(strings.ReplaceAll(disk.QuoteGlob(fill(s.template, dir.Path(), anyName)), anyName, "*"))
	var sources []*disk.Folder
	for _, answer := range answers {
		file := s.tree.File(answer)
		if _, owned := owners[file.ID()]; owned {
			continue
		}
		if sources == nil {
			sources = s.sharingTemplate(dir)
		}
		s.examine(ctx, file, sources)
	}
}

// sharingTemplate returns the folders whose answers go where those of dir do, as by {dir}/../answers/{name}.out.
func (s *orphanSearch) sharingTemplate(dir *disk.Folder) []*disk.Folder {
	_, rest, _ := strings.Cut(filepath.ToSlash(s.template), "{dir}")
	levels := strings.Count(path.Clean("."+rest)+"/", "../")
	paths, _ := s.tree.Glob(disk.QuoteGlob(dir.Real) + strings.Repeat("/..", levels) + strings.Repeat("/*", levels) + "/")
	folders := []*disk.Folder{dir}
	for _, path := range paths {
		folders = append(folders, s.tree.Folder(path))
	}
	return folders
}

// dropShared clears all in a folder that --expected leads to, since it may serve other inputs too.
func (s *orphanSearch) dropShared(inputs []Input) {
	if len(s.suspects) == 0 || s.template == "" && s.flat == nil {
		return
	}
	shared := map[*disk.Contents]bool{}
	for _, input := range inputs {
		if input.canPair() {
			if place := s.locate(input.File).Folder.Contents; place != input.Folder.Contents {
				shared[place] = true
			}
		}
	}
	for id, file := range s.suspects {
		if shared[file.Folder.Contents] {
			delete(s.suspects, id)
		}
	}
}

// dropInUse clears the files that are reached through a link, from an input that may be excluded.
func (s *orphanSearch) dropInUse(inputs []Input) {
	for id := range s.linkedTo {
		delete(s.suspects, id)
	}
	for i := 0; i < len(inputs) && len(s.suspects) > 0; i++ {
		if inputs[i].canPair() {
			file := s.locate(inputs[i].File)
			delete(s.suspects, file.ID())
			delete(s.suspects, s.target(file))
		}
	}
}
