// Package discover turns the paths on a command line into the files to solve.
package discover

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/text"
)

// An Input is one puzzle to read.
type Input struct {
	folder.File       // zero for standard input
	Stream       bool // it can be read only once
	Unsearchable bool // it is a folder that cannot be listed
}

// Name returns the input's name in reports.
func (in *Input) Name() string {
	if in.IsStdin() {
		return "<stdin>"
	}
	return in.File.Name()
}

// IsStdin reports whether the input is standard input.
func (in *Input) IsStdin() bool { return in.Folder == nil }

// A Request is the part of a command line that names inputs.
type Request struct {
	Paths     []string
	FilesFrom string
	Exclude   Patterns
	// Presume takes each path for a file, and leaves finding out to Confirm.
	Presume bool
}

// Found is what a request names, before any of it is excluded.
type Found struct {
	Inputs  []Input
	Folders []*folder.Folder // those named outright
}

type finder struct {
	Found
	tree *folder.Tree
	seen map[folder.ID]struct{} // nil while the inputs cannot hold a file twice
}

// Find expands the paths in their order. Each must match something, and a file counts once.
func Find(tree *folder.Tree, request Request, stdin io.Reader) (Found, error) {
	paths, err := request.allPaths(stdin)
	if err != nil {
		return Found{}, err
	}
	f := finder{Found: Found{Inputs: make([]Input, 0, len(paths))}, tree: tree}
	for _, path := range paths {
		if request.Presume {
			f.add(Input{File: tree.File(path)})
		} else if err := f.expand(path); err != nil {
			return Found{}, err
		}
	}
	return f.Found, nil
}

func (f *finder) expand(path string) error {
	if path == "-" {
		f.add(Input{Stream: true})
		return nil
	}
	file := f.tree.File(path)
	if mode, exists := file.Folder.Type(file.Base); exists && mode.IsRegular() {
		f.add(Input{File: file})
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		root := f.tree.Folder(path)
		f.Folders = append(f.Folders, root)
		return f.addSorted(f.search(nil, root), path+" holds no *.txt or *.in file")
	case err == nil:
		f.add(Input{File: file, Stream: !info.Mode().IsRegular()})
	case isLink(path) || errors.Is(err, fs.ErrPermission) && !isGlob(path):
		f.add(Input{File: file}) // its row will say why it cannot be read
	case isGlob(path):
		return f.expandGlob(path)
	default:
		return fmt.Errorf("%s matches nothing: %w", text.Excerpt(path), output.Cause(err))
	}
	return nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

func isGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

func (f *finder) expandGlob(pattern string) error {
	options := []doublestar.GlobOption{doublestar.WithFailOnIOErrors(), doublestar.WithNoHidden()}
	if strings.Contains(pattern, "**") {
		options = append(options, doublestar.WithNoFollow()) // as in a shell; links could loop
	}
	matches, err := doublestar.FilepathGlob(pattern, options...)
	if err != nil {
		return fmt.Errorf("cannot expand %s: %w", pattern, err)
	}
	var inputs []Input
	for _, match := range matches {
		file := f.tree.File(match)
		if mode, _ := file.Folder.Type(file.Base); !mode.IsRegular() {
			if info, err := os.Stat(match); err == nil && info.IsDir() {
				inputs = f.search(inputs, f.tree.Folder(match))
				continue
			}
		}
		inputs = append(inputs, Input{File: file})
	}
	return f.addSorted(inputs, pattern+" matches nothing")
}

func (f *finder) search(inputs []Input, root *folder.Folder) []Input {
	if entries, err := root.Entries(); err == nil {
		inputs = slices.Grow(inputs, len(entries))
	}
	f.tree.Walk(root, func(file folder.File, err error) {
		if err != nil || HasInputExtension(file.Base) || mayBeLostFolder(file) {
			inputs = append(inputs, Input{File: file, Unsearchable: err != nil})
		}
	})
	return inputs
}

// mayBeLostFolder reports whether a file is a dangling link with no extension, as is one to a
// volume that is not mounted.
func mayBeLostFolder(file folder.File) bool {
	if filepath.Ext(file.Base) != "" {
		return false
	}
	_, err := os.Stat(file.Path())
	return errors.Is(err, fs.ErrNotExist)
}

// HasInputExtension reports whether a folder's search takes a file of that name.
func HasInputExtension(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".txt") || strings.EqualFold(extension, ".in")
}

func (f *finder) addSorted(inputs []Input, ifNone string) error {
	if len(inputs) == 0 {
		return errors.New(ifNone)
	}
	slices.SortFunc(inputs, func(a, b Input) int {
		if a.Folder == b.Folder {
			return text.CompareNaturally(a.Base, b.Base)
		}
		return CompareNames(a.Name(), b.Name())
	})
	if len(f.Inputs) == 0 {
		f.Inputs = inputs[:0] // add only ever drops entries, so a large folder needs no copy
	}
	for _, input := range inputs {
		f.add(input)
	}
	return nil
}

// CompareNames is the natural order of names in reports.
func CompareNames(a, b string) int {
	return text.CompareNaturally(strings.TrimPrefix(a, "./"), strings.TrimPrefix(b, "./"))
}

func (f *finder) add(input Input) {
	if output.IsTemporary(input.Base) || f.repeats(input) {
		return
	}
	f.Inputs = append(f.Inputs, input)
}

func (f *finder) repeats(input Input) bool {
	if f.seen == nil {
		// A shell's glob gives one folder's names in ascending order, which needs no set.
		if len(f.Inputs) == 0 {
			return false
		}
		if last := f.Inputs[len(f.Inputs)-1]; last.Folder == input.Folder && last.Base < input.Base {
			return false
		}
		f.seen = make(map[folder.ID]struct{}, cap(f.Inputs))
		for _, earlier := range f.Inputs {
			f.seen[earlier.ID()] = struct{}{}
		}
	}
	before := len(f.seen)
	f.seen[input.ID()] = struct{}{}
	return len(f.seen) == before
}
