// Package puzzle reads and writes the files of the two word-path puzzles.
//
// A Unicorn file (Baekjoon 1048) is "N M L", the word, and N rows of M letters. A letter
// board (Baekjoon 2186) is "N M K", the rows, and the word. A [Reader] takes both as people
// save them, and says which it took and why. docs/formats.md has the rules.
package puzzle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/dp"
)

// The limits of a [Reader], which are far beyond the statements'.
const (
	MaxCells      = 100_000_000
	MaxWordLength = 10_000
	MaxFileSize   = 256 << 20
)

const unicornModulus = 1_000_000_007

// A Kind is one of the two puzzles. The zero value is neither.
type Kind uint8

// The two puzzles.
const (
	Unicorn Kind = iota + 1
	LetterBoard
)

var kinds = [...]Kind{Unicorn, LetterBoard}

// ParseKind reads "unicorn" or "letterboard", in any letter case.
func ParseKind(name string) (Kind, error) {
	for _, kind := range kinds {
		if strings.EqualFold(name, kind.String()) {
			return kind, nil
		}
	}
	return 0, fmt.Errorf("%q is not a puzzle; the puzzles are unicorn and letterboard", name)
}

// String returns "unicorn", "letterboard", or nothing for the zero value.
func (k Kind) String() string {
	switch k {
	case Unicorn:
		return "unicorn"
	case LetterBoard:
		return "letterboard"
	}
	return ""
}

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
	if p.Kind == Unicorn {
		return dp.Problem{Board: p.Board, Word: p.Word, Move: dp.Unicorn(), Modulus: unicornModulus}
	}
	return dp.Problem{Board: p.Board, Word: p.Word, Move: dp.Rook(p.Param)}
}

// Bytes returns the file as a judge would give it: capitals, single spaces, and an LF after each line.
func (p Puzzle) Bytes() []byte {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	text := fmt.Appendf(nil, "%d %d %d\n", rows, cols, p.Param)
	text = slices.Grow(text, rows*(cols+1)+len(p.Word)+1)
	if p.Kind == Unicorn {
		text = append(append(text, p.Word...), '\n')
	}
	for r := range rows {
		text = append(append(text, p.Board.Row(r)...), '\n')
	}
	if p.Kind != Unicorn {
		text = append(append(text, p.Word...), '\n')
	}
	return text
}
