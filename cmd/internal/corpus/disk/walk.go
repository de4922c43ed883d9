package disk

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A Walker searches folders at any depth, and enters none of them twice. So a loop of links ends.
type Walker struct {
	Tree *Tree
	// Skip says which folders and links to leave alone. Hidden names are always skipped.
	Skip func(File) bool
	// Visit is called, in no fixed order, with everything but folders. It gets an error with a
	// folder that cannot be listed, and with a link that cannot be followed.
	Visit func(File, error)

	// Entered lists the folders that were searched.
	Entered []*Folder
	entered map[*Contents]bool
	links   []string
}

// Walk searches the roots. It follows links to folders last, so that a file is met under its
// real name if it has one there.
func (w *Walker) Walk(roots ...*Folder) {
	w.entered = map[*Contents]bool{}
	for _, root := range roots {
		w.enter(root)
	}
	for len(w.links) > 0 {
		round := slices.SortedFunc(slices.Values(w.links), text.CompareNaturally)
		w.links = nil
		for _, link := range round {
			w.enter(w.Tree.Folder(link))
		}
	}
}

func (w *Walker) enter(folder *Folder) {
	if w.entered[folder.Contents] {
		return
	}
	w.entered[folder.Contents], w.Entered = true, append(w.Entered, folder)
	entries, err := folder.Entries()
	if err != nil {
		w.Visit(w.Tree.File(folder.Absolute), fmt.Errorf("cannot search the folder: %w", Cause(err)))
	}
	for name, mode := range entries {
		switch file := (File{folder, name}); {
		case strings.HasPrefix(name, "."):
		case mode.IsRegular():
			w.Visit(file, nil)
		case w.Skip(file):
		case mode.IsDir():
			w.enter(w.Tree.Folder(file.Path()))
		case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a Windows junction is irregular
			w.follow(file)
		default:
			w.Visit(file, nil)
		}
	}
}

func (w *Walker) follow(link File) {
	switch info, err := os.Stat(link.Path()); {
	case err != nil:
		w.Visit(link, LinkError(err))
	case info.IsDir():
		w.links = append(w.links, link.Path())
	default:
		w.Visit(link, nil)
	}
}

// LinkError explains why a link cannot be followed.
func LinkError(cause error) error {
	return fmt.Errorf("cannot read what the link leads to: %w", Cause(cause))
}
