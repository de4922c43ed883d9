package search

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
)

// A Walker searches folders at any depth, and enters none of them twice. So a loop of links ends.
// It passes over hidden names, and the folders of a Kattis package that hold no tests.
type Walker struct {
	tree    *filetree.Tree
	Entered []*filetree.Folder
	isDone  map[*filetree.Listing]bool
	links   []string // to folders that are yet to be entered
}

// NewWalker has entered no folder yet.
func NewWalker(t *filetree.Tree) *Walker {
	return &Walker{tree: t, isDone: map[*filetree.Listing]bool{}}
}

// ListBelow lists the folders that a whole walk will enter, apart from links, one depth at a time.
func ListBelow(t *filetree.Tree, roots []*filetree.Folder) {
	isDone := map[*filetree.Listing]bool{}
	for depth := roots; len(depth) > 0; {
		t.List(depth)
		if t.Interrupted() != nil {
			return
		}
		var below []*filetree.Folder
		for _, dir := range depth {
			if !isDone[dir.Listing] {
				isDone[dir.Listing] = true
				below = append(below, searchedIn(t, dir)...)
			}
		}
		depth = below
	}
}

// searchedIn returns the folders in a listed one that a walk enters at once.
func searchedIn(t *filetree.Tree, dir *filetree.Folder) (folders []*filetree.Folder) {
	entries, _ := dir.Read() // the walk reports the error
	for _, entry := range entries {
		file := dir.Child(entry.Name())
		if entry.IsDir() && !strings.HasPrefix(file.Base, ".") && !isKattisExtra(file) {
			folders = append(folders, t.Folder(file.Path()))
		}
	}
	return folders
}

// Walk yields everything but folders. An error comes with a folder that cannot be listed, and with
// a link that cannot be followed. Links to folders are followed last, so that a file is met under
// its real name if it has one there.
func (w *Walker) Walk(roots ...*filetree.Folder) iter.Seq2[filetree.File, error] {
	return func(yield func(filetree.File, error) bool) {
		for round := roots; len(round) > 0; {
			for _, dir := range round {
				if !w.enter(dir, yield) {
					return
				}
			}
			slices.SortFunc(w.links, filetree.Compare)
			round = nil
			for _, link := range w.links {
				round = append(round, w.tree.Folder(link))
			}
			w.links = nil
		}
	}
}

func (w *Walker) enter(dir *filetree.Folder, yield func(filetree.File, error) bool) (more bool) {
	if w.tree.Interrupted() != nil {
		return false
	}
	if w.isDone[dir.Listing] {
		return true
	}
	w.isDone[dir.Listing] = true
	w.Entered = append(w.Entered, dir)
	entries, err := dir.Read()
	if err != nil {
		return yield(w.tree.File(dir.Absolute), searchError(err))
	}
	more = true
	for i := 0; i < len(entries) && more; i++ {
		file, mode := dir.Child(entries[i].Name()), entries[i].Type()
		switch {
		case strings.HasPrefix(file.Base, "."):
		case mode.IsRegular():
			more = yield(file, nil)
		case isKattisExtra(file):
		case mode.IsDir():
			more = w.enter(w.tree.Folder(file.Path()), yield)
		default: // a link, a Windows junction, a pipe or a device
			more = w.follow(file, yield)
		}
	}
	return more
}

func (w *Walker) follow(link filetree.File, yield func(filetree.File, error) bool) (more bool) {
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
