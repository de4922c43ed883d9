package search

import (
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
)

// An Input is one puzzle to read.
type Input struct {
	filetree.File      // zero for standard input
	IsStream      bool // it can be read only once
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

// CanPair reports whether the input has a place for an expected file.
func (in *Input) CanPair() bool { return !in.IsStdin() && in.Err == nil }

// SortInputs puts them in natural order.
func SortInputs(inputs []Input) {
	// Natural order is slow to compare, and this leaves it next to nothing to do.
	slices.SortFunc(inputs, func(a, b Input) int {
		if a.Folder != b.Folder {
			return strings.Compare(a.Folder.NamePrefix, b.Folder.NamePrefix)
		}
		return strings.Compare(a.Base, b.Base)
	})
	slices.SortFunc(inputs, func(a, b Input) int { return filetree.CompareFiles(a.File, b.File) })
}

// IDsOf returns the set of some inputs.
func IDsOf(inputs []Input) map[filetree.ID]struct{} {
	ids := make(map[filetree.ID]struct{}, cap(inputs))
	for i := range inputs {
		ids[inputs[i].ID()] = struct{}{}
	}
	return ids
}
