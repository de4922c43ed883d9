package folder

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/text"
)

// Walk visits, in no fixed order, everything but folders at any depth under root, and each
// folder that cannot be listed, with the error. It skips hidden names.
//
// Links to folders are followed last, and no folder is entered twice. So a loop ends, and a
// file is met under its real name if it has one there.
func (t *Tree) Walk(root *Folder, visit func(File, error)) {
	entered := map[*Contents]bool{}
	var links []string
	var enter func(*Folder)
	enter = func(folder *Folder) {
		if entered[folder.Contents] {
			return
		}
		entered[folder.Contents] = true
		entries, err := folder.Entries()
		if err != nil {
			visit(t.File(folder.Absolute), err)
		}
		for name, mode := range entries {
			switch file := (File{folder, name}); {
			case strings.HasPrefix(name, "."):
			case mode.IsDir():
				enter(t.Folder(file.Path()))
			case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 && isFolder(file.Path()): // a Windows junction is irregular
				links = append(links, file.Path())
			default:
				visit(file, nil)
			}
		}
	}
	for enter(root); len(links) > 0; {
		slices.SortFunc(links, text.CompareNaturally)
		round := links
		links = nil
		for _, link := range round {
			enter(t.Folder(link))
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
