package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// found is what the paths name, before any of it is excluded.
type found struct {
	inputs     []Input
	named      []*folder // the folders that are among the paths
	searched   []*folder // those, and the folders that a glob matched
	globStarts []*folder
}

type finder struct {
	found found
	tree  *tree
	seen  map[id]struct{} // nil while the inputs cannot hold a file twice
	// listsFolders looks paths up in their folders' listings, which pays only if there are many.
	listsFolders bool
	laterPaths   []string // from the one in hand on
}

// fewPaths are asked about one by one.
const fewPaths = 32

// findInputs expands the paths in their order. A file counts once.
func findInputs(t *tree, paths []string, keepGoing bool) (found, error) {
	f := finder{found: found{inputs: make([]Input, 0, len(paths))}, tree: t, listsFolders: len(paths) > fewPaths}
	if f.listsFolders {
		t.list(parentsOf(t, paths))
	}
	for i, path := range paths {
		if err := t.interrupted(); err != nil {
			return found{}, err
		}
		f.laterPaths = paths[i:]
		err := f.expand(path)
		switch {
		case err == nil:
		case !keepGoing:
			return found{}, err
		case errors.Is(err, fs.ErrNotExist) && !isGlob(path):
			f.add(Input{File: t.file(path)}) // reading it will fail
		default:
			f.add(Input{File: t.file(path), Err: err})
		}
	}
	return f.found, nil
}

// parentsOf returns the folders in which some paths end.
func parentsOf(t *tree, paths []string) (parents []*folder) {
	last := ""
	for i, path := range paths {
		if parent, _ := filepath.Split(path); i == 0 || parent != last {
			parents = append(parents, t.folder(parent))
			last = parent
		}
	}
	return parents
}

// foldersAmong goes by the listings of the paths' parents.
func foldersAmong(t *tree, paths []string) (folders []*folder) {
	for _, path := range paths {
		file := t.file(path)
		if mode, _ := file.folder.typeOf(file.base); mode.IsDir() || file.base == "" {
			folders = append(folders, t.folder(path))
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
		if f.found.named == nil && f.listsFolders { // the others may well be folders too, as after inputs/*
			listBelow(f.tree, foldersAmong(f.tree, f.laterPaths))
		}
		f.found.named = append(f.found.named, f.tree.folder(path))
		return f.addSorted(f.search(nil, f.tree.folder(path)), path+" holds no *.txt or *.in file")
	case err == nil, errors.Is(err, fs.ErrPermission) && !isGlob(path): // its row will say why it cannot be read
		f.add(input)
		return nil
	case isGlob(path):
		return f.expandGlob(path)
	}
	return fmt.Errorf("%s matches nothing: %w", puzzle.Excerpt(path, 200), disk.Cause(err))
}

// inspect says what is at a path. It fails if there seems to be nothing, not even a dangling link.
func (f *finder) inspect(path string) (input Input, isFolder bool, err error) {
	input.File = f.tree.file(path)
	if f.listsFolders {
		if mode, exists := input.folder.typeOf(input.base); exists && mode.IsRegular() {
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
	matches, err := f.tree.glob(pattern)
	if err != nil {
		return err
	}
	f.found.globStarts = append(f.found.globStarts, f.tree.startsOf(pattern)...)
	f.listsFolders = true // the glob has read them
	inputs := make([]Input, 0, len(matches))
	var folders []*folder
	for _, match := range matches {
		input, isFolder, _ := f.inspect(match) // its row will say why it cannot be read
		if isFolder {
			folders = append(folders, f.tree.folder(match))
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
		inputs = once.found.inputs
	}
	return f.addSorted(f.search(inputs, folders...), pattern+" matches nothing")
}

// search adds the inputs at any depth under some folders.
func (f *finder) search(inputs []Input, roots ...*folder) []Input {
	listBelow(f.tree, roots)
	for _, root := range roots {
		entries, _ := root.read() // the walk reports the error
		inputs = slices.Grow(inputs, len(entries))
	}
	for file, err := range newWalker(f.tree).walk(roots...) {
		if err != nil || isSearchedFor(file) {
			inputs = append(inputs, Input{File: file, Err: err})
		}
	}
	f.found.searched = append(f.found.searched, roots...)
	return inputs
}

func (f *finder) addSorted(inputs []Input, ifNone string) error {
	if len(inputs) == 0 {
		return errors.New(ifNone)
	}
	sortInputs(inputs)
	if len(f.found.inputs) == 0 {
		f.found.inputs = inputs[:0] // add only ever drops entries, so a large folder needs no copy
	}
	for _, input := range inputs {
		f.add(input)
	}
	return nil
}

func (f *finder) add(input Input) {
	if !disk.IsTemporary(input.base) && !f.repeats(input) {
		f.found.inputs = append(f.found.inputs, input)
	}
}

func (f *finder) repeats(input Input) bool {
	if f.seen == nil {
		// A shell's glob gives one folder's names in ascending order, which needs no set.
		if len(f.found.inputs) == 0 {
			return false
		}
		if last := f.found.inputs[len(f.found.inputs)-1]; last.folder == input.folder && last.base < input.base {
			return false
		}
		f.seen = idsOf(f.found.inputs)
	}
	before := len(f.seen)
	f.seen[input.id()] = struct{}{}
	return len(f.seen) == before
}
