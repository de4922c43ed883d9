package explain

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/batch/batch/dp"
)

// Listing paths needs a bit for each cell and letter, in up to four directions, and the paths themselves.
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
	path := make([]cell, letters)
	var place func(letter int, choices iter.Seq2[int, int]) (more bool)
	place = func(letter int, choices iter.Seq2[int, int]) bool {
		for row, col := range choices {
			path[letter] = cell{row + 1, col + 1}
			var more bool
			if letter == letters-1 {
				more = e.addPath(path, limit)
			} else {
				more = place(letter+1, canFinish[letter+1].inReachOf(row, col))
			}
			if !more || ctx.Err() != nil {
				return false
			}
		}
		return true
	}
	place(0, canFinish[0].inReachOf(0, 0))
	return ctx.Err()
}

// finishingCells returns, for each letter, the cells from which the word can be finished.
// A walk may start anywhere, so the first set is given the whole board as the reach of its corner.
func finishingCells(ctx context.Context, solver *dp.Solver, p dp.Problem) ([]*cellSet, error) {
	rows, cols := p.Board.Rows(), p.Board.Cols()
	regions, err := regionsOf(ctx, p.Move, rows, cols)
	if err != nil {
		return nil, err
	}
	sets := make([]*cellSet, len(p.Word))
	reverse := backwards(p)
	reverse.Modulus = 1 // only whether a cell is reached matters
	err = solver.Trace(ctx, reverse, func(plane *dp.Plane) error {
		letter, reach := len(p.Word)-1-plane.Index(), regions
		if letter == 0 {
			reach = []region{{Bottom: rows - 1, Right: cols - 1}}
		}
		sets[letter] = newCellSet(rows, cols, reach)
		for r, c := range cellsOf(p.Board, p.Word[letter]) {
			if plane.Reached(r, c) {
				sets[letter].add(r, c)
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
