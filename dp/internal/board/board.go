// Package board holds the grid of letters that every engine takes.
package board

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// maxCells lets 32 bits index a board together with its margins.
const maxCells = 1 << 28

// A Board is a grid of the capitals A to Z. The zero value is no board.
type Board struct {
	Cells              []byte
	Rows, Cols, Stride int
}

// New checks and returns the board whose row r is cells[r*stride:][:cols].
func New(cells []byte, rows, cols, stride int) (Board, error) {
	switch {
	case rows < 1 || cols < 1:
		return Board{}, errors.New("a board needs at least one row and one column")
	case rows > maxCells/cols:
		return Board{}, fmt.Errorf("a board of %d×%d is past the limit of %d cells", rows, cols, maxCells)
	case stride < cols || len(cells) < cols || (len(cells)-cols)/stride < rows-1:
		return Board{}, fmt.Errorf("%d bytes with a stride of %d do not hold a board of %d×%d", len(cells), stride, rows, cols)
	}
	board := Board{slices.Clip(cells[:(rows-1)*stride+cols]), rows, cols, stride}
	for r := range rows {
		if !AllCapitals(board.Row(r)) {
			return Board{}, fmt.Errorf("row %d holds something other than the capitals A to Z", r+1)
		}
	}
	return board, nil
}

// Row returns the letters of row r, counted from 0. They must not be changed.
func (b Board) Row(r int) []byte { return b.Cells[r*b.Stride:][:b.Cols:b.Cols] }

// Size returns the number of cells.
func (b Board) Size() int { return b.Rows * b.Cols }

// Span returns the bytes of some rows, with whatever lies between them.
func (b Board) Span(top, bottom int) []byte {
	return b.Cells[top*b.Stride : (bottom-1)*b.Stride+b.Cols]
}

// AllCapitals tests eight bytes at a time. The first byte that is not from A to Z has a high bit
// when 'A' is taken from it, or when 0x7f-'Z' is added, and no capital has.
func AllCapitals(text []byte) bool {
	if len(text) < 8 {
		for _, letter := range text {
			if letter-'A' > 'Z'-'A' {
				return false
			}
		}
		return true
	}
	const eachByte = 0x0101010101010101
	faultsOf := func(eight []byte) uint64 {
		x := binary.LittleEndian.Uint64(eight)
		return (x - 'A'*eachByte) | (x + (0x7f-'Z')*eachByte)
	}
	faults := faultsOf(text[len(text)-8:])
	for ; len(text) > 32; text = text[32:] {
		faults |= faultsOf(text) | faultsOf(text[8:16]) | faultsOf(text[16:24]) | faultsOf(text[24:32])
	}
	for ; len(text) > 8; text = text[8:] {
		faults |= faultsOf(text)
	}
	return faults&(0x80*eachByte) == 0
}
