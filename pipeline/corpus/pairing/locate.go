// Package pairing knows where the answers to some inputs are.
//
//	layouts.go    the ways to keep an answer, as a table
//	locate.go     gives each input its expected file, which expected.go reads
//	leftovers.go  finds the expected files that no input has, in the folders that cover.go chooses
//	sources.go    looks for the input that a leftover may belong to
//	prune.go      says which leftovers may be deleted
//	roles.go      says what a path is to the inputs, so that no report replaces an answer
package pairing

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// A Locator knows where an input's expected file is.
type Locator struct {
	tree *filetree.Tree
	// At most one of these is set, by --expected.
	template string
	flat     *filetree.Folder

	mirrors   map[*filetree.Folder][]*filetree.Folder
	inPackage map[string]bool // whether a folder, by its absolute path, is in a Kattis package
}

// NewLocator follows the usual layouts, unless place gives a folder, a file or a template.
func NewLocator(t *filetree.Tree, place string) (*Locator, error) {
	l := &Locator{tree: t, mirrors: map[*filetree.Folder][]*filetree.Folder{}, inPackage: map[string]bool{}}
	if place == "" {
		return l, nil
	}
	const example = "'{dir}/{name}.out'"
	info, err := os.Stat(t.File(place).Path())
	switch {
	case err == nil && info.IsDir():
		l.flat = t.Folder(place)
	case strings.ContainsAny(fill(place, "", ""), "{}"):
		return nil, fmt.Errorf("--expected %s: a template knows only {dir} and {name}, as in %s", place, example)
	case strings.Contains(place, "{"), err == nil: // a file is a template that needs no filling in
		l.template = place
	case strings.ContainsAny(place, "*%") || inMirror.fits(place): // it would be made as a folder
		return nil, fmt.Errorf("--expected %s: there is no such file; for a file for each input, write {name} as in %s",
			place, example)
	default:
		l.flat = t.Folder(place)
	}
	return l, nil
}

func fill(template, dir, name string) string {
	return strings.NewReplacer("{dir}", dir, "{name}", name).Replace(template)
}

// followsLayouts reports whether --expected is not given.
func (l *Locator) followsLayouts() bool { return l.template == "" && l.flat == nil }

// candidates yields the places of an input's expected file, best first.
func (l *Locator) candidates(input filetree.File) iter.Seq[filetree.File] {
	return func(yield func(filetree.File) bool) {
		switch {
		case l.template != "":
			yield(l.tree.File(fill(l.template, input.Folder.Path(), filetree.Stem(input.Base))))
		case l.flat != nil:
			eachPlace(input, flatLayouts, []*filetree.Folder{l.flat}, yield)
		default:
			eachPlace(input, usualLayouts, l.mirrorsOf(input.Folder), yield)
		}
	}
}

func eachPlace(input filetree.File, layouts []layout, mirrors []*filetree.Folder, yield func(filetree.File) bool) {
	for i := range layouts {
		folders := []*filetree.Folder{input.Folder}
		if layouts[i].mirrored {
			folders = mirrors
		}
		for _, dir := range folders {
			for _, name := range layouts[i].names(make([]string, 0, 3), input.Base) {
				// A folder given by --expected may be the input's own, where NAME.txt is an input.
				isOwn := layouts[i].mirrored && dir.Listing == input.Folder.Listing && search.HasInputExtension(name)
				if !isOwn && !yield(dir.File(name)) {
					return
				}
			}
		}
	}
}

// Locate returns an input's expected file: the first candidate that exists, or else where a new one goes.
func (l *Locator) Locate(input filetree.File) filetree.File {
	for candidate := range l.candidates(input) {
		if l.template != "" || candidate.Exists() {
			return candidate
		}
	}
	switch {
	case l.flat != nil:
		return l.flat.Child(filetree.Stem(input.Base) + ".out")
	case filepath.Ext(input.Base) == ".in" && l.isInPackage(input.Folder.Absolute): // no judge looks in a mirror
		return input.Folder.Child(filetree.Stem(input.Base) + ".ans")
	case search.IsPolygonTest(input):
		return input.Folder.Child(input.Base + ".a")
	}
	file := input.Folder.Child(filetree.Stem(input.Base) + ".out")
	if mirrors := l.mirrorsOf(input.Folder); len(mirrors) > 0 {
		file.Folder = mirrors[max(0, slices.IndexFunc(mirrors, (*filetree.Folder).Exists))]
	}
	if l.isInPackage(input.Folder.Absolute) {
		file.Base = filetree.Stem(input.Base) + ".ans"
	}
	return file
}

func (l *Locator) isInPackage(dir string) bool {
	if _, known := l.inPackage[dir]; !known {
		parent := filepath.Dir(dir)
		l.inPackage[dir] = search.IsPackage(dir) || parent != dir && l.isInPackage(parent)
	}
	return l.inPackage[dir]
}

// mirrorsOf returns the folders that may hold the answers to a folder's inputs.
func (l *Locator) mirrorsOf(dir *filetree.Folder) []*filetree.Folder {
	mirrors, known := l.mirrors[dir]
	if known {
		return mirrors
	}
	parts := strings.Split(dir.Absolute, filetree.Separator)
	for i, part := range slices.Backward(parts) {
		which := slices.Index(inputFolders, part)
		if which < 0 || which > 0 && i < len(parts)-1 {
			continue
		}
		// A project may happen to lie under some folder called inputs, and must not write outside itself.
		isAbove := l.tree.IsAbove(strings.Join(parts[:i+1], filetree.Separator))
		if !isAbove || l.withPart(parts[:i+1], i, outputFolders[which]).Exists() {
			mirrors = slices.Insert(mirrors, 0, l.withPart(parts, i, outputFolders[which]))
		}
		if which == 0 {
			break
		}
	}
	l.mirrors[dir] = mirrors
	return mirrors
}

// originsOf returns the folders of which dir may be a mirror, by a wider rule than mirrorsOf. They
// need not exist, but the inputs, in or input in their path does: any folder may happen to be called outputs.
func (l *Locator) originsOf(dir *filetree.Folder) (origins []*filetree.Folder) {
	parts := strings.Split(dir.Absolute, filetree.Separator)
	for i, part := range parts {
		which := slices.Index(outputFolders, part)
		if which < 0 || !l.withPart(parts[:i+1], i, inputFolders[which]).Exists() {
			continue
		}
		origin := l.withPart(parts, i, inputFolders[which])
		if origin.Exists() || !l.tree.IsAbove(strings.Join(parts[:i+1], filetree.Separator)) {
			origins = append(origins, origin)
		}
	}
	return origins
}

func (l *Locator) withPart(parts []string, i int, name string) *filetree.Folder {
	return l.tree.Nearby(strings.Join(slices.Replace(slices.Clone(parts), i, i+1, name), filetree.Separator))
}

// target identifies what a write to the file would change.
func (l *Locator) target(file filetree.File) filetree.ID {
	if mode, _ := file.Folder.TypeOf(file.Base); mode&fs.ModeSymlink == 0 {
		return file.ID()
	}
	path, _ := disk.Resolve(filepath.Join(file.Folder.Real, file.Base))
	return l.tree.File(path).ID()
}

// couldBeAnswer reports whether some layout gives files of that name, in a mirror or elsewhere.
func couldBeAnswer(name string, isInMirror bool) bool {
	if !isInMirror && search.HasInputExtension(name) { // as nearly every input is
		return renamed.fits(name)
	}
	for i := range usualLayouts {
		if (isInMirror || !usualLayouts[i].mirrored) && usualLayouts[i].fits(name) {
			return true
		}
	}
	return false
}

// WithoutExpected removes the inputs that are another input's expected file.
func (l *Locator) WithoutExpected(inputs []search.Input) []search.Input {
	claimed := l.possibleAnswers(inputs)
	if len(claimed) == 0 {
		return inputs // most runs are spared from pairing at all
	}
	for _, input := range inputs {
		// 1.out and 1.ans are each other's candidates, which must not hide that 1.in is lost.
		if !input.CanPair() || HasAnswerExtension(input.Base) {
			continue
		}
		located := false
		for candidate := range l.candidates(input.File) {
			// One that is outranked may be a puzzle in its own right, unless its extension says not.
			_, isInput := claimed[candidate.ID()]
			if isInput && candidate.ID() != input.ID() && (!located || HasAnswerExtension(candidate.Base)) {
				claimed[candidate.ID()] = true
			}
			located = located || candidate.Exists()
		}
	}
	return slices.DeleteFunc(inputs, func(input search.Input) bool { return claimed[input.ID()] })
}

// possibleAnswers has a key, set to false, for each input whose name and place are those of an expected file.
func (l *Locator) possibleAnswers(inputs []search.Input) map[filetree.ID]bool {
	isMirror := map[*filetree.Listing]bool{}
	var last *filetree.Folder
	for i := range inputs {
		if dir := inputs[i].Folder; dir != nil && dir != last {
			for _, mirror := range l.mirrorsOf(dir) {
				isMirror[mirror.Listing] = true
			}
			last = dir
		}
	}
	possible := map[filetree.ID]bool{}
	for i := range inputs {
		input := &inputs[i]
		if input.CanPair() && (!l.followsLayouts() || couldBeAnswer(input.Base, isMirror[input.Folder.Listing])) {
			possible[input.ID()] = false
		}
	}
	return possible
}

// placesOf returns the folders in which the expected files of some inputs are looked for.
func (l *Locator) placesOf(inputs []search.Input) (places []*filetree.Folder) {
	hasFolderEach := strings.Contains(filepath.Dir(l.template), "{name}")
	var last *filetree.Folder
	for i := range inputs {
		input := &inputs[i]
		if !input.CanPair() || input.Folder == last && !hasFolderEach {
			continue
		}
		last = input.Folder
		places = append(places, input.Folder)
		// Any plain name will do, while one that may have two spellings would have its folders listed now.
		example := input.Folder.Child("1.txt")
		if hasFolderEach {
			example = input.File
		}
		for candidate := range l.candidates(example) {
			places = append(places, candidate.Folder)
		}
	}
	return places
}

// Pair returns each input's expected file, and for each of those the index of its input. It
// fails if two inputs share one, or an input is its own.
func (l *Locator) Pair(inputs []search.Input) (files []filetree.File, owners map[filetree.ID]int32, err error) {
	files, owners = make([]filetree.File, len(inputs)), make(map[filetree.ID]int32, len(inputs))
	l.tree.List(l.placesOf(inputs))
	for i, input := range inputs {
		if !input.CanPair() {
			continue
		}
		files[i] = l.Locate(input.File)
		target := l.target(files[i])
		if target == input.ID() || target == l.target(input.File) {
			return nil, nil, fmt.Errorf("%s would be its own expected file", input.Name())
		}
		if !files[i].Exists() {
			target.Base = filetree.Key(target.Base) // or each spelling of one name would get a file
		}
		// Kattis packages repeat a test by linking to both of its files.
		if owner, taken := owners[target]; taken && !disk.SameFile(inputs[owner].Path(), input.Path()) {
			first := inputs[owner].Name()
			return nil, nil, fmt.Errorf("%s and %s have the same expected file, %s", first, input.Name(),
				files[i].Name())
		}
		owners[target] = int32(i)
	}
	return files, owners, nil
}
