package puzzle

import (
	"bytes"
	"slices"

	"github.com/batch/batch/dp"
)

// A Reading is a puzzle, and how it was told from the other puzzle.
type Reading struct {
	Puzzle
	rule rule
	name string // the part of the path that chose
}

// A rule tells which puzzle a file is. docs/formats.md gives their order.
type rule uint8

const (
	byRequest rule = iota + 1
	byName
	byContent
)

// Reason says why the file was read as this puzzle, in words that can follow "because".
func (r Reading) Reason() string {
	switch r.rule {
	case byRequest:
		return "--puzzle says so"
	case byName:
		return "of the name " + excerpt([]byte(r.name))
	case byContent:
		return "its content allows no other puzzle"
	}
	return ""
}

// chooseUnread applies the rules that need no content. The reading has no Kind if none decides.
func (r *Reader) chooseUnread(path string) Reading {
	if r.Kind != 0 && !r.KindComesLast {
		return Reading{Puzzle: Puzzle{Kind: r.Kind}, rule: byRequest}
	}
	file := namingOfFile(path)
	return Reading{Puzzle: Puzzle{Kind: file.kind}, rule: byName, name: file.part}
}

const howToChoose = "choose with --puzzle, or put the puzzle's name in the file's name"

// chooseByContent applies the other rules: the content and the folder.
func (r *Reader) chooseByContent(path string) (Reading, *Error) {
	unicorn, board := r.found.as(Unicorn), r.found.as(LetterBoard)
	folder := r.folders.of(path)
	mayBeCutOff := board.fits && !unicorn.fits && couldBeCutOff(board.puzzle, r.found.openEnded)
	var only Kind // the puzzle that the content allows, if that is exactly one
	switch {
	case !board.fits && !unicorn.fits && folder.kind == 0:
		return Reading{}, r.found.closestFault()
	case !board.fits && unicorn.fits:
		only = Unicorn
	case board.fits && !unicorn.fits && !mayBeCutOff:
		only = LetterBoard
	case board.fits && unicorn.fits && unicorn.puzzle.checkAlphabet() != nil:
		only = LetterBoard
	}

	chosen := func(kind Kind, by rule) (Reading, *Error) {
		return Reading{Puzzle: Puzzle{Kind: kind}, rule: by, name: folder.part}, nil
	}
	switch {
	case folder.kind != 0 && (only == 0 || only == folder.kind):
		return chosen(folder.kind, byName)
	case folder.kind == 0 && only != 0:
		return chosen(only, byContent)
	case r.Kind != 0:
		return chosen(r.Kind, byRequest)
	case folder.kind != 0:
		return Reading{}, r.found.conflictWith(folder, only)
	case mayBeCutOff:
		return Reading{}, errorAt(0, "the file is a letterboard, or a unicorn that was cut off in its last row; %s",
			howToChoose)
	}
	return Reading{}, errorAt(0,
		"the file reads both as unicorn, with the word %s, and as letterboard, with the word %s; %s",
		Excerpt(unicorn.puzzle.Word, excerptLetters), Excerpt(board.puzzle.Word, excerptLetters), howToChoose)
}

// conflictWith explains a file whose content allows only another puzzle than its folder names.
func (c *candidates) conflictWith(folder naming, allowed Kind) *Error {
	named := c.as(folder.kind)
	fault := named.fault
	if named.fits {
		fault = errorAt(0, "%v", named.puzzle.checkAlphabet())
	}
	return errorAt(fault.Line, "%s (read as %v because of the name %s), and the content allows only %v; %s",
		fault.Message, folder.kind, excerpt([]byte(folder.part)), allowed, howToChoose)
}

// take gives the reading the puzzle of its kind.
func (r *Reading) take(found *candidates) *Error {
	chosen := found.as(r.Kind)
	if fault := chosen.fault; fault != nil {
		return errorAt(fault.Line, "%s (read as %v because %s)", fault.Message, r.Kind, r.Reason())
	}
	r.Puzzle = chosen.puzzle
	if chosen.wordLength > MaxWordLength {
		return errorAt(chosen.wordLine, "the word has %d letters, past the limit of %d", chosen.wordLength,
			MaxWordLength)
	}
	return nil
}

// couldBeCutOff reports whether a letter board may be a Unicorn that lost the end of its last row.
// That needs a sign of damage: no last line end, or a K that no legal letter board has.
func couldBeCutOff(p Puzzle, openEnded bool) bool {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	looksDamaged := openEnded || p.Param > LetterBoard.Limits().Param
	if !looksDamaged || len(p.Word) >= cols || max(rows, cols) > Unicorn.Limits().Side {
		return false
	}
	var cells []byte
	for r := 1; r < rows; r++ {
		cells = append(cells, p.Board.Row(r)...)
	}
	filledUp := slices.Concat(cells, []byte(p.Word), bytes.Repeat([]byte{'A'}, cols))
	board, err := dp.NewBoard(filledUp, rows, cols, cols)
	return err == nil && Puzzle{Unicorn, board, string(p.Board.Row(0)), p.Param}.CheckStatement() == nil
}
