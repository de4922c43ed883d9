// Package generate makes seeded puzzles.
//
// A seed, an index and the flags must give the same bytes in every release. So nothing here
// may change the order or the meaning of a random draw; TestOutputIsPinned holds that.
package generate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Spec says which puzzles to make.
type Spec struct {
	Kind  puzzle.Kind // zero for both in turn
	Seed  uint64
	Style string
	// A range that is zero follows the style and the statement.
	Rows, Cols, Letters, WordLength, Reach Range
}

// Styles lists the values of Spec.Style.
var Styles = []string{Mixed, "random", "planted", "uniform", "dead-end", "edge", Boundary}

// The styles that other packages treat apart.
const (
	Mixed    = "mixed"
	Boundary = "boundary"
)

const alphabet = len(boundary.Alphabet)

// HasRanges reports whether any range is set.
func (s *Spec) HasRanges() bool { return *s != Spec{Kind: s.Kind, Seed: s.Seed, Style: s.Style} }

// Allows reports whether a puzzle that was made elsewhere is within the ranges.
func (s *Spec) Allows(p puzzle.Puzzle) bool {
	letters := 0
	for row := range p.Board.Rows() {
		letters = max(letters, int(slices.Max(p.Board.Row(row))-'A')+1)
	}
	// The header's third number stands for one of the measures, and must be in that one's range.
	param := rulesOf[p.Kind].param
	least := param(measures{letters: s.Letters.Min, reach: s.Reach.Min})
	params := Range{least, param(measures{letters: s.Letters.Max, reach: s.Reach.Max})}
	return s.Rows.allows(p.Board.Rows()) && s.Cols.allows(p.Board.Cols()) && s.WordLength.allows(len(p.Word)) &&
		s.Letters.allows(letters) && params.allows(p.Param)
}

// Validate refuses a spec whose puzzles batch could not read.
func (s *Spec) Validate() error {
	usualSide := 0
	for _, kind := range takingTurns {
		usualSide = max(usualSide, kind.Limits().Side)
	}
	largest := func(r Range) int { return cmp.Or(r.Max, usualSide) }
	switch {
	case s.Style == Boundary && s.HasRanges():
		return errors.New("--style boundary takes no --rows, --cols, --letters, --word-length or --reach")
	case s.Letters.Max > alphabet:
		return fmt.Errorf("--letters %v: there are only %d letters", &s.Letters, alphabet)
	case s.WordLength.Max > puzzle.MaxWordLength:
		return fmt.Errorf("--word-length %v is past the limit of %d", &s.WordLength, puzzle.MaxWordLength)
	case largest(s.Rows) > puzzle.MaxCells/largest(s.Cols):
		return fmt.Errorf("%d by %d is past the limit of %d cells", largest(s.Rows), largest(s.Cols), puzzle.MaxCells)
	}
	return nil
}

// A Range is the numbers from Min to Max. It is a flag's value.
type Range struct{ Min, Max int }

func (r *Range) isSet() bool { return r.Max > 0 }

func (r *Range) allows(n int) bool { return !r.isSet() || r.Min <= n && n <= r.Max }

// Set reads a number, or MIN-MAX.
func (r *Range) Set(value string) error {
	first, last, isRange := strings.Cut(value, "-")
	if !isRange {
		last = first
	}
	low, lowErr := strconv.ParseInt(first, 10, 32)
	high, highErr := strconv.ParseInt(last, 10, 32)
	if lowErr != nil || highErr != nil || low < 1 || low > high {
		return errors.New("expected a number from 1, or MIN-MAX as in 5-20")
	}
	*r = Range{int(low), int(high)}
	return nil
}

func (r *Range) String() string {
	switch {
	case !r.isSet():
		return ""
	case r.Min == r.Max:
		return strconv.Itoa(r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

// Type names the value in help.
func (*Range) Type() string { return "N|MIN-MAX" }
