package puzzle

import (
	"fmt"
	"slices"

	"github.com/batch/batch/dp"
)

// The limits of a [Reader], which are far beyond the statements'.
const (
	MaxCells      = 100_000_000
	MaxWordLength = 10_000
	MaxFileSize   = 256 << 20
)

// A Puzzle is the content of one file.
type Puzzle struct {
	Kind  Kind
	Board dp.Board
	Word  string
	// Param is the header's third number: L, the size of a Unicorn board's alphabet,
	// or K, the reach on a letter board.
	Param int
}

// Problem returns the puzzle with the move and the modulus of its statement.
func (p Puzzle) Problem() dp.Problem {
	format := p.Kind.format()
	return dp.Problem{Board: p.Board, Word: p.Word, Move: format.move(p.Param), Modulus: format.modulus}
}

// Bytes returns the file as a judge would give it: capitals, single spaces, and an LF after each line.
func (p Puzzle) Bytes() []byte {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	text := fmt.Appendf(nil, "%d %d %d\n", rows, cols, p.Param)
	text = slices.Grow(text, rows*(cols+1)+len(p.Word)+1)
	wordFirst := p.Kind.format().wordFirst
	if wordFirst {
		text = append(append(text, p.Word...), '\n')
	}
	for r := range rows {
		text = append(append(text, p.Board.Row(r)...), '\n')
	}
	if !wordFirst {
		text = append(append(text, p.Word...), '\n')
	}
	return text
}
