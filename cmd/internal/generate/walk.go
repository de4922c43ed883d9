package generate

import "github.com/batch/batch/pipeline/puzzle"

type cell struct{ row, col int }

// canMove reports whether the piece has any move on the board.
func canMove(p puzzle.Puzzle) bool {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	if p.Kind == puzzle.Unicorn {
		return p.Problem().Move.Reaches(rows-1, cols-1)
	}
	return rows*cols > 1
}

// walk reads a word off a random walk. Where the piece has no move, it gives random cells' letters.
func walk(d dice, p puzzle.Puzzle, length int) string {
	rows, cols, move := p.Board.Rows(), p.Board.Cols(), p.Problem().Move
	anyCell := func() cell { return cell{d.below(rows), d.below(cols)} }
	guess := func(from cell) cell {
		if p.Kind == puzzle.Unicorn {
			return anyCell()
		}
		if reach := min(p.Param, rows-1); d.below(2) == 0 {
			return cell{from.row + d.within(Range{-reach, reach}), from.col}
		}
		reach := min(p.Param, cols-1)
		return cell{from.row, from.col + d.within(Range{-reach, reach})}
	}
	isMove := func(from, to cell) bool {
		return 0 <= to.row && to.row < rows && 0 <= to.col && to.col < cols && move.Reaches(to.row-from.row, to.col-from.col)
	}

	word, at, stuck := make([]byte, length), anyCell(), !canMove(p)
	for i := range word {
		next := guess(at)
		for !stuck && !isMove(at, next) {
			// A start may have no move. Any later cell has one: the way back.
			if i == 0 {
				at = anyCell()
			}
			next = guess(at)
		}
		if word[i] = p.Board.Row(at.row)[at.col]; stuck {
			next = anyCell()
		}
		at = next
	}
	return string(word)
}
