package dp

import (
	"fmt"
	"strings"

	"github.com/batch/batch/dp/internal/board"
)

// A Board is a grid of the capitals A to Z. The zero value is no board.
type Board struct{ board board.Board }

// NewBoard returns the board whose row r is cells[r*stride:][:cols]. It keeps cells without
// copying them, so they must not change while the board is in use. A board has from 1 to
// 2²⁸ cells.
func NewBoard(cells []byte, rows, cols, stride int) (Board, error) {
	b, err := board.New(cells, rows, cols, stride)
	return Board{b}, err
}

// BoardOf returns the board with the given rows.
func BoardOf(rows ...string) (Board, error) {
	cols := 0
	for r, row := range rows {
		if r > 0 && len(row) != cols {
			return Board{}, fmt.Errorf("row %d has %d letters, but row 1 has %d", r+1, len(row), cols)
		}
		cols = len(row)
	}
	return NewBoard([]byte(strings.Join(rows, "")), len(rows), cols, cols)
}

// Rows returns the board's height.
func (b Board) Rows() int { return b.board.Rows }

// Cols returns the board's width.
func (b Board) Cols() int { return b.board.Cols }

// Row returns the letters of row r, counted from 0. They must not be changed.
func (b Board) Row(r int) []byte { return b.board.Row(r) }
