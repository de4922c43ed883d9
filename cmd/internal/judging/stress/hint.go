package stress

// A hint is a fact about the solver's number or about the shrunk puzzle, and never a guess at the bug.

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/batch/batch/pipeline/puzzle"
)

// explain says how a solver's wrong number follows from the right one. It is empty if none of the known ways gives it.
func explain(ctx context.Context, t trial) string {
	const modulus, wrap = 1_000_000_007, 1 << 32
	// A sum of remainders wraps a few times at most. Many more would explain any number by chance.
	const mostWraps = 100
	number, isNumber := new(big.Int).SetString(t.verdict.Number, 10)
	problem := t.puzzle.Problem()
	hasModulus := problem.Modulus != 0
	problem.Modulus = 0
	walks, err := problem.Count(ctx)
	if !isNumber || err != nil {
		return ""
	}
	missing := walks.Sub(walks, number)
	remainder := func(of int64) int64 { return new(big.Int).Mod(missing, big.NewInt(of)).Int64() }
	switch {
	case remainder(modulus) == 0 && hasModulus:
		return "the number is right modulo 1000000007, but an answer must be from 0 to 1000000006"
	case remainder(modulus) == 0:
		return "the number is right modulo 1000000007, but this puzzle has no modulus"
	}
	isWrapped := remainder(wrap) == 0
	for wraps := int64(-mostWraps); wraps <= mostWraps && hasModulus; wraps++ {
		isWrapped = isWrapped || (remainder(modulus)-wraps*wrap)%modulus == 0
	}
	if isWrapped {
		return "the number is what a count gives when it overflows, and wraps at 32 bits"
	}
	return explainByMove(t.puzzle, number)
}

// explainByMove looks for one more move, in all its directions, with which a small puzzle has that many walks.
func explainByMove(p puzzle.Puzzle, number *big.Int) string {
	var moves []string
	for long := 0; long < max(p.Board.Rows(), p.Board.Cols()) && !isLarge(p); long++ {
		for short := range min(long+1, p.Board.Rows(), p.Board.Cols()) {
			switch {
			case p.Problem().Move.Reaches(short, long) || countWith(p, short, long).Cmp(number) != 0:
			case long == 0:
				moves = append(moves, "the piece to stay in place")
			default:
				moves = append(moves, fmt.Sprintf("the move (%d, %d)", short, long))
			}
		}
	}
	if len(moves) == 0 {
		return ""
	}
	return "also allowing " + strings.Join(moves, " or ") + " gives exactly this number"
}

// countWith counts pair by pair, since dp has no piece with two kinds of move.
func countWith(p puzzle.Puzzle, short, long int) *big.Int {
	type cell struct{ row, col int }
	problem := p.Problem()
	isMove := func(down, across int) bool {
		down, across = max(down, -down), max(across, -across)
		return problem.Move.Reaches(down, across) || min(down, across) == short && max(down, across) == long
	}
	var ways map[cell]*big.Int
	total := new(big.Int)
	for i, letter := range []byte(p.Word) {
		next := map[cell]*big.Int{}
		total.SetInt64(0)
		for at := range p.Board.Rows() * p.Board.Cols() {
			to := cell{at / p.Board.Cols(), at % p.Board.Cols()}
			if p.Board.Row(to.row)[to.col] != letter {
				continue
			}
			next[to] = big.NewInt(int64(max(0, 1-i))) // a walk starts only at the first letter
			for from, count := range ways {
				if isMove(to.row-from.row, to.col-from.col) {
					next[to].Add(next[to], count)
				}
			}
			total.Add(total, next[to])
		}
		ways = next
	}
	if problem.Modulus != 0 {
		total.Mod(total, new(big.Int).SetUint64(problem.Modulus))
	}
	return total
}

// extremes names the statement's limits that a puzzle is at, and the corners of a large board that stand out.
func extremes(p puzzle.Puzzle) (names []string) {
	limits, rows, cols := p.Kind.Limits(), p.Board.Rows(), p.Board.Cols()
	add := func(holds bool, format string, value int) {
		if holds {
			names = append(names, fmt.Sprintf(format, value))
		}
	}
	add(rows == limits.Side, "the limit of %d rows", rows)
	add(cols == limits.Side, "the limit of %d columns", cols)
	add(len(p.Word) == limits.WordLength, "the limit of %d letters", len(p.Word))
	add(p.Param == limits.Param, "the limit of %d for K or L", p.Param)
	common, _ := commonest(p)
	for i, corner := range []string{"top-left", "top-right", "bottom-left", "bottom-right"} {
		letter := p.Board.Row(i / 2 * (rows - 1))[i%2*(cols-1)]
		if isLarge(p) && min(rows, cols) > 1 && letter != common && strings.IndexByte(p.Word, letter) >= 0 {
			names = append(names, "the "+corner+" corner")
		}
	}
	return names
}
