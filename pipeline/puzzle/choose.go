package puzzle

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/batch/batch/dp"
)

// A Reading is a puzzle, and how it was told from the other one.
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
func (r *Reading) choose(found *shape) *Error {
	unicorn, letterBoard := found.as(Unicorn), found.as(LetterBoard)
	switch {
	case r.Kind != 0:
		if fault := found.as(r.Kind).fault; fault != nil {
			return errorAt(fault.Line, "%s (read as %v because %s)", fault.Message, r.Kind, r.Reason())
		}
	case unicorn.fits && letterBoard.fits:
		if fault := r.chooseByLimits(unicorn.puzzle, letterBoard.puzzle); fault != nil {
			return fault
		}
	case unicorn.fits:
		r.chooseByShape(unicorn.puzzle, false)
	case letterBoard.fits:
		r.chooseByShape(letterBoard.puzzle, found.openEnded)
	case letterBoard.misfits < unicorn.misfits,
		letterBoard.misfits == unicorn.misfits && letterBoard.fault.Line > unicorn.fault.Line:
		return letterBoard.fault
	default:
		return unicorn.fault
	}
	chosen := found.as(r.Kind)
	if r.Puzzle = chosen.puzzle; len(r.Word) > MaxWordLength {
		return errorAt(chosen.wordLine, "the word has %d letters, past the limit of %d", len(r.Word), MaxWordLength)
	}
	return nil
}

func (r *Reading) chooseByShape(p Puzzle, openEnded bool) {
	r.Kind, r.rule = p.Kind, byShape
	if openEnded && couldBeCutUnicorn(p) {
		r.Doubt = "read as letterboard by its shape, but it could be a unicorn cut off in its last row"
	} else if beyond := p.CheckStatement(); beyond != nil {
		r.Doubt = fmt.Sprintf("read as %v by its shape, but %v", p.Kind, beyond)
	}
}

func (r *Reading) chooseByLimits(unicorn, letterBoard Puzzle) *Error {
	unicornBeyond, letterBoardBeyond := unicorn.CheckStatement(), letterBoard.CheckStatement()
	const doubt = "both layouts fit; read as %v, since as %v %v"
	switch {
	case unicornBeyond == nil && letterBoardBeyond != nil:
		r.Kind, r.Doubt = Unicorn, fmt.Sprintf(doubt, Unicorn, LetterBoard, letterBoardBeyond)
	case unicornBeyond != nil && letterBoardBeyond == nil:
		r.Kind, r.Doubt = LetterBoard, fmt.Sprintf(doubt, LetterBoard, Unicorn, unicornBeyond)
	default:
		return errorAt(0, "the file reads both as unicorn, with the word %s, and as letterboard, with the word %s; "+
			"choose with --puzzle, or put the puzzle's name in the path", excerpt([]byte(unicorn.Word)), excerpt([]byte(letterBoard.Word)))
	}
	r.rule = byLimits
	return nil
}

// couldBeCutUnicorn reports whether a letter board's word, filled up to a row, would make
// the file a legal Unicorn.
func couldBeCutUnicorn(p Puzzle) bool {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	if len(p.Word) >= cols || max(rows, cols) > Unicorn.Limits().Side {
		return false
	}
	var cells []byte
	for r := 1; r < rows; r++ {
		cells = append(cells, p.Board.Row(r)...)
	}
	board, err := dp.NewBoard(slices.Concat(cells, []byte(p.Word), bytes.Repeat([]byte{'A'}, cols)), rows, cols, cols)
	return err == nil && Puzzle{Unicorn, board, string(p.Board.Row(0)), p.Param}.CheckStatement() == nil
}
