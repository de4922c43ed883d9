package general

// Near an edge, some of a cell's lookups fall off the board, and must read something else or
// nothing. So the board is cut into tiles, within each of which every lookup does one thing.
// Then no cell tests for an edge.

import (
	"slices"

	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/task"
)

// A lookup reads one of the arrays, at a fixed distance from the cell whose count is wanted.
type lookup struct {
	array        int
	down, across int
	sign         uint64 // 1 or, as it wraps, -1
}

// appendLookups turns a region into its lookups.
func appendLookups(all []lookup, r move.Region) []lookup {
	array, slope, sign := int(r.Shape), r.Shape.Slope(), uint64(1)
	if r.Negative {
		sign = -sign
	}
	switch {
	case r.Shape != move.Box:
		return append(all, lookup{array, r.Bottom, r.Bottom * slope, sign}, lookup{array, r.Top - 1, (r.Top - 1) * slope, -sign})
	case r.Top == r.Bottom && r.Left == r.Right:
		return append(all, lookup{sourceArray, r.Top, r.Left, sign})
	}
	return append(all,
		lookup{array, r.Bottom, r.Right, sign}, lookup{array, r.Top - 1, r.Right, -sign},
		lookup{array, r.Bottom, r.Left - 1, -sign}, lookup{array, r.Top - 1, r.Left - 1, sign})
}

// A band is the tiles that share some rows.
type band struct {
	rows  span
	tiles []tile
}

// A tile is some columns of a band. The count of each of its cells is the sum of its terms.
type tile struct {
	cols  span
	terms []term
}

// A term is what a lookup reads throughout a tile.
type term struct {
	array                   int
	first, rowStep, colStep int // colStep is 1, or 0 if a whole row reads the same entry
	sign                    uint64
}

func (t *term) index(r, c int) int { return t.first + r*t.rowStep + c*t.colStep }

func (t *tile) sum(from *arrays, r, c int) (sum uint64) {
	for i := range t.terms {
		term := &t.terms[i]
		sum += term.sign * from[term.array][term.index(r, c)]
	}
	return sum
}

// cutIntoTiles cuts the board wherever a lookup crosses an edge. It reuses the old bands.
func cutIntoTiles(g *grid, lookups []lookup, old []band) []band {
	rowCuts := cuts(g.rows, lookups, func(l lookup) int { return l.down })
	colCuts := cuts(g.cols, lookups, func(l lookup) int { return l.across })
	bands := task.Resized(old, len(rowCuts)-1)
	for i := range bands {
		b := &bands[i]
		b.rows, b.tiles = span{rowCuts[i], rowCuts[i+1]}, task.Resized(b.tiles, len(colCuts)-1)
		for j := range b.tiles {
			t := &b.tiles[j]
			t.cols, t.terms = span{colCuts[j], colCuts[j+1]}, t.terms[:0]
			for _, l := range lookups {
				if term, reads := l.termAt(g, b.rows.from, t.cols.from); reads {
					t.terms = append(t.terms, term)
				}
			}
		}
	}
	return bands
}

// cuts returns 0, size, and each place between them at which a lookup enters or leaves the board.
func cuts(size int, lookups []lookup, distance func(lookup) int) []int {
	all := append(make([]int, 0, 2+2*len(lookups)), 0, size)
	for _, l := range lookups {
		all = append(all, min(max(-distance(l), 0), size), min(max(size-distance(l), 0), size))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// termAt returns what the lookup reads in the tile that holds (r, c), if it reads anything there.
func (l lookup) termAt(g *grid, r, c int) (t term, reads bool) {
	row, col := r+l.down, c+l.across
	onBoard := 0 <= row && row < g.rows && 0 <= col && col < g.cols
	t = term{array: l.array, rowStep: g.cols, colStep: 1, sign: l.sign}
	var index int
	switch shape := move.Shape(l.array); {
	case l.array == sourceArray:
		index, t.rowStep, reads = g.at(row, col), g.stride, onBoard
	case onBoard:
		index, reads = row*g.cols+col, true
	case shape == move.Box: // past the last row or column, the sums grow no more
		if row >= g.rows {
			row, t.rowStep = g.rows-1, 0
		}
		if col >= g.cols {
			col, t.colStep = g.cols-1, 0
		}
		index, reads = row*g.cols+col, row >= 0 && col >= 0
	default: // a diagonal's sum is 0 before its start, and its total past its end
		index, t.rowStep, reads = totalIndex(g, shape, r, c), -shape.Slope(), l.down > 0
	}
	t.first = index - t.index(r, c)
	return t, reads
}
