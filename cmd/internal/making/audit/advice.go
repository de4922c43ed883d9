package audit

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/puzzle"
)

// An advice is a command that makes the missing files, and the words that lead up to it.
type advice struct{ task, command string }

// advise puts the files where the same audit will find them: in the first folder among its paths.
func advise(kind puzzle.Kind, paths []string) advice {
	task, dir := "to make files for the rest, run this, and then audit that folder too:", "boundaries"
	isFolder := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	}
	if i := slices.IndexFunc(paths, isFolder); i >= 0 {
		task, dir = "to add files for the rest, run:", paths[i]
	}
	name := "{puzzle}-boundary-{index}.txt" // which cannot collide with gen's usual names
	if root, inside := kattis.Locate(dir); root != "" {
		name = "{puzzle}-boundary-{index}.in"
		if len(inside) == 0 || slices.Equal(inside, []string{"data"}) {
			dir = filepath.Join(root, "data", "secret")
		}
	}
	return advice{task, shell.Command("batch", "gen", shell.Path(dir), "--style", "boundary",
		"--puzzle", kind.String(), "--count", strconv.Itoa(boundary.Round(kind)), "--name", name)}
}
