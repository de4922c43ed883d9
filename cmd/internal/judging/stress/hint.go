package stress

// A hint is a fact about the solver's number or about the shrunk puzzle, and never a guess at the bug.

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// hint is empty if there is no such fact.
func (t *tester) hint(ctx context.Context, f *failure) string {
	hint := cmp.Or(explainByArithmetic(ctx, f.trial), t.explainByMove(ctx, f.trial))
	left := extremes(f.puzzle)
	if hint == "" && f.isTrimmed && len(left) > 0 {
		return "shrinking could not remove: " + strings.Join(left, ", ")
	}
	return hint
}

// explainByArithmetic says how a solver's wrong number follows from the right one, if it does in a known way.
func explainByArithmetic(ctx context.Context, t trial) string {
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
	return ""
}

// explainByMove looks for one more move, in all its directions, that gives the solver's number. Tiny counts
// often agree by chance, so the move must also give its number on a board with many thousands of walks.
func (t *tester) explainByMove(ctx context.Context, failed trial) string {
	const rows, cols, word = 12, 13, "AAAA"
	if failed.verdict.Number == "" || isLarge(failed.puzzle) {
		return ""
	}
	second := trial{puzzle: failed.puzzle}
	second.puzzle.Board, _ = dp.NewBoard(bytes.Repeat([]byte("A"), rows*cols), rows, cols, cols)
	second.puzzle.Word = word
	if second.solve(ctx, new(dp.Solver)) != nil || second.runSolver(ctx, t.solverFor(second.puzzle)) != nil {
		return ""
	}
	for long := range cols {
		for short := range long + 1 {
			if failed.isCountWith(short, long) && second.isCountWith(short, long) {
				move := fmt.Sprintf("the move (%d, %d)", short, long)
				if long == 0 {
					move = "the piece to stay in place"
				}
				return "also allowing " + move + " gives exactly this number"
			}
		}
	}
	return ""
}

// isCountWith reports whether one more move gives the solver's wrong number. It counts pair by
// pair, since dp has no piece with two kinds of move.
func (t *trial) isCountWith(short, long int) bool {
	problem, cols := t.puzzle.Problem(), t.puzzle.Board.Cols()
	modulus := cmp.Or(problem.Modulus, math.MaxInt64)
	isMove := func(down, across int) bool {
		down, across = max(down, -down), max(across, -across)
		return problem.Move.Reaches(down, across) || min(down, across) == short && max(down, across) == long
	}
	var ways []uint64 // that end in each cell
	var total uint64
	for i, letter := range []byte(problem.Word) {
		next := make([]uint64, problem.Board.Rows()*cols)
		total = 0
		for to := range next {
			if problem.Board.Row(to / cols)[to%cols] != letter {
				continue
			}
			if i == 0 {
				next[to] = 1
			}
			for from, count := range ways {
				if isMove(to/cols-from/cols, to%cols-from%cols) {
					next[to] = (next[to] + count) % modulus
				}
			}
			total = (total + next[to]) % modulus
		}
		ways = next
	}
	return strconv.FormatUint(total, 10) == t.verdict.Number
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
	common := commonest(p)
	for i, corner := range []string{"top-left", "top-right", "bottom-left", "bottom-right"} {
		letter := p.Board.Row(i / 2 * (rows - 1))[i%2*(cols-1)]
		if isLarge(p) && min(rows, cols) > 1 && letter != common && strings.IndexByte(p.Word, letter) >= 0 {
			names = append(names, "the "+corner+" corner")
		}
	}
	return names
}

// commonest returns the letter that most cells hold.
func commonest(p puzzle.Puzzle) byte {
	var counts [256]int
	for r := range p.Board.Rows() {
		for _, letter := range p.Board.Row(r) {
			counts[letter]++
		}
	}
	return byte(slices.Index(counts[:], slices.Max(counts[:])))
}
