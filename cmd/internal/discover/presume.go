package discover

import (
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus/folder"
)

// Finding out that 20,000 arguments are files takes a tenth as long as solving them.
// So a command that changes nothing may presume that they are and start, as long as it
// writes nothing before that is confirmed.

// manyPaths is the number of arguments from which presuming saves enough to notice.
const manyPaths = 1000

// CanPresume reports whether the request looks like a shell's expansion of a glob.
func (r *Request) CanPresume() bool {
	return r.FilesFrom == "" && len(r.Paths) >= manyPaths &&
		!slices.ContainsFunc(r.Paths, func(path string) bool { return !HasInputExtension(path) })
}

// Confirm reports whether each path exists and is no folder. A pipe among so many is taken
// to have been met by the glob, not named outright.
func (r *Request) Confirm() bool {
	tree, err := folder.NewTree()
	return err == nil && !slices.ContainsFunc(r.Paths, func(path string) bool {
		file := tree.File(path)
		if mode, exists := file.Folder.Type(file.Base); exists && mode.IsRegular() {
			return false
		}
		info, err := os.Stat(path)
		return err != nil || info.IsDir()
	})
}
