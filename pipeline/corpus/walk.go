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

func (t *tree) newWalker() *walker { return &walker{tree: t, isDone: map[*listing]bool{}} }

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
	w.isDone[dir.listing], w.entered = true, append(w.entered, dir)
	entries, err := dir.read()
	if err != nil {
		return yield(w.tree.file(dir.absolute), searchError(err))
	}
	more = true
	for i := 0; i < len(entries) && more; i++ {
		switch file, mode := (File{dir, entries[i].Name()}), entries[i].Type(); {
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
