package corpus

import (
	"slices"
	"strings"
)

// An Input is one puzzle to read.
type Input struct {
	File          // zero for standard input
	IsStream bool // it can be read only once
	// Err, if set, says why the search could not go on here. The input may hide any number of puzzles.
	Err error
}

// IsStdin reports whether the input is standard input.
func (in *Input) IsStdin() bool { return in.IsZero() }

// Name returns the input's name in reports.
func (in *Input) Name() string {
	if in.IsStdin() {
		return "<stdin>"
	}
	return in.File.Name()
}

// Path returns the path to open, or - for standard input.
func (in *Input) Path() string {
	if in.IsStdin() {
		return "-"
	}
	return in.File.Path()
}

// canPair reports whether the input has a place for an expected file.
func (in *Input) canPair() bool { return !in.IsStdin() && in.Err == nil }

// sortInputs puts them in natural order.
func sortInputs(inputs []Input) {
	// Natural order is slow to compare, and this leaves it next to nothing to do.
	slices.SortFunc(inputs, func(a, b Input) int {
		if a.folder != b.folder {
			return strings.Compare(a.folder.namePrefix, b.folder.namePrefix)
		}
		return strings.Compare(a.base, b.base)
	})
	slices.SortFunc(inputs, func(a, b Input) int { return compareFiles(a.File, b.File) })
}

// idsOf returns the set of some inputs.
func idsOf(inputs []Input) map[id]struct{} {
	ids := make(map[id]struct{}, cap(inputs))
	for i := range inputs {
		ids[inputs[i].id()] = struct{}{}
	}
	return ids
}
