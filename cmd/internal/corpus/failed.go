package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// Failures are the files that were not good in an earlier run.
type Failures struct {
	// Source is the path of that run's results.
	Source string
	// Names are as in reports, so none is a glob.
	Names []string
}

// findFailures returns the failures that the paths name too, or with no paths all of them. One that
// is gone is an input with an error, since deleting a file mends nothing.
func (c *Corpus) findFailures(failures *Failures, paths []string) (found, error) {
	f := finder{tree: c.tree}
	gone := map[disk.ID]bool{}
	for _, name := range failures.Names {
		switch input, isFolder, err := f.inspect(pathNamed(name)); {
		case hasAnswerExtension(input.Base):
			c.Notes = append(c.Notes, name+" is an expected file, and only a check of its inputs' folder looks at it")
		case isFolder: // it could not be searched then
			if err := f.addSorted(f.search(nil, c.tree.Folder(input.Path())), "it is a folder now, and holds no input"); err != nil {
				f.add(Input{File: input.File, Err: err})
			}
		case err == nil, errors.Is(err, os.ErrPermission):
			input.Stream = false // nobody is writing to a pipe any more
			f.add(input)
		default:
			input.Err, gone[input.ID()] = fmt.Errorf("it failed in %s, and is gone since%s", failures.Source, c.hintAt(input.File)), true
			f.add(input)
		}
	}
	if len(gone) > 0 && len(gone) == len(f.inputs) {
		return found{}, c.noneIsHere(failures, f.inputs[0].File)
	}
	if len(paths) > 0 {
		named, err := findInputs(c.tree, paths)
		if err != nil {
			return found{}, err
		}
		c.narrow(&f.found, named, gone)
	}
	return found{inputs: f.inputs}, nil // with no folders, and so no orphans
}

// narrow keeps the failures that the paths name, or would name if they were not gone.
func (c *Corpus) narrow(failures *found, named found, gone map[disk.ID]bool) {
	isNamed := make(map[disk.ID]bool, len(named.inputs))
	for _, input := range named.inputs {
		isNamed[input.ID()] = true
	}
	all := len(failures.inputs)
	failures.inputs = slices.DeleteFunc(failures.inputs, func(input Input) bool {
		return !isNamed[input.ID()] && (!gone[input.ID()] || !slices.ContainsFunc(named.folders, input.IsUnder))
	})
	if others := all - len(failures.inputs); others > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("the paths leave out %d of the %s that failed", others, text.Plural(all, "file")))
	}
}

// pathNamed undoes the escapes in a name from a report, unless a file has that very name.
func pathNamed(name string) string {
	if !strings.Contains(name, `\x`) {
		return name
	}
	if _, err := os.Lstat(name); err == nil {
		return name
	}
	return regexp.MustCompile(`\\x[89a-f][0-9a-f]`).ReplaceAllStringFunc(name, func(escape string) string {
		unescaped, _ := strconv.Unquote(`"` + escape + `"`)
		return unescaped
	})
}

// hintAt is disk.SpellingHint for one of many files.
func (c *Corpus) hintAt(file disk.File) string {
	for _, other := range c.tree.FilesLike(file) {
		return fmt.Sprintf("; there is %s, which differs only in %s", other.Name(), difference(file, other))
	}
	return ""
}

// noneIsHere looks for the folder that the run was made in, at its results and above them.
func (c *Corpus) noneIsHere(failures *Failures, example disk.File) error {
	problem := fmt.Sprintf("no file that failed in %s is here, such as %s", failures.Source, example.Name())
	if hint := c.hintAt(example); hint != "" {
		return errors.New(problem + hint)
	}
	for dir, below := c.tree.File(failures.Source).Absolute(), ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if _, err := os.Lstat(filepath.Join(dir, example.Path())); err == nil {
			return fmt.Errorf("%s; run the command from %s, where it is", problem, dir)
		}
	}
	return errors.New(problem + "; unless they were deleted, run the command from the folder that the run was made in")
}

// pathsOf returns the paths of the inputs that can be read.
func pathsOf(inputs []Input) (paths []string) {
	for _, input := range inputs {
		if input.Err == nil {
			paths = append(paths, input.Path())
		}
	}
	return paths
}
