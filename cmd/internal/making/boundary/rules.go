package boundary

import "github.com/batch/batch/pipeline/puzzle"

// rules are what the recipes must know about a puzzle.
type rules struct {
	paramIsAlphabet bool
	// thinSide is the fewest rows on which the piece can move.
	thinSide int
	// reach is the most rows or columns that one move can cross.
	reach func(limits puzzle.Limits, param int) int
	// longestJumpBack leads out of the last cell of the largest board.
	longestJumpBack func(limits puzzle.Limits) cell
	wrapping        recipe
}

var rulesOf = map[puzzle.Kind]rules{
	puzzle.Unicorn: {
		paramIsAlphabet: true,
		thinSide:        3,
		reach:           func(limits puzzle.Limits, _ int) int { return limits.Side - 1 },
		longestJumpBack: func(limits puzzle.Limits) cell { return cell{1 - limits.Side, 1 - limits.Side} },
		wrapping:        wrapsModulus,
	},
	puzzle.LetterBoard: {
		thinSide:        1,
		reach:           func(_ puzzle.Limits, param int) int { return param },
		longestJumpBack: func(limits puzzle.Limits) cell { return cell{-limits.Param, 0} },
		wrapping:        nearlyWraps,
	},
}
