package corpus

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/disk"
)

// A walker searches folders at any depth, and enters none of them twice. So a loop of links ends.
// It passes over hidden names, and the folders of a Kattis package that hold no tests.
type walker struct {
	tree    *tree
	entered []*folder
	isDone  map[*listing]bool
	links   []string // to folders that are yet to be entered
}

// newWalker has entered no folder yet.
func newWalker(t *tree) *walker { return &walker{tree: t, isDone: map[*listing]bool{}} }

// listBelow lists the folders that a whole walk will enter, apart from links, one depth at a time.
func listBelow(t *tree, roots []*folder) {
	isDone := map[*listing]bool{}
	for depth := roots; len(depth) > 0; {
		t.list(depth)
		if t.interrupted() != nil {
			return
		}
		var below []*folder
		for _, dir := range depth {
			if !isDone[dir.listing] {
				isDone[dir.listing] = true
				below = append(below, searchedIn(t, dir)...)
			}
		}
		depth = below
	}
}

// searchedIn returns the folders in a listed one that a walk enters at once.
func searchedIn(t *tree, dir *folder) (folders []*folder) {
	entries, _ := dir.read() // the walk reports the error
	for _, entry := range entries {
		file := dir.child(entry.Name())
		if entry.IsDir() && !strings.HasPrefix(file.base, ".") && !isKattisExtra(file) {
			folders = append(folders, t.folder(file.Path()))
		}
	}
	return folders
}

// walk yields everything but folders. An error comes with a folder that cannot be listed, and with
// a link that cannot be followed. Links to folders are followed last, so that a file is met under
// its real name if it has one there.
func (w *walker) walk(roots ...*folder) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		for round := roots; len(round) > 0; {
			for _, dir := range round {
				if !w.enter(dir, yield) {
					return
				}
			}
			slices.SortFunc(w.links, Compare)
			round = nil
			for _, link := range w.links {
				round = append(round, w.tree.folder(link))
			}
			w.links = nil
		}
	}
}

func (w *walker) enter(dir *folder, yield func(File, error) bool) (more bool) {
	if w.tree.interrupted() != nil {
		return false
	}
	if w.isDone[dir.listing] {
		return true
	}
	w.isDone[dir.listing] = true
	w.entered = append(w.entered, dir)
	entries, err := dir.read()
	if err != nil {
		return yield(w.tree.file(dir.absolute), searchError(err))
	}
	more = true
	for i := 0; i < len(entries) && more; i++ {
		file, mode := dir.child(entries[i].Name()), entries[i].Type()
		switch {
		case strings.HasPrefix(file.base, "."):
		case mode.IsRegular():
			more = yield(file, nil)
		case isKattisExtra(file):
		case mode.IsDir():
			more = w.enter(w.tree.folder(file.Path()), yield)
		default: // a link, a Windows junction, a pipe or a device
			more = w.follow(file, yield)
		}
	}
	return more
}

func (w *walker) follow(link File, yield func(File, error) bool) (more bool) {
	switch info, err := os.Stat(link.Path()); {
	case err != nil:
		return yield(link, linkError(err))
	case info.IsDir():
		w.links = append(w.links, link.Path())
		return true
	}
	return yield(link, nil)
}

func searchError(cause error) error {
	return fmt.Errorf("cannot search the folder: %w", disk.Cause(cause))
}

func linkError(cause error) error {
	return fmt.Errorf("cannot read what the link leads to: %w", disk.Cause(cause))
}
