package generate

import (
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/puzzle"
)

// rules are what the styles must know about one puzzle.
type rules struct {
	// param picks the header's third number.
	param func(measures) int
	// canMove reports whether the piece has any move on the board.
	canMove func(puzzle.Puzzle) bool
	// guess returns a cell that is often one move away. It may be off the board.
	guess func(d boundary.Dice, p puzzle.Puzzle, from cell) cell
}

var rulesOf = map[puzzle.Kind]rules{
	puzzle.Unicorn: {
		param:   func(m measures) int { return m.letters },
		canMove: func(p puzzle.Puzzle) bool { return p.Problem().Move.Reaches(p.Board.Rows()-1, p.Board.Cols()-1) },
		guess:   func(d boundary.Dice, p puzzle.Puzzle, _ cell) cell { return anyCell(d, p) },
	},
	puzzle.LetterBoard: {
		param:   func(m measures) int { return m.reach },
		canMove: func(p puzzle.Puzzle) bool { return p.Board.Rows()*p.Board.Cols() > 1 },
		guess:   guessInLine,
	},
}

// takingTurns are the puzzles of a spec that names none. One more would change every seed's files.
var takingTurns = []puzzle.Kind{puzzle.Unicorn, puzzle.LetterBoard}

func guessInLine(d boundary.Dice, p puzzle.Puzzle, from cell) cell {
	if d.Below(2) == 0 {
		reach := min(p.Param, p.Board.Rows()-1)
		return cell{from.row + d.Between(-reach, reach), from.col}
	}
	reach := min(p.Param, p.Board.Cols()-1)
	return cell{from.row, from.col + d.Between(-reach, reach)}
}
