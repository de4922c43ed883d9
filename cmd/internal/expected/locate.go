// Package expected pairs inputs with the files that hold their answers, and reads those.
package expected

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/corpus/folder"
)

// A Locator knows where an input's expected file is. docs/nightly.md has the rules.
type Locator struct {
	tree       *folder.Tree
	override   string // --expected: a folder, or a template
	isTemplate bool
	layouts    map[*folder.Folder]*layout
}

// NewLocator follows the usual layouts, unless override gives a folder or a template.
func NewLocator(tree *folder.Tree, override string) (*Locator, error) {
	if strings.ContainsAny(fill(override, "", ""), "{}") {
		return nil, fmt.Errorf("--expected %s: a template knows only {dir} and {name}", override)
	}
	// A file is a template that needs no filling in.
	info, err := os.Stat(override)
	return &Locator{tree, override, strings.Contains(override, "{") || err == nil && !info.IsDir(), map[*folder.Folder]*layout{}}, nil
}

func fill(template, dir, name string) string {
	return strings.NewReplacer("{dir}", dir, "{name}", name).Replace(template)
}

// A layout is where the expected files of one folder's inputs are looked for, and made.
type layout struct {
	mirrors      []*folder.Folder
	newIn        *folder.Folder
	newExtension string
}

func (l *Locator) layoutOf(dir *folder.Folder) *layout {
	if known := l.layouts[dir]; known != nil {
		return known
	}
	found := &layout{newIn: dir, newExtension: ".out"}
	l.layouts[dir] = found
	if l.override != "" {
		found.newIn = l.tree.Folder(l.override)
		found.mirrors = []*folder.Folder{found.newIn}
		return found
	}
	found.mirrors = l.mirrors(dir, inputFolders, outputFolders)
	if len(found.mirrors) > 0 {
		exists := func(mirror *folder.Folder) bool { return l.tree.File(mirror.Absolute).Exists() }
		found.newIn = found.mirrors[max(0, slices.IndexFunc(found.mirrors, exists))]
	}
	for path, below := dir.Absolute, ""; path != below; path, below = filepath.Dir(path), path {
		if (folder.File{Folder: l.tree.Folder(path), Base: "problem.yaml"}).Exists() {
			found.newExtension = ".ans"
		}
	}
	return found
}

// The first of these is mirrored at any depth, and the others only as the last part of a path.
var (
	inputFolders  = []string{"inputs", "in", "input"}
	outputFolders = []string{"outputs", "out", "output"}
)

func (l *Locator) mirrors(dir *folder.Folder, from, to []string) (mirrors []*folder.Folder) {
	const separator = string(filepath.Separator)
	parts := strings.Split(dir.Absolute, separator)
	mirrorAt := func(i int, name string) {
		path := strings.Join(slices.Replace(slices.Clone(parts), i, i+1, name), separator)
		mirrors = append(mirrors, l.tree.Nearby(path))
	}
	for i, part := range slices.Backward(parts) {
		if part == from[0] {
			// An input's mirror is its nearest, but any "outputs" may be the mirror of some input.
			if mirrorAt(i, to[0]); part == inputFolders[0] {
				break
			}
		}
	}
	if which := slices.Index(from, parts[len(parts)-1]); which > 0 {
		mirrorAt(len(parts)-1, to[which])
	}
	return mirrors
}

var (
	inputToOutput = strings.NewReplacer("input", "output", "Input", "Output", "INPUT", "OUTPUT")
	outputToInput = strings.NewReplacer("output", "input", "Output", "Input", "OUTPUT", "INPUT")
)

// candidates visits the places of an input's expected file, best first, until visit returns false.
func (l *Locator) candidates(input folder.File, visit func(folder.File) bool) {
	stem := input.Stem()
	if l.isTemplate {
		visit(l.tree.File(fill(l.override, filepath.Dir(input.Path()), stem)))
		return
	}
	answers, outputs := stem+".ans", stem+".out"
	try := func(dir *folder.Folder, base string) bool { return visit(folder.File{Folder: dir, Base: base}) }
	mirrors := l.layoutOf(input.Folder).mirrors
	for _, mirror := range mirrors {
		// A folder given by --expected may be the input's own.
		if !try(mirror, answers) || !try(mirror, outputs) || mirror.Contents != input.Folder.Contents && !try(mirror, stem+".txt") {
			return
		}
	}
	if l.override != "" || !try(input.Folder, answers) || !try(input.Folder, outputs) {
		return
	}
	if renamed := inputToOutput.Replace(stem); renamed != stem {
		for _, dir := range append(slices.Clip(mirrors), input.Folder) {
			if !try(dir, renamed+filepath.Ext(input.Base)) {
				return
			}
		}
	}
}

// Locate returns an input's expected file: the first candidate that exists, or else where a new one goes.
func (l *Locator) Locate(input folder.File) (file folder.File) {
	exists := false
	l.candidates(input, func(candidate folder.File) bool {
		file, exists = candidate, candidate.Exists()
		return !exists
	})
	if exists || l.isTemplate {
		return file
	}
	found := l.layoutOf(input.Folder)
	return folder.File{Folder: found.newIn, Base: input.Stem() + found.newExtension}
}

// Outranks reports whether a new file would become an input's expected file, in place of one that exists.
func (l *Locator) Outranks(file, input folder.File) (outranks bool) {
	l.candidates(input, func(candidate folder.File) bool {
		outranks = candidate.ID() == file.ID()
		return !outranks && !candidate.Exists()
	})
	return outranks && l.Locate(input).Exists()
}
