package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// found is what the paths name, before any of it is excluded.
type found struct {
	inputs  []Input
	folders []*disk.Folder // those named outright, or matched by a glob
}

type finder struct {
	found
	tree *disk.Tree
	seen map[disk.ID]struct{} // nil while the inputs cannot hold a file twice
}

// findInputs expands the paths in their order. Each must match something, and a file counts once.
func findInputs(tree *disk.Tree, paths []string) (found, error) {
	f := finder{found: found{inputs: make([]Input, 0, len(paths))}, tree: tree}
	for _, path := range paths {
		if err := f.expand(path); err != nil {
			return found{}, err
		}
	}
	return f.found, nil
}

func (f *finder) expand(path string) error {
	if path == "-" {
		f.add(Input{Stream: true})
		return nil
	}
	input, isFolder, err := f.inspect(path)
	switch {
	case isFolder:
		return f.addSorted(f.search(nil, f.tree.Folder(path)), path+" holds no *.txt or *.in file")
	case err == nil, errors.Is(err, fs.ErrPermission) && !disk.IsGlob(path): // its row will say why it cannot be read
		f.add(input)
		return nil
	case disk.IsGlob(path):
		return f.expandGlob(path)
	}
	return fmt.Errorf("%s matches nothing: %w", text.Excerpt(path), disk.CauseAt(path, err))
}

// inspect says what is at a path. It fails if there seems to be nothing, not even a dangling link.
func (f *finder) inspect(path string) (input Input, isFolder bool, err error) {
	input.File = f.tree.File(path)
	if mode, exists := input.Folder.Type(input.Base); exists && mode.IsRegular() {
		return input, false, nil
	}
	info, err := os.Stat(path)
	if err == nil {
		input.Stream = !info.Mode().IsRegular()
		return input, info.IsDir(), nil
	}
	if _, notLink := os.Readlink(path); notLink == nil {
		input.Err = disk.LinkError(err)
		return input, false, nil
	}
	return input, false, err
}

func (f *finder) expandGlob(pattern string) error {
	matches, err := f.tree.Glob(pattern)
	if err != nil {
		return fmt.Errorf("%s matches nothing: %w", pattern, err)
	}
	if len(matches) == 0 {
		return errors.New(pattern + " matches nothing" + disk.SpellingHint(pattern))
	}
	var inputs []Input
	var folders []*disk.Folder
	for _, match := range matches {
		input, isFolder, _ := f.inspect(match) // its row will say why it cannot be read
		if isFolder {
			folders = append(folders, f.tree.Folder(match))
		} else {
			input.Stream = false // nobody may be writing to a pipe that was not named outright
			inputs = append(inputs, input)
		}
	}
	return f.addSorted(f.search(inputs, folders...), pattern+" matches nothing")
}

func (f *finder) addSorted(inputs []Input, ifNone string) error {
	if len(inputs) == 0 {
		return errors.New(ifNone)
	}
	sortInputs(inputs)
	if len(f.inputs) == 0 {
		f.inputs = inputs[:0] // add only ever drops entries, so a large folder needs no copy
	}
	for _, input := range inputs {
		f.add(input)
	}
	return nil
}

func sortInputs(inputs []Input) {
	slices.SortFunc(inputs, func(a, b Input) int {
		if a.Folder == b.Folder {
			return text.CompareNaturally(a.Base, b.Base)
		}
		return text.CompareNames(a.Name(), b.Name())
	})
}

func (f *finder) add(input Input) {
	if !disk.IsTemporary(input.Base) && !f.repeats(input) {
		f.inputs = append(f.inputs, input)
	}
}

func (f *finder) repeats(input Input) bool {
	if f.seen == nil {
		// A shell's glob gives one folder's names in ascending order, which needs no set.
		if len(f.inputs) == 0 {
			return false
		}
		if last := f.inputs[len(f.inputs)-1]; last.Folder == input.Folder && last.Base < input.Base {
			return false
		}
		f.seen = make(map[disk.ID]struct{}, cap(f.inputs))
		for _, earlier := range f.inputs {
			f.seen[earlier.ID()] = struct{}{}
		}
	}
	before := len(f.seen)
	f.seen[input.ID()] = struct{}{}
	return len(f.seen) == before
}

// ExpandGlobs is for arguments that are no puzzles, in shells that leave globs alone. What
// matches nothing is left to fail when it is read.
func ExpandGlobs(arguments []string) (paths []string, err error) {
	tree, err := disk.NewTree()
	if err != nil {
		return nil, err
	}
	for _, argument := range arguments {
		var matches []string
		if _, err := os.Lstat(argument); err != nil {
			matches, _ = tree.Glob(argument)
		}
		if len(matches) == 0 {
			matches = []string{argument}
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}
