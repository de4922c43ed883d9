package boundary

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// A condition says whether a puzzle reaches a boundary.
type condition func(*survey) bool

func all(conditions ...condition) condition {
	return func(s *survey) bool { return !slices.ContainsFunc(conditions, func(c condition) bool { return !c(s) }) }
}

func not(c condition) condition { return func(s *survey) bool { return !c(s) } }

// Sizes.

func hasRows(n int) condition    { return func(s *survey) bool { return s.rows == n } }
func hasCols(n int) condition    { return func(s *survey) bool { return s.cols == n } }
func hasParam(n int) condition   { return func(s *survey) bool { return s.Param == n } }
func hasLetters(n int) condition { return func(s *survey) bool { return len(s.Word) == n } }

func hasMostRows(s *survey) bool     { return s.rows == s.limits.Side }
func hasMostCols(s *survey) bool     { return s.cols == s.limits.Side }
func hasLargestBoard(s *survey) bool { return hasMostRows(s) && hasMostCols(s) }
func hasLongestWord(s *survey) bool  { return len(s.Word) == s.limits.WordLength }

func usesLastRow(s *survey) bool { return s.visits(func(c cell) bool { return c.row == s.rows-1 }) }
func usesLastCol(s *survey) bool { return s.visits(func(c cell) bool { return c.col == s.cols-1 }) }

// needsBothEnds holds if the answer changes when the word loses its first letter, or its last.
func needsBothEnds(s *survey) bool {
	return s.last > 0 && s.forward.totals[s.last-1].Cmp(s.answer) != 0 && s.backward.totals[1].Cmp(s.answer) != 0
}

// Walks.

func hasWalk(s *survey) bool { return s.walks.Sign() > 0 }
func moves(s *survey) bool   { return s.last > 0 && hasWalk(s) }

// startsIn and endsIn take a corner by its place in [frame.mirrors].
func startsIn(corner int) condition {
	return func(s *survey) bool { return s.onWalk(0, s.mirrors(cell{})[corner]) }
}

func endsIn(corner int) condition {
	return func(s *survey) bool { return s.onWalk(s.last, s.mirrors(cell{})[corner]) }
}

// endsBesideStart holds if, in every direction, walks have their last two letters next to where
// walks start. In a memo that is too short for the word, those cells share an entry.
func endsBesideStart(s *survey) bool {
	isBesideStart := func(i int, step cell) bool {
		fits := func(c cell) bool { return s.onWalk(i, c) && s.holds(c.plus(step)) && s.onWalk(0, c.plus(step)) }
		return slices.ContainsFunc(s.cellsFor(i), fits)
	}
	lacksOne := func(d direction) bool { return !isBesideStart(s.last, d.step) || !isBesideStart(s.last-1, d.step) }
	return s.last > 1 && !slices.ContainsFunc(directions, lacksOne)
}

// cannotMove holds if the word needs a move, and the board has the letters but no room for one.
func cannotMove(s *survey) bool {
	hasRoom := s.move.Reaches(s.rows-1, s.cols-1) ||
		s.rows > 1 && s.move.Reaches(1, 0) || s.cols > 1 && s.move.Reaches(0, 1)
	return s.last > 0 && !hasRoom && hasEveryLetter(s)
}

// mustRevisit holds if the word has some letter more often than the walks have cells for it.
func mustRevisit(s *survey) bool {
	for letter, cells := range s.holding {
		spare := -strings.Count(s.Word, Alphabet[letter:letter+1])
		for i := 0; i < len(cells) && spare < 0; i++ {
			if s.isEverOnWalk(cells[i]) {
				spare++
			}
		}
		if spare < 0 {
			return hasWalk(s)
		}
	}
	return false
}

func (s *survey) isEverOnWalk(c cell) bool {
	for i := range len(s.Word) {
		if s.onWalk(i, c) {
			return true
		}
	}
	return false
}

// joinsEveryWay reports whether a step joins the word in each of its mirror images.
func (s *survey) joinsEveryWay(step cell) bool {
	for _, image := range []cell{step, {-step.row, step.col}, {step.row, -step.col}, {-step.row, -step.col}} {
		if !s.joins(image, anywhere) {
			return false
		}
	}
	return true
}

// takes holds if walks take a move in every direction.
func takes(step cell) condition {
	return func(s *survey) bool { return s.joinsEveryWay(step) && s.joinsEveryWay(cell{step.col, step.row}) }
}

// misses holds if the steps are no moves, and each would add walks in every direction.
func misses(steps func(*survey) []cell) condition {
	return func(s *survey) bool {
		addsNothing := func(step cell) bool { return s.move.Reaches(step.row, step.col) || !s.joinsEveryWay(step) }
		return !slices.ContainsFunc(steps(s), addsNothing)
	}
}

func missesStep(step cell) condition {
	return misses(func(*survey) []cell { return []cell{step, {step.col, step.row}} })
}

// jumpsAt holds if a walk takes a step that starts or lands on an edge.
func jumpsAt(step cell, isOnEdge func(frame, cell) bool) condition {
	return func(s *survey) bool {
		return s.joins(step, func(c cell) bool { return isOnEdge(s.frame, c) || isOnEdge(s.frame, c.plus(step)) })
	}
}

// Letters.

func spells(letters string) condition {
	return func(s *survey) bool {
		return hasWalk(s) && strings.Trim(letters, s.Word) == ""
	}
}

func hasEveryLetter(s *survey) bool {
	return !strings.ContainsFunc(s.Word, func(letter rune) bool { return len(s.holding[letter-'A']) == 0 })
}

// lacks holds if the board lacks a letter of the word that is wanted, while the letters before
// it can be spelled, and so can those after it.
func lacks(wanted func(s *survey, i int) bool) condition {
	return func(s *survey) bool {
		for i := 0; i <= s.last && s.last > 0; i++ {
			if wanted(s, i) && len(s.cellsFor(i)) == 0 &&
				(i == 0 || s.forward.isAlive[i-1]) && (i == s.last || s.backward.isAlive[i+1]) {
				return true
			}
		}
		return false
	}
}

// Counts.

var twoTo64 = new(big.Int).Lsh(big.NewInt(1), 64)

func isWide(count *big.Int) bool { return count.Cmp(twoTo64) > 0 }

// isJustUnder reports whether a count is at most the limit, and within a thousandth of it.
func isJustUnder(count *big.Int, limit int64) bool {
	return count.IsInt64() && limit-limit/1000 <= count.Int64() && count.Int64() <= limit
}

func hasOneWalk(s *survey) bool       { return s.walks.Cmp(big.NewInt(1)) == 0 }
func fills31Bits(s *survey) bool      { return isJustUnder(s.walks, math.MaxInt32) }
func hasLargestAnswer(s *survey) bool { return isJustUnder(s.answer, s.limits.Answer) }
func hasLargeAnswer(s *survey) bool   { return s.answer.Cmp(big.NewInt(s.limits.Answer/2)) > 0 }
func hasWideCount(s *survey) bool     { return isWide(s.walks) }
func answersZero(s *survey) bool      { return s.answer.Sign() == 0 }
func isWideForward(s *survey) bool    { return slices.ContainsFunc(s.forward.totals, isWide) }
func isWideBackward(s *survey) bool   { return slices.ContainsFunc(s.backward.totals, isWide) }
func diesOnLastLetter(s *survey) bool {
	return s.lastDeadEnds.Sign() > 0
}
func isWideBeforeLast(s *survey) bool { return isWide(s.lastDeadEnds) }

// hasOneStartAndEnd holds if a single cell's count is the whole answer, in either direction.
func hasOneStartAndEnd(s *survey) bool {
	cellsOnWalks := func(i int) (n int) {
		for _, c := range s.cellsFor(i) {
			if s.onWalk(i, c) {
				n++
			}
		}
		return n
	}
	return cellsOnWalks(0) == 1 && cellsOnWalks(s.last) == 1
}

// isCrowded holds if a search meets at least half of all pairs of cell and letter.
func isCrowded(s *survey) bool         { return 2*s.forward.states >= s.rows*s.cols*len(s.Word) }
func isCrowdedBackward(s *survey) bool { return 2*s.backward.states >= s.rows*s.cols*len(s.Word) }
