package audit

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/puzzle"
)

// An advice is a command that makes the missing files, and the words that lead up to it.
type advice struct{ task, command string }

// boundaryName cannot collide with gen's usual names.
const boundaryName = "{puzzle}-boundary-{index}"

const (
	taskHere      = "to add files for the rest, run:"
	taskElsewhere = "to make files for the rest, run this, and then audit that folder too:"
)

// advise puts the files where the same audit will find them: in the first folder among its paths.
func (a *auditor) advise(kind puzzle.Kind) advice {
	for i, f := range a.files {
		input := &a.job.Corpus.Inputs[i]
		if f.kind == kind && kattis.IsTest(input) {
			root, _ := kattis.Locate(input.Path())
			return a.adviseInPackage(kind, root)
		}
	}
	if i := slices.IndexFunc(a.job.Corpus.Request.Paths, isFolder); i >= 0 {
		return advice{taskHere, genCommand(kind, a.job.Corpus.Request.Paths[i], ".txt")}
	}
	return advice{taskElsewhere, genCommand(kind, "boundaries", ".txt")}
}

// adviseInPackage puts the files among the secret tests, and gives them the answers that a judge needs.
func (a *auditor) adviseInPackage(kind puzzle.Kind, root string) advice {
	task, dir := taskElsewhere, filepath.Join(root, "data", "secret")
	for _, path := range a.job.Corpus.Request.Paths {
		if isFolder(path) && isWithin(path, dir) { // a group of secret tests
			task, dir = taskHere, path
			break
		}
		if isWithin(dir, path) {
			task = taskHere
		}
	}
	update := []string{"batch", "update", "--missing", shell.Path(dir)}
	if a.job.Pool.Kind != 0 {
		update = append(update, "--puzzle", a.job.Pool.Kind.String())
	}
	if a.job.Options.Only != 0 {
		update = append(update, "--only", a.job.Options.Only.String())
	}
	return advice{task, genCommand(kind, dir, ".in") + " && " + shell.Command(update...)}
}

func genCommand(kind puzzle.Kind, dir, extension string) string {
	return shell.Command("batch", "gen", shell.Path(dir), "--style", "boundary", "--puzzle", kind.String(),
		"--count", strconv.Itoa(boundary.Round(kind)), "--name", boundaryName+extension)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isWithin reports whether a path is a folder, or lies below it.
func isWithin(path, folder string) bool {
	path, _ = filepath.Abs(path)
	folder, _ = filepath.Abs(folder)
	return filetree.Under(folder, path) != ""
}
