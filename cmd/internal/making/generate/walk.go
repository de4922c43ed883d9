package generate

import (
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/puzzle"
)

type cell struct{ row, col int }

func anyCell(d boundary.Dice, p puzzle.Puzzle) cell {
	return cell{d.Below(p.Board.Rows()), d.Below(p.Board.Cols())}
}

// walk reads a word off a random walk. Where the piece has no move, it gives random cells' letters.
func walk(d boundary.Dice, p puzzle.Puzzle, length int) string {
	rows, cols, move := p.Board.Rows(), p.Board.Cols(), p.Problem().Move
	guess := rulesOf[p.Kind].guess
	isMove := func(from, to cell) bool {
		isOnBoard := 0 <= to.row && to.row < rows && 0 <= to.col && to.col < cols
		return isOnBoard && move.Reaches(to.row-from.row, to.col-from.col)
	}

	word, at, stuck := make([]byte, length), anyCell(d, p), !rulesOf[p.Kind].canMove(p)
	for i := range word {
		next := guess(d, p, at)
		for !stuck && !isMove(at, next) {
			// A start may have no move. Any later cell has one: the way back.
			if i == 0 {
				at = anyCell(d, p)
			}
			next = guess(d, p, at)
		}
		word[i] = p.Board.Row(at.row)[at.col]
		if stuck {
			next = anyCell(d, p)
		}
		at = next
	}
	return string(word)
}
