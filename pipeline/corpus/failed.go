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
func (c *Corpus) findFailures() (found, error) {
	failures, paths, f := c.Failures, c.Paths, finder{tree: c.tree}
	gone := map[id]bool{}
	for _, name := range failures.Names {
		switch input, isFolder, err := f.inspect(pathNamed(name)); {
		case hasAnswerExtension(input.base):
			c.Notes = append(c.Notes, name+" is an expected file, and only a check of its inputs' folder looks at it")
		case isFolder: // it could not be searched then
			inputs := f.search(nil, c.tree.folder(input.Path()))
			if err := f.addSorted(inputs, "it is a folder now, and holds no input"); err != nil {
				f.add(Input{File: input.File, Err: err})
			}
		case err == nil, errors.Is(err, os.ErrPermission):
			input.IsStream = false // nobody is writing to a pipe any more
			f.add(input)
		default:
			input.Err, gone[input.id()] = fmt.Errorf("it failed in %s, and is gone since", failures.Source), true
			f.add(input)
		}
	}
	if len(gone) > 0 && len(gone) == len(f.inputs) {
		return found{}, c.noneIsHere(failures, f.inputs[0].File)
	}
	if len(paths) > 0 {
		named, err := findInputs(c.tree, paths, false)
		if err != nil {
			return found{}, err
		}
		c.narrow(&f.found, named, gone)
	}
	return found{inputs: f.inputs}, nil
}

// narrow keeps the failures that the paths name, or would name if they were not gone.
func (c *Corpus) narrow(failures *found, named found, gone map[id]bool) {
	isNamed := make(map[id]bool, len(named.inputs))
	for _, input := range named.inputs {
		isNamed[input.id()] = true
	}
	all, searched := len(failures.inputs), newFolderSet(named.searched)
	failures.inputs = slices.DeleteFunc(failures.inputs, func(input Input) bool {
		return !isNamed[input.id()] && (!gone[input.id()] || !searched.holds(input.folder))
	})
	if others := all - len(failures.inputs); others > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("the paths leave out %d of the %d files that failed", others, all))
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

// noneIsHere looks for the folder that the run was made in, at its results and above them.
func (c *Corpus) noneIsHere(failures *Failures, example File) error {
	problem := fmt.Sprintf("no file that failed in %s is here, such as %s", failures.Source, example.Name())
	for dir, below := c.tree.file(failures.Source).absolute(), ""; dir != below; dir, below = filepath.Dir(dir), dir {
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
