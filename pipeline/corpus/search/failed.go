package search

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
)

// Failures are the files that were not good in an earlier run.
type Failures struct {
	// Source is the path of that run's results.
	Source string
	// Names are as in reports, so none is a glob.
	Names []string
}

// Find returns the failures that the paths name too, or with no paths all of them, and notes on the others.
// One that is gone is an input with an error, since deleting a file mends nothing.
func (failures *Failures) Find(t *filetree.Tree, paths []string, isAnswer func(name string) bool) (Found, []string, error) {
	f := finder{tree: t}
	gone := map[filetree.ID]bool{}
	var notes []string
	for _, name := range failures.Names {
		input, isFolder, err := f.inspect(pathNamed(name))
		switch {
		case isAnswer(input.Base):
			notes = append(notes, name+" is an expected file, and only a check of its inputs' folder looks at it")
		case isFolder: // it could not be searched then
			inputs := f.search(nil, t.Folder(input.Path()))
			if err := f.addSorted(inputs, "it is a folder now, and holds no input"); err != nil {
				f.add(Input{File: input.File, Err: err})
			}
		case err == nil, errors.Is(err, os.ErrPermission):
			input.IsStream = false // nobody is writing to a pipe any more
			f.add(input)
		default:
			input.Err = fmt.Errorf("it failed in %s, and is gone since", failures.Source)
			gone[input.ID()] = true
			f.add(input)
		}
	}
	inputs := f.found.Inputs
	if len(gone) > 0 && len(gone) == len(inputs) {
		return Found{}, nil, failures.noneIsHere(t, inputs[0].File)
	}
	if len(paths) == 0 {
		return Found{Inputs: inputs}, notes, nil
	}
	named, err := Find(t, paths, false)
	if err != nil {
		return Found{}, nil, err
	}
	kept := narrow(inputs, named, gone)
	if others := len(inputs) - len(kept); others > 0 {
		notes = append(notes, fmt.Sprintf("the paths leave out %d of the %d files that failed", others, len(inputs)))
	}
	return Found{Inputs: kept}, notes, nil
}

// narrow keeps the failures that the paths name, or would name if they were not gone.
func narrow(failures []Input, named Found, gone map[filetree.ID]bool) []Input {
	isNamed, searched := IDsOf(named.Inputs), filetree.NewFolderSet(named.Searched)
	return slices.DeleteFunc(failures, func(input Input) bool {
		_, isAmongPaths := isNamed[input.ID()]
		return !isAmongPaths && (!gone[input.ID()] || !searched.Holds(input.Folder))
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
func (failures *Failures) noneIsHere(t *filetree.Tree, example filetree.File) error {
	problem := fmt.Sprintf("no file that failed in %s is here, such as %s", failures.Source, example.Name())
	for dir, below := t.File(failures.Source).AbsolutePath(), ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if _, err := os.Lstat(filepath.Join(dir, example.Path())); err == nil {
			return fmt.Errorf("%s; run the command from %s, where it is", problem, dir)
		}
	}
	return errors.New(problem + "; unless they were deleted, run the command from the folder that the run was made in")
}
