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

// find returns the failures that the paths name too, or with no paths all of them, and notes on the others.
// One that is gone is an input with an error, since deleting a file mends nothing.
func (failures *Failures) find(t *tree, paths []string, isAnswer func(name string) bool) (found, []string, error) {
	f := finder{tree: t}
	gone := map[id]bool{}
	var notes []string
	for _, name := range failures.Names {
		input, isFolder, err := f.inspect(pathNamed(name))
		switch {
		case isAnswer(input.base):
			notes = append(notes, name+" is an expected file, and only a check of its inputs' folder looks at it")
		case isFolder: // it could not be searched then
			inputs := f.search(nil, t.folder(input.Path()))
			if err := f.addSorted(inputs, "it is a folder now, and holds no input"); err != nil {
				f.add(Input{File: input.File, Err: err})
			}
		case err == nil, errors.Is(err, os.ErrPermission):
			input.IsStream = false // nobody is writing to a pipe any more
			f.add(input)
		default:
			input.Err = fmt.Errorf("it failed in %s, and is gone since", failures.Source)
			gone[input.id()] = true
			f.add(input)
		}
	}
	inputs := f.found.inputs
	if len(gone) > 0 && len(gone) == len(inputs) {
		return found{}, nil, failures.noneIsHere(t, inputs[0].File)
	}
	if len(paths) == 0 {
		return found{inputs: inputs}, notes, nil
	}
	named, err := findInputs(t, paths, false)
	if err != nil {
		return found{}, nil, err
	}
	kept := narrow(inputs, named, gone)
	if others := len(inputs) - len(kept); others > 0 {
		notes = append(notes, fmt.Sprintf("the paths leave out %d of the %d files that failed", others, len(inputs)))
	}
	return found{inputs: kept}, notes, nil
}

// narrow keeps the failures that the paths name, or would name if they were not gone.
func narrow(failures []Input, named found, gone map[id]bool) []Input {
	isNamed, searched := idsOf(named.inputs), newFolderSet(named.searched)
	return slices.DeleteFunc(failures, func(input Input) bool {
		_, isAmongPaths := isNamed[input.id()]
		return !isAmongPaths && (!gone[input.id()] || !searched.holds(input.folder))
	})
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
func (failures *Failures) noneIsHere(t *tree, example File) error {
	problem := fmt.Sprintf("no file that failed in %s is here, such as %s", failures.Source, example.Name())
	for dir, below := t.file(failures.Source).absolute(), ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if _, err := os.Lstat(filepath.Join(dir, example.Path())); err == nil {
			return fmt.Errorf("%s; run the command from %s, where it is", problem, dir)
		}
	}
	return errors.New(problem + "; unless they were deleted, run the command from the folder that the run was made in")
}
