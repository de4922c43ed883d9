package explain

import (
	"context"
	"fmt"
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
	cells, letters := e.Rows*e.Cols, len(p.Word)
	if int64(cells)*int64(letters) > mostPathBits {
		e.Note = fmt.Sprintf("no paths are listed: that would need more than %d GiB", int64(mostPathBits)>>33)
		return nil
	}
	canFinish := make([][]uint64, letters)
	reverse := backwards(p)
	reverse.Modulus = 1 // only whether a cell is reached matters
	err := solver.Trace(ctx, reverse, func(plane *dp.Plane) error {
		set := make([]uint64, (cells+63)/64)
		for r, c := range cellsOf(p.Board, reverse.Word[plane.Index()]) {
			if at := r*e.Cols + c; plane.Reached(r, c) {
				set[at/64] |= 1 << (at % 64)
			}
		}
		canFinish[letters-1-plane.Index()] = set
		return nil
	})
	if err != nil {
		return err
	}

	var extend func(path []cell) (more bool)
	extend = func(path []cell) bool {
		if len(path) == letters {
			if e.Paths = append(e.Paths, slices.Clone(path)); len(e.Paths) < limit && len(e.Paths)*letters >= mostPathCells {
				e.Note = fmt.Sprintf("the list stops at the limit of %d cells", mostPathCells)
			}
			return len(e.Paths) < limit && e.Note == ""
		}
		for i, word := range canFinish[len(path)] {
			for ; word != 0; word &= word - 1 {
				at := 64*i + bits.TrailingZeros64(word)
				next := cell{at/e.Cols + 1, at%e.Cols + 1}
				isMove := len(path) == 0 || p.Move.Reaches(next[0]-path[len(path)-1][0], next[1]-path[len(path)-1][1])
				if isMove && (ctx.Err() != nil || !extend(append(path, next))) {
					return false
				}
			}
		}
		return true
	}
	extend(make([]cell, 0, letters))
	return ctx.Err()
}
