package puzzle

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/dp"
)

// A Reading is a puzzle, and how it was told from the other puzzles.
type Reading struct {
	Puzzle
	// Doubt, if not empty, says why the file may have been meant as something else.
	Doubt string

	rule rule
	name string // the part of the path that chose
}

// A rule tells which puzzle a file is. The first that applies decides, and only the first
// two are certain.
type rule uint8

const (
	byRequest rule = iota + 1
	byName
	byShape
	byLimits
)

// Reason says why the file was read as this puzzle, in words that can follow "because".
func (r Reading) Reason() string {
	switch r.rule {
	case byRequest:
		return "--puzzle says so"
	case byName:
		return "of the name " + excerpt([]byte(r.name))
	case byShape:
		return "only that layout fits the lines"
	case byLimits:
		return "both layouts fit, and only that one is within its statement's limits"
	}
	return ""
}

// choose fills in the reading, whose Kind is set if a request or a name has decided it.
func (r *Reading) choose(found *candidates) *Error {
	if r.Kind == 0 {
		if fault := r.chooseByContent(found); fault != nil {
			return fault
		}
	}
	chosen := found.as(r.Kind)
	if fault := chosen.fault; fault != nil {
		return errorAt(fault.Line, "%s (read as %v because %s)", fault.Message, r.Kind, r.Reason())
	}
	r.Puzzle = chosen.puzzle
	if chosen.wordLength > MaxWordLength {
		return errorAt(chosen.wordLine, "the word has %d letters, past the limit of %d", chosen.wordLength, MaxWordLength)
	}
	return nil
}

func (r *Reading) chooseByContent(found *candidates) *Error {
	switch fitting := found.fitting(make([]Puzzle, 0, len(formats))); len(fitting) {
	case 0:
		return found.closestFault()
	case 1:
		r.Kind, r.rule, r.Doubt = fitting[0].Kind, byShape, doubtOfShape(fitting[0], found.openEnded)
		return nil
	default:
		return r.chooseByLimits(fitting)
	}
}

// doubtOfShape says why a file that fits only one layout may have been meant as another.
func doubtOfShape(p Puzzle, openEnded bool) string {
	for _, other := range kinds {
		if openEnded && couldBeCutOff(p, other) {
			return fmt.Sprintf("read as %v by its shape, but it could be a %v cut off in its last row", p.Kind, other)
		}
	}
	if beyond := p.CheckStatement(); beyond != nil {
		return fmt.Sprintf("read as %v by its shape, but %v", p.Kind, beyond)
	}
	return ""
}

// chooseByLimits takes the one puzzle that is within its statement's limits.
func (r *Reading) chooseByLimits(fitting []Puzzle) *Error {
	var legal []Kind
	var readings, objections []string
	for _, p := range fitting {
		readings = append(readings, fmt.Sprintf("as %v, with the word %s", p.Kind, excerpt([]byte(p.Word))))
		if beyond := p.CheckStatement(); beyond != nil {
			objections = append(objections, fmt.Sprintf("as %v %v", p.Kind, beyond))
		} else {
			legal = append(legal, p.Kind)
		}
	}
	if len(legal) != 1 {
		return errorAt(0, "the file reads both %s; choose with --puzzle, or put the puzzle's name in the path", strings.Join(readings, ", and "))
	}
	r.Kind, r.rule = legal[0], byLimits
	r.Doubt = fmt.Sprintf("both layouts fit; read as %v, since %s", r.Kind, strings.Join(objections, ", and "))
	return nil
}

// couldBeCutOff reports whether a word that ends the file, if it were filled up to a row,
// would make the file a legal puzzle of another kind, whose word comes first.
func couldBeCutOff(p Puzzle, other Kind) bool {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	if p.Kind.format().wordFirst || !other.format().wordFirst || len(p.Word) >= cols || max(rows, cols) > other.Limits().Side {
		return false
	}
	var cells []byte
	for r := 1; r < rows; r++ {
		cells = append(cells, p.Board.Row(r)...)
	}
	board, err := dp.NewBoard(slices.Concat(cells, []byte(p.Word), bytes.Repeat([]byte{'A'}, cols)), rows, cols, cols)
	return err == nil && Puzzle{other, board, string(p.Board.Row(0)), p.Param}.CheckStatement() == nil
}
