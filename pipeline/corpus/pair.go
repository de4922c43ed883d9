package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/disk"
)

// couldBeAnswer reports whether some layout gives files of that name, in a mirror or elsewhere.
func couldBeAnswer(name string, isInMirror bool) bool {
	if !isInMirror && hasInputExtension(name) { // as nearly every input is
		return renamed.fits(name)
	}
	for i := range usualLayouts {
		if (isInMirror || !usualLayouts[i].mirrored) && usualLayouts[i].fits(name) {
			return true
		}
	}
	return false
}

// withoutExpected removes the inputs that are another input's expected file.
func (l *locator) withoutExpected(inputs []Input) []Input {
	claimed := l.possibleAnswers(inputs)
	if len(claimed) == 0 {
		return inputs // most runs are spared from pairing at all
	}
	for _, input := range inputs {
		// 1.out and 1.ans are each other's candidates, which must not hide that 1.in is lost.
		if !input.canPair() || hasAnswerExtension(input.base) {
			continue
		}
		located := false
		for candidate := range l.candidates(input.File) {
			// One that is outranked may be a puzzle in its own right, unless its extension says not.
			_, isInput := claimed[candidate.id()]
			if isInput && candidate.id() != input.id() && (!located || hasAnswerExtension(candidate.base)) {
				claimed[candidate.id()] = true
			}
			located = located || candidate.Exists()
		}
	}
	return slices.DeleteFunc(inputs, func(input Input) bool { return claimed[input.id()] })
}

// possibleAnswers has a key, set to false, for each input whose name and place are those of an expected file.
func (l *locator) possibleAnswers(inputs []Input) map[id]bool {
	isMirror := map[*listing]bool{}
	var last *folder
	for i := range inputs {
		if dir := inputs[i].folder; dir != nil && dir != last {
			for _, mirror := range l.mirrorsOf(dir) {
				isMirror[mirror.listing] = true
			}
			last = dir
		}
	}
	possible := map[id]bool{}
	for i := range inputs {
		input := &inputs[i]
		if input.canPair() && (!l.followsLayouts() || couldBeAnswer(input.base, isMirror[input.folder.listing])) {
			possible[input.id()] = false
		}
	}
	return possible
}

// placesOf returns the folders in which the expected files of some inputs are looked for.
func (l *locator) placesOf(inputs []Input) (places []*folder) {
	hasFolderEach := strings.Contains(filepath.Dir(l.template), "{name}")
	var last *folder
	for i := range inputs {
		input := &inputs[i]
		if !input.canPair() || input.folder == last && !hasFolderEach {
			continue
		}
		last = input.folder
		places = append(places, input.folder)
		// Any plain name will do, while one that may have two spellings would have its folders listed now.
		example := File{input.folder, "1.txt"}
		if hasFolderEach {
			example = input.File
		}
		for candidate := range l.candidates(example) {
			places = append(places, candidate.folder)
		}
	}
	return places
}

// pair returns each input's expected file, and for each of those the index of its input. It
// fails if two inputs share one, or an input is its own.
func (l *locator) pair(inputs []Input) (files []File, owners map[id]int32, err error) {
	files, owners = make([]File, len(inputs)), make(map[id]int32, len(inputs))
	l.tree.list(l.placesOf(inputs))
	for i, input := range inputs {
		if !input.canPair() {
			continue
		}
		files[i] = l.locate(input.File)
		target := l.target(files[i])
		if target == input.id() || target == l.target(input.File) {
			return nil, nil, fmt.Errorf("%s would be its own expected file", input.Name())
		}
		if !files[i].Exists() {
			target.base = Key(target.base) // or each spelling of one name would get a file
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
