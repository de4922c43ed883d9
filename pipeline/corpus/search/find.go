// Package search goes from paths and globs to the inputs. Whatever it meets ends as an input, as an input
// with an error, or as skipped by one of the rules in rules.go.
package search

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// Found is what the paths name, before any of it is excluded.
type Found struct {
	Inputs     []Input
	Named      []*filetree.Folder // the folders that are among the paths
	Searched   []*filetree.Folder // those, and the folders that a glob matched
	GlobStarts []*filetree.Folder
}

type finder struct {
	found Found
	tree  *filetree.Tree
	seen  map[filetree.ID]struct{} // nil while the inputs cannot hold a file twice
	// listsFolders looks paths up in their folders' listings, which pays only if there are many.
	listsFolders bool
	laterPaths   []string // from the one in hand on
}

// fewPaths are asked about one by one.
const fewPaths = 32

// Find expands the paths in their order. A file counts once.
func Find(t *filetree.Tree, paths []string, keepGoing bool) (Found, error) {
	f := finder{found: Found{Inputs: make([]Input, 0, len(paths))}, tree: t, listsFolders: len(paths) > fewPaths}
	if f.listsFolders {
		t.List(parentsOf(t, paths))
	}
	for i, path := range paths {
		if err := t.Interrupted(); err != nil {
			return Found{}, err
		}
		f.laterPaths = paths[i:]
		err := f.expand(path)
		switch {
		case err == nil:
		case !keepGoing:
			return Found{}, err
		case errors.Is(err, fs.ErrNotExist) && !filetree.IsGlob(path):
			f.add(Input{File: t.File(path)}) // reading it will fail
		default:
			f.add(Input{File: t.File(path), Err: err})
		}
	}
	return f.found, nil
}

// parentsOf returns the folders in which some paths end.
func parentsOf(t *filetree.Tree, paths []string) (parents []*filetree.Folder) {
	last := ""
	for i, path := range paths {
		if parent, _ := filepath.Split(path); i == 0 || parent != last {
			parents = append(parents, t.Folder(parent))
			last = parent
		}
	}
	return parents
}

// foldersAmong goes by the listings of the paths' parents.
func foldersAmong(t *filetree.Tree, paths []string) (folders []*filetree.Folder) {
	for _, path := range paths {
		file := t.File(path)
		if mode, _ := file.Folder.TypeOf(file.Base); mode.IsDir() || file.Base == "" {
			folders = append(folders, t.Folder(path))
		}
	}
	return folders
}

func (f *finder) expand(path string) error {
	if path == "-" {
		f.add(Input{IsStream: true})
		return nil
	}
	input, isFolder, err := f.inspect(path)
	switch {
	case isFolder:
		if f.found.Named == nil && f.listsFolders { // the others may well be folders too, as after inputs/*
			ListBelow(f.tree, foldersAmong(f.tree, f.laterPaths))
		}
		f.found.Named = append(f.found.Named, f.tree.Folder(path))
		return f.addSorted(f.search(nil, f.tree.Folder(path)), path+" holds no *.txt or *.in file")
	case err == nil, errors.Is(err, fs.ErrPermission) && !filetree.IsGlob(path): // its row will say why it cannot be read
		f.add(input)
		return nil
	case filetree.IsGlob(path):
		return f.expandGlob(path)
	}
	return fmt.Errorf("%s matches nothing: %w", puzzle.Excerpt(path, 200), disk.Cause(err))
}

// inspect says what is at a path. It fails if there seems to be nothing, not even a dangling link.
func (f *finder) inspect(path string) (input Input, isFolder bool, err error) {
	input.File = f.tree.File(path)
	if f.listsFolders {
		if mode, exists := input.Folder.TypeOf(input.Base); exists && mode.IsRegular() {
			return input, false, nil
		}
	}
	path = cmp.Or(input.Path(), path)
	info, err := os.Stat(path)
	if err == nil {
		input.IsStream = !info.Mode().IsRegular()
		return input, info.IsDir(), nil
	}
	if _, notLink := os.Readlink(path); notLink == nil {
		input.Err = linkError(err)
		return input, false, nil
	}
	return input, false, err
}

func (f *finder) expandGlob(pattern string) error {
	matches, err := f.tree.Glob(pattern)
	if err != nil {
		return err
	}
	f.found.GlobStarts = append(f.found.GlobStarts, f.tree.StartsOf(pattern)...)
	f.listsFolders = true // the glob has read them
	inputs := make([]Input, 0, len(matches))
	var folders []*filetree.Folder
	for _, match := range matches {
		input, isFolder, _ := f.inspect(match) // its row will say why it cannot be read
		if isFolder {
			folders = append(folders, f.tree.Folder(match))
		} else {
			input.IsStream = false // nobody may be writing to a pipe that was not named outright
			inputs = append(inputs, input)
		}
	}
	if strings.Contains(pattern, "**") { // a file that was also met under its real name keeps that one
		once := finder{}
		for _, input := range inputs {
			once.add(input)
		}
		inputs = once.found.Inputs
	}
	return f.addSorted(f.search(inputs, folders...), pattern+" matches nothing")
}

// search adds the inputs at any depth under some folders.
func (f *finder) search(inputs []Input, roots ...*filetree.Folder) []Input {
	ListBelow(f.tree, roots)
	for _, root := range roots {
		entries, _ := root.Read() // the walk reports the error
		inputs = slices.Grow(inputs, len(entries))
	}
	for file, err := range NewWalker(f.tree).Walk(roots...) {
		if err != nil || IsSearchedFor(file) {
			inputs = append(inputs, Input{File: file, Err: err})
		}
	}
	f.found.Searched = append(f.found.Searched, roots...)
	return inputs
}

func (f *finder) addSorted(inputs []Input, ifNone string) error {
	if len(inputs) == 0 {
		return errors.New(ifNone)
	}
	SortInputs(inputs)
	if len(f.found.Inputs) == 0 {
		f.found.Inputs = inputs[:0] // add only ever drops entries, so a large folder needs no copy
	}
	for _, input := range inputs {
		f.add(input)
	}
	return nil
}

func (f *finder) add(input Input) {
	if !disk.IsTemporary(input.Base) && !f.repeats(input) {
		f.found.Inputs = append(f.found.Inputs, input)
	}
}

func (f *finder) repeats(input Input) bool {
	if f.seen == nil {
		// A shell's glob gives one folder's names in ascending order, which needs no set.
		if len(f.found.Inputs) == 0 {
			return false
		}
		if last := f.found.Inputs[len(f.found.Inputs)-1]; last.Folder == input.Folder && last.Base < input.Base {
			return false
		}
		f.seen = IDsOf(f.found.Inputs)
	}
	before := len(f.seen)
	f.seen[input.ID()] = struct{}{}
	return len(f.seen) == before
}
