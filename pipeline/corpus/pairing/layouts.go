package pairing

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
)

// A layout is one way to keep the answer to the input DIR/NAME.EXT.
type layout struct {
	// mirrored puts it in the mirror of DIR, as outputs is of inputs, and not in DIR itself.
	mirrored bool
	// extensions take the place of EXT, best first. Without any, "output" takes the place of "input" in NAME.
	extensions []string
	// numbered limits the layout to inputs whose name is a bare number.
	numbered bool
	// appended puts the extensions after EXT, and not in its place.
	appended bool
}

var (
	renamed  = layout{}
	polygon  = layout{extensions: []string{".a"}, numbered: true}
	inMirror = layout{extensions: []string{".ans", ".out", ".txt"}, mirrored: true}

	appendedInMirror = layout{extensions: []string{".out", ".ans"}, mirrored: true, appended: true}

	// usualLayouts serve pairing, the search for leftovers and the protection of expected files.
	// An input's expected file is the first that exists.
	usualLayouts = []layout{
		polygon,                                // tests/01     tests/01.a
		inMirror,                               // inputs/1.txt outputs/1.out
		{extensions: []string{".ans", ".out"}}, // 1.in         1.ans
		{mirrored: true},                       // in/input1.txt out/output1.txt
		renamed,                                // input1.txt   output1.txt
		appendedInMirror,                       // inputs/1.in outputs/1.in.out
		{extensions: []string{".out", ".ans"}, appended: true}, // 1.in 1.in.out
	}
	// flatLayouts are those of a folder that --expected names.
	flatLayouts = []layout{inMirror, appendedInMirror}
)

// A mirror is the same path with a word on the left changed to the one on its right.
var (
	// The first folder is mirrored at any depth, and the others only as the last part of a path.
	inputFolders, outputFolders = []string{"inputs", "in", "input"}, []string{"outputs", "out", "output"}
	inputWords, outputWords     = []string{"input", "Input", "INPUT"}, []string{"output", "Output", "OUTPUT"}
)

// names appends the names that an input's answer may have in this layout.
func (l *layout) names(names []string, input string) []string {
	extension := filepath.Ext(input)
	stem := strings.TrimSuffix(input, extension)
	if l.appended {
		stem = input
	}
	if l.numbered && !search.IsNumber(input) {
		return names
	}
	for _, extension := range l.extensions {
		names = append(names, stem+extension)
	}
	if l.extensions != nil {
		return names
	}
	changed := stem
	for i, word := range inputWords {
		changed = strings.ReplaceAll(changed, word, outputWords[i])
	}
	if changed != stem {
		names = append(names, changed+extension)
	}
	return names
}

// fits reports whether names could have given this name.
func (l *layout) fits(name string) bool {
	if l.extensions == nil {
		return slices.ContainsFunc(outputWords, func(word string) bool { return strings.Contains(name, word) })
	}
	extension := filepath.Ext(name)
	return slices.Contains(l.extensions, extension) && (!l.numbered || search.IsNumber(strings.TrimSuffix(name, extension)))
}

// HasAnswerExtension reports whether a name ends as only expected files do.
func HasAnswerExtension(name string) bool {
	fits := func(l layout) bool { return l.extensions != nil && l.fits(name) }
	return !search.HasInputExtension(name) && slices.ContainsFunc(usualLayouts, fits)
}

// stemsOfInput returns the names, without an extension, of the inputs that could have an answer of this name.
func stemsOfInput(answer string) []string {
	stems := []string{filetree.Stem(answer)}
	if search.HasInputExtension(filetree.Stem(answer)) { // as for 1.in.out
		stems = append(stems, filetree.Stem(filetree.Stem(answer)))
	}
	original := filetree.Stem(answer)
	for i, word := range outputWords {
		original = strings.ReplaceAll(original, word, inputWords[i])
	}
	return append(stems, original)
}
