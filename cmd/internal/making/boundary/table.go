package boundary

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/batch/batch/pipeline/puzzle"
)

func groupsOf(kind puzzle.Kind) []group { return table()[kind] }

// table has at most 50 groups for a puzzle, so that the 100 files which gen makes of two puzzles
// reach every boundary. The cheap ones come first.
var table = sync.OnceValue(func() map[puzzle.Kind][]group {
	return map[puzzle.Kind][]group{puzzle.Unicorn: unicornGroups(), puzzle.LetterBoard: letterBoardGroups()}
})

func one(name, about string, r recipe, conditions ...condition) group {
	return group{r, []Boundary{{name, about, all(conditions...)}}}
}

func unicornGroups() []group {
	limits := puzzle.Unicorn.Limits()
	mostL := all(hasParam(limits.Param), spells("Z"))
	pastL := func(s *survey, i int) bool { return int(s.Word[i]-'A') >= s.Param }
	return slices.Concat(smallGroups(puzzle.Unicorn, "L"), []group{
		one("most-l", "L is 26, and a walk visits a Z", dense("ABZ"), mostL),
		one("letter-past-l", "the word has a letter that is not among the first L", lacking('Z', 0.5), lacks(pastL)),
		one("one-row-no-move", "N is 1, so a word of several letters has no walk",
			flat(1), hasRows(1), not(hasCols(1)), cannotMove),
		one("one-column-no-move", "M is 1, so a word of several letters has no walk",
			transposed(flat(1)), hasCols(1), not(hasRows(1)), cannotMove),
		one("two-rows-no-move", "N is 2, which is one too few for a move", flat(2), hasRows(2), cannotMove),
		one("two-columns-no-move", "M is 2, which is one too few for a move",
			transposed(flat(2)), hasCols(2), cannotMove),
		one("shortest-jumps", "walks take the (2, 3) move in all eight directions", dense("AB"), takes(cell{2, 3})),
		one("miss-two-two", "the step (2, 2) would add walks", dense("AB"), missesStep(cell{2, 2})),
		one("miss-next-line", "steps to the next row or column, as (1, 2) and (1, 3), would add walks", dense("AB"),
			missesStep(cell{1, 1}), missesStep(cell{1, 2}), missesStep(cell{1, 3})),
		one("miss-same-line", "steps along a row or column would add walks", dense("AB"),
			missesStep(cell{0, 1}), missesStep(cell{0, 3})),
		one("far-past-modulus", "there are more than 2^64 walks", wideCounts, hasWideCount),
		one("just-under-modulus", "the count wraps, and leaves an answer just under the modulus",
			withRemainder(limits.Answer), hasWideCount, hasLargestAnswer),
		one("multiple-of-modulus", "there are walks, and yet the answer is 0", withRemainder(0), hasWalk, answersZero),
	}, sideGroups(puzzle.Unicorn), []group{
		{acrossBoard, cornerJumps(limits)},
	}, largestGroups("L", mostL), []group{
		one("slow-without-memo", "the largest puzzle, with walks nearly everywhere",
			uniform, isLargest, isCrowded, hasWalk),
		one("slow-with-zero-memo", "the largest puzzle, with dead ends nearly everywhere",
			uniformDeadEnd, isLargest, isCrowded, not(hasWalk)),
	})
}

func letterBoardGroups() []group {
	limits := puzzle.LetterBoard.Limits()
	mostK := all(hasParam(limits.Param), func(s *survey) bool {
		return slices.ContainsFunc(directions, func(d direction) bool { return s.joins(d.times(s.Param), anywhere) })
	})
	oneTooFar := func(s *survey) []cell { return []cell{{0, s.Param + 1}, {s.Param + 1, 0}} }
	aroundEdge := func(s *survey) []cell { return []cell{{0, s.cols - 1}, {s.rows - 1, 0}, {1, s.cols - 1}} }
	passesBoard := func(s *survey) bool { return s.Param >= max(s.rows, s.cols) }
	slowest := all(isLargest, hasParam(limits.Param))
	return slices.Concat(smallGroups(puzzle.LetterBoard, "K"), []group{
		one("most-k", "K is 5, and walks jump that far in all four directions",
			withParam(limits.Param, dense("AB")), mostK, takes(cell{0, limits.Param})),
		one("reach-past-board", "K reaches past every edge, and there is a walk", tiny, passesBoard, moves),
		one("ends-beside-start", "walks of the longest word end next to where walks start",
			outAndBack, hasLongestWord, endsBesideStart),
		one("miss-diagonal", "a diagonal step would add walks", dense("AB"), missesStep(cell{1, 1})),
		one("miss-too-far", "a jump of K + 1 would add walks", dense("AB"), misses(oneTooFar)),
		one("miss-around-edge", "leaving at one edge and entering at the other would add walks", dense("AB"),
			misses(aroundEdge)),
		one("large-count-in-one-cell", "more than 2^30 walks share their first cell and their last",
			betweenTwoCells, hasLargeAnswer, hasOneStartAndEnd),
		one("wide-dead-ends", "counts pass 2^64 and die, while other walks finish", island, isWideForward, hasWalk),
		one("wide-dead-ends-backward", "from the word's end, counts pass 2^64 and die, while other walks finish",
			reversed(island), isWideBackward, hasWalk),
	}, sideGroups(puzzle.LetterBoard), []group{
		{alongEdges, edgeJumps(limits)},
	}, largestGroups("K", mostK), []group{
		{uniformDeadEnd, []Boundary{
			{"slow-without-memo", "the largest puzzle, where a search gets nearly everywhere", all(slowest, isCrowded)},
			{"slow-with-zero-memo", "the largest puzzle, with dead ends nearly everywhere",
				all(slowest, isCrowded, not(hasWalk))},
		}},
		one("slow-backward", "the largest puzzle, with dead ends nearly everywhere from the word's end",
			reversed(uniformDeadEnd), slowest, isCrowdedBackward, not(hasWalk)),
	})
}

// smallGroups are those that every puzzle has on small boards. The smallest puzzle must be the first.
func smallGroups(kind puzzle.Kind, param string) []group {
	first := func(_ *survey, i int) bool { return i == 0 }
	middle := func(s *survey, i int) bool { return 0 < i && i < s.last }
	last := func(s *survey, i int) bool { return i == s.last }
	longest := kind.Limits().WordLength
	return []group{
		one("all-least", "N, M, "+param+" and the word's length are all 1, and so is the answer",
			smallest, hasRows(1), hasCols(1), hasParam(1), hasLetters(1), hasWalk),
		one("least-n", "N is 1 while M is not, and there is a walk", oneRow, hasRows(1), not(hasCols(1)), hasWalk),
		one("least-m", "M is 1 while N is not, and there is a walk",
			transposed(oneRow), hasCols(1), not(hasRows(1)), hasWalk),
		one("least-"+strings.ToLower(param), param+" is 1, and a walk has a move", leastParam, hasParam(1), moves),
		one("shortest-word", "the word is one letter, and several cells hold it",
			oneLetterWord, hasLetters(1), hasWalk, not(hasOneWalk)),
		one("longest-word", fmt.Sprint("the word has ", longest, " letters, and the answer needs its first and last"),
			longestWord, hasLongestWord, hasWalk, needsBothEnds),
		one("no-room", "the board has the word's letters, but no room for a move", tiny, cannotMove),
		one("answer-zero", "the board has every letter, but the walks die on the last",
			deadEnd, hasEveryLetter, diesOnLastLetter),
		one("answer-one", "exactly one walk spells a word of several letters", sparse(2, 8), moves, hasOneWalk),
		one("revisit", "every walk must visit some cell twice", sparse(longest/2, longest), mustRevisit),
		one("miss-staying", "staying in place would add walks", dense("AB"), missesStep(cell{})),
		one("letter-z", "a walk visits a Z", endsOfAlphabet, spells("Z")),
		one("every-letter", "a walk visits all 26 letters", wholeAlphabet, spells(Alphabet)),
		one("lacks-first-letter", "the board lacks only the word's first letter", lacking('B', 0), lacks(first)),
		one("lacks-middle-letter", "the board lacks only a letter inside the word", lacking('B', 0.5), lacks(middle)),
		one("lacks-last-letter", "the board lacks only the word's last letter", lacking('B', 1), lacks(last)),
		one("just-under-2^31", "the number of walks is just under 2^31", withWalks(math.MaxInt32), fills31Bits),
		one("wide-counts-die", "counts pass 2^64, and all die on the last letter",
			wideDeadEnd, isWideBeforeLast, diesOnLastLetter),
	}
}

// sideGroups have a side at its most, and a short word.
func sideGroups(kind puzzle.Kind) []group {
	side, thin := kind.Limits().Side, rulesOf[kind].thinSide
	about := func(long, other string) string { return fmt.Sprintf("%s is %d while %s", long, side, other) }
	fillsBoard := func(s *survey) bool { return 4*s.forward.states > 3*s.rows*s.cols }
	return []group{
		one("tall-and-thin", about("N", fmt.Sprintf("M is %d, and a walk moves through the last row", thin)),
			tall(fewestCols), hasMostRows, hasCols(thin), moves, usesLastRow),
		one("wide-and-flat", about("M", fmt.Sprintf("N is %d, and a walk moves through the last column", thin)),
			transposed(tall(fewestCols)), hasMostCols, hasRows(thin), moves, usesLastCol),
		one("most-n", about("N", "M is not, and a walk moves through the last row"),
			tall(someCols), hasMostRows, not(hasMostCols), moves, usesLastRow),
		one("most-m", about("M", "N is not, and a walk moves through the last column"),
			transposed(tall(someCols)), hasMostCols, not(hasMostRows), moves, usesLastCol),
		one("most-starts", "the word is one letter, which most cells of the largest board hold",
			mostStarts, hasLargestBoard, hasLetters(1), fillsBoard),
	}
}

var (
	isLargest = all(hasLargestBoard, hasLongestWord)
	// corners are in the order of [frame.mirrors].
	corners = []string{"top-left", "top-right", "bottom-left", "bottom-right"}
)

// largestGroups have the largest board and the longest word.
func largestGroups(param string, mostParam condition) []group {
	starts, ends := group{recipe: fromCorners}, group{recipe: reversed(fromCorners)}
	for i, corner := range corners {
		there := func(verb string, holds condition) Boundary {
			about := "a walk of the longest word " + verb + " in the " + corner + " corner of the largest board"
			return Boundary{verb + "-" + corner, about, all(isLargest, holds)}
		}
		starts.boundaries = append(starts.boundaries, there("starts", startsIn(i)))
		ends.boundaries = append(ends.boundaries, there("ends", endsIn(i)))
	}
	about := "N, M, " + param + " and the word's length are all at their most, and the answer needs each"
	needsEach := all(mostParam, usesLastRow, usesLastCol, needsBothEnds)
	return []group{ends, starts, one("all-most", about, largest, isLargest, needsEach)}
}

// cornerJumps cross the whole board, and so touch every edge.
func cornerJumps(limits puzzle.Limits) (jumps []Boundary) {
	places := frame{limits.Side, limits.Side}.mirrors(cell{})
	for i, corner := range corners {
		from, to := places[i], places[len(places)-1-i]
		jumps = append(jumps, Boundary{
			"jump-from-" + corner, "a walk jumps from the " + corner + " corner across the whole largest board",
			func(s *survey) bool { return s.joins(cell{to.row - from.row, to.col - from.col}, anywhere) },
		})
	}
	return jumps
}

// A direction is also the edge that lies that way.
type direction struct {
	name, edge string
	step       cell
}

var directions = []direction{
	{"up", "top", cell{-1, 0}}, {"down", "bottom", cell{1, 0}},
	{"left", "left", cell{0, -1}}, {"right", "right", cell{0, 1}},
}

func (d direction) times(n int) cell { return cell{n * d.step.row, n * d.step.col} }

func (d direction) isOnEdge(f frame, c cell) bool { return !f.holds(c.plus(d.step)) }

func edgeJumps(limits puzzle.Limits) (jumps []Boundary) {
	for _, d := range directions {
		for _, at := range directions {
			jumps = append(jumps, Boundary{
				"jump-" + d.name + "-at-" + at.edge,
				fmt.Sprintf("a walk jumps %d cells %s, and touches the %s edge", limits.Param, d.name, at.edge),
				all(hasParam(limits.Param), jumpsAt(d.times(limits.Param), at.isOnEdge)),
			})
		}
	}
	return jumps
}
