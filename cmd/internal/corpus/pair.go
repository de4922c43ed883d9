package corpus

import (
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// couldBeAnswer reports whether some layout gives files of that name, in a mirror or elsewhere.
func couldBeAnswer(name string, isInMirror bool) bool {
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
		if !input.canPair() || hasAnswerExtension(input.Base) {
			continue
		}
		located := false
		for candidate := range l.candidates(input.File) {
			// One that is outranked may be a puzzle in its own right, unless its extension says not.
			if _, isInput := claimed[candidate.ID()]; isInput && candidate.ID() != input.ID() && (!located || hasAnswerExtension(candidate.Base)) {
				claimed[candidate.ID()] = true
			}
			located = located || candidate.Exists()
		}
	}
	return slices.DeleteFunc(inputs, func(input Input) bool { return claimed[input.ID()] })
}

// possibleAnswers has a key, set to false, for each input whose name and place are those of an expected file.
func (l *locator) possibleAnswers(inputs []Input) map[disk.ID]bool {
	isMirror := map[*disk.Contents]bool{}
	var last *disk.Folder
	for i := range inputs {
		if dir := inputs[i].Folder; dir != nil && dir != last {
			for _, mirror := range l.mirrorsOf(dir) {
				isMirror[mirror.Contents] = true
			}
			last = dir
		}
	}
	possible := map[disk.ID]bool{}
	for i := range inputs {
		input := &inputs[i]
		if input.canPair() && (l.template != "" || l.flat != nil || couldBeAnswer(input.Base, isMirror[input.Folder.Contents])) {
			possible[input.ID()] = false
		}
	}
	return possible
}

// pair returns each input's expected file, and for each of those the index of its input. It
// fails if two inputs share one, or an input is its own.
func (l *locator) pair(inputs []Input) (files []disk.File, owners map[disk.ID]int32, err error) {
	files, owners = make([]disk.File, len(inputs)), make(map[disk.ID]int32, len(inputs))
	for i, input := range inputs {
		if !input.canPair() {
			continue
		}
		files[i] = l.locate(input.File)
		id := l.target(files[i])
		if id == input.ID() || id == l.target(input.File) {
			return nil, nil, fmt.Errorf("%s would be its own expected file", input.Name())
		}
		// Kattis packages repeat a test by linking to both of its files.
		if owner, taken := owners[id]; taken && !disk.SameFile(inputs[owner].Path(), input.Path()) {
			return nil, nil, fmt.Errorf("%s and %s have the same expected file, %s", inputs[owner].Name(), input.Name(), files[i].Name())
		}
		owners[id] = int32(i)
	}
	return files, owners, nil
}
