package expected

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/output"
)

// Orphans returns the .out and .ans files in the named folders and their mirrors that hold
// one number and have no input on disk, selected or not.
func (l *Locator) Orphans(ctx context.Context, found discover.Found) ([]folder.File, error) {
	settled, linkedTo := map[folder.ID]bool{}, map[folder.ID]bool{}
	search := l.newOrphanSearch()
	var orphans []folder.File
	var failure error
	for _, root := range l.orphanRoots(found) {
		l.tree.Walk(root, func(file folder.File, err error) {
			switch {
			case err != nil:
				failure = cmp.Or(failure, fmt.Errorf("cannot search %s for orphans: %w", file.Name(), output.Cause(err)))
			case !HasExtension(file.Base) || settled[file.ID()]:
			case search.hasInput(ctx, file):
				if target := l.Target(file); target != file.ID() {
					linkedTo[target] = true
				}
			default:
				settled[file.ID()] = true
				if content, err := Read(file); err == nil && content.Answer != "" {
					orphans = append(orphans, file)
				}
			}
		})
	}
	if len(orphans) > 0 {
		inUse := l.inUseBy(found.Inputs)
		orphans = slices.DeleteFunc(orphans, func(file folder.File) bool { return linkedTo[file.ID()] || inUse(file) })
	}
	slices.SortFunc(orphans, func(a, b folder.File) int { return discover.CompareNames(a.Name(), b.Name()) })
	// An input's folder that cannot be searched has a row of its own.
	if slices.ContainsFunc(found.Inputs, func(input discover.Input) bool { return input.Unsearchable }) {
		failure = nil
	}
	return orphans, failure
}

// inUseBy returns a test for the files that only the inputs themselves can vouch for: those
// reached through a link, and all in a folder of --expected, which may serve other inputs too.
func (l *Locator) inUseBy(inputs []discover.Input) func(folder.File) bool {
	files, shared := map[folder.ID]bool{}, map[*folder.Contents]bool{}
	for _, input := range inputs {
		if input.IsStdin() {
			continue
		}
		file := l.Locate(input.File)
		files[file.ID()], files[l.Target(file)] = true, true
		if l.override != "" && file.Folder.Contents != input.Folder.Contents {
			shared[file.Folder.Contents] = true
		}
	}
	return func(file folder.File) bool { return files[file.ID()] || shared[file.Folder.Contents] }
}

func (l *Locator) orphanRoots(found discover.Found) []*folder.Folder {
	roots := slices.Clone(found.Folders)
	for _, named := range found.Folders {
		for _, mirror := range l.mirrors(named, inputFolders, outputFolders) {
			if l.override == "" && l.tree.File(mirror.Absolute).Exists() {
				roots = append(roots, mirror)
			}
		}
	}
	return roots
}

type orphanSearch struct {
	*Locator
	sources map[*folder.Folder][]*folder.Folder      // where a folder's inputs may be
	stems   map[*folder.Contents]map[string][]string // a folder's names, by stem
}

func (l *Locator) newOrphanSearch() *orphanSearch {
	return &orphanSearch{l, map[*folder.Folder][]*folder.Folder{}, map[*folder.Contents]map[string][]string{}}
}

// HasInput reports whether a file is where the usual layouts keep the answer to some other file on disk.
func (l *Locator) HasInput(ctx context.Context, file folder.File) bool {
	return l.newOrphanSearch().hasInput(ctx, file)
}

// hasInput errs towards yes, since an orphan may be deleted.
func (s *orphanSearch) hasInput(ctx context.Context, file folder.File) bool {
	if s.sources[file.Folder] == nil {
		physical := s.tree.Folder(file.Folder.Real)
		s.sources[file.Folder] = slices.Concat(
			s.mirrors(file.Folder, outputFolders, inputFolders), s.mirrors(physical, outputFolders, inputFolders), []*folder.Folder{file.Folder})
	}
	stem := file.Stem()
	for _, source := range s.sources[file.Folder] {
		for _, extension := range []string{".txt", ".in"} {
			if input := (folder.File{Folder: source, Base: stem + extension}); input.Exists() && input.ID() != file.ID() {
				return true
			}
		}
	}
	for _, source := range s.sources[file.Folder] {
		stems, searchable := s.stemsOf(source)
		if !searchable {
			return true
		}
		for _, name := range slices.Concat(stems[stem], stems[outputToInput.Replace(stem)]) {
			input := folder.File{Folder: source, Base: name}
			if input.ID() != file.ID() && (discover.HasInputExtension(name) || HoldsPuzzle(ctx, input.Path())) {
				return true
			}
		}
	}
	return false
}

func (s *orphanSearch) stemsOf(dir *folder.Folder) (stems map[string][]string, searchable bool) {
	entries, err := dir.Entries()
	if err != nil {
		return nil, !s.tree.File(dir.Absolute).Exists()
	}
	if s.stems[dir.Contents] == nil {
		s.stems[dir.Contents] = map[string][]string{}
		for name := range entries {
			stem := folder.File{Base: name}.Stem()
			s.stems[dir.Contents][stem] = append(s.stems[dir.Contents][stem], name)
		}
	}
	return s.stems[dir.Contents], true
}
