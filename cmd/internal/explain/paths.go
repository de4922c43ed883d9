package explain

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/batch/batch/dp"
)

// Listing paths needs a bit for each cell and letter, and the paths themselves.
const mostPathBits, mostPathCells = 8 << 30, 10_000_000

// backwards is the problem whose counts are the ways to finish the word, since every move can be reversed.
func backwards(p dp.Problem) dp.Problem {
	word := []byte(p.Word)
	slices.Reverse(word)
	p.Word = string(word)
	return p
}

// findPaths lists the first paths in reading order. It steps only on cells from which the
// word can be finished, so it never meets a dead end.
func (e *explanation) findPaths(ctx context.Context, solver *dp.Solver, p dp.Problem, limit int) error {
	letters := len(p.Word)
	if int64(e.Rows*e.Cols)*int64(letters) > mostPathBits {
		e.Note = fmt.Sprintf("no paths are listed: that would need more than %d GiB", int64(mostPathBits)>>33)
		return nil
	}
	canFinish, err := finishingCells(ctx, solver, p)
	if err != nil {
		return err
	}
	reach := 0 // the most rows that one move goes down, or up
	regions, err := regionsOf(ctx, p.Move, e.Rows, e.Cols)
	for _, g := range regions {
		reach = max(reach, g.Bottom)
	}

	path := make([]cell, letters)
	var place func(letter, fromRow, fromCol int) (more bool)
	place = func(letter, fromRow, fromCol int) bool {
		first, end := 0, e.Rows // a walk may start anywhere
		if letter > 0 {
			first, end = max(0, fromRow-reach), min(e.Rows, fromRow+reach+1)
		}
		for index := range canFinish[letter].between(first*e.Cols, end*e.Cols) {
			row, col := index/e.Cols, index%e.Cols
			if letter > 0 && !p.Move.Reaches(row-fromRow, col-fromCol) {
				continue
			}
			path[letter] = cell{row + 1, col + 1}
			var more bool
			if letter == letters-1 {
				more = e.addPath(path, limit)
			} else {
				more = place(letter+1, row, col)
			}
			if !more || ctx.Err() != nil {
				return false
			}
		}
		return true
	}
	place(0, 0, 0)
	return cmp.Or(err, ctx.Err())
}

// A cellSet has a bit for each cell of the board, in reading order.
type cellSet []uint64

// between yields the members from first to before end.
func (s cellSet) between(first, end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for word := first / 64; word*64 < end; word++ {
			for rest := s[word]; rest != 0; rest &= rest - 1 {
				if index := word*64 + bits.TrailingZeros64(rest); first <= index && index < end && !yield(index) {
					return
				}
			}
		}
	}
}

// finishingCells returns, for each letter, the cells from which the word can be finished.
func finishingCells(ctx context.Context, solver *dp.Solver, p dp.Problem) ([]cellSet, error) {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	sets := make([]cellSet, len(p.Word))
	reverse := backwards(p)
	reverse.Modulus = 1 // only whether a cell is reached matters
	err := solver.Trace(ctx, reverse, func(plane *dp.Plane) error {
		letter := len(p.Word) - 1 - plane.Index()
		sets[letter] = make(cellSet, (rows*cols+63)/64)
		for r, c := range cellsOf(p.Board, p.Word[letter]) {
			index := r*cols + c
			if plane.Reached(r, c) {
				sets[letter][index/64] |= 1 << (index % 64)
			}
		}
		return nil
	})
	return sets, err
}

// addPath reports whether more paths are wanted.
func (e *explanation) addPath(path []cell, limit int) bool {
	e.Paths = append(e.Paths, slices.Clone(path))
	if len(e.Paths) < limit && len(e.Paths)*len(path) >= mostPathCells {
		e.Note = fmt.Sprintf("the list stops at the limit of %d cells", mostPathCells)
		return false
	}
	return len(e.Paths) < limit
}
