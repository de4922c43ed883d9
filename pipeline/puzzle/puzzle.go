package puzzle

import (
	"encoding/hex"
	"fmt"

	"github.com/cespare/xxhash/v2"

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
	const longestHeader = 64
	text := make([]byte, 0, longestHeader+p.Board.Rows()*(p.Board.Cols()+1)+len(p.Word))
	p.write(func(piece []byte) { text = append(text, piece...) })
	return text
}

// Digest identifies a puzzle, however its file was saved. It is "x", which keeps it text in a
// spreadsheet, and the 16 hex digits of the XXH64 of [Puzzle.Bytes].
func (p Puzzle) Digest() string {
	hash := xxhash.New()
	p.write(func(line []byte) { _, _ = hash.Write(line) }) // a hash cannot fail
	return "x" + hex.EncodeToString(hash.Sum(nil))
}

// write hands over the canonical form a piece at a time, so that a large board needs no copy.
func (p Puzzle) write(piece func([]byte)) {
	piece(fmt.Appendf(nil, "%d %d %d\n", p.Board.Rows(), p.Board.Cols(), p.Param))
	word, wordFirst := []byte(p.Word+"\n"), p.Kind.format().wordFirst
	if wordFirst {
		piece(word)
	}
	for r := range p.Board.Rows() {
		piece(p.Board.Row(r))
		piece(word[len(p.Word):])
	}
	if !wordFirst {
		piece(word)
	}
}
