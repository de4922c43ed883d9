package general

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/move"
)

// A table holds prefix sums of a plane, rows×cols without margins. By its shape, an entry sums:
//
//	Box      the cells above and to the left, so any box is four lookups
//	Falling  the cells up the ╲ diagonal, so a segment of one is two lookups
//	Rising   the same up the ╱ diagonal
//
// After the rows of a diagonal table comes the total of each diagonal, from left to right.
type table struct {
	shape move.Shape
	sums  []uint64
}

func newTable(g *grid, shape move.Shape) table {
	size := g.rows * g.cols
	if shape != move.Box {
		size += g.rows + g.cols - 1
	}
	return table{shape, arena.Take[uint64](&g.Memory, size)}
}

// totalIndex returns where a diagonal table has the total of the diagonal through (r, c).
func totalIndex(g *grid, shape move.Shape, r, c int) int {
	if shape == move.Falling {
		return g.rows*g.cols + c + (g.rows - 1 - r)
	}
	return g.rows*g.cols + c + r
}

func (t *table) row(g *grid, r int) []uint64 { return t.sums[r*g.cols:][:g.cols] }

// sum fills the table. Each stripe sums its own rows, and then adds what those above it hand down.
func (t *table) sum(g *grid, counts []uint64) error {
	if err := g.Stripes.Run(func(stripe int) { t.sumStripe(g, stripe, counts) }); err != nil {
		return err
	}
	if len(g.spans) > 1 {
		t.handDown(g)
		if err := g.Stripes.Run(func(stripe int) { t.completeStripe(g, stripe) }); err != nil {
			return err
		}
	}
	if t.shape != move.Box {
		t.collectTotals(g)
	}
	return nil
}

// sumStripe fills in a stripe's rows as if there were none above.
func (t *table) sumStripe(g *grid, stripe int, counts []uint64) {
	top, bottom := g.Stripes.Bounds(stripe)
	for r := top; r < bottom && !g.Stripes.Cancelled(); r++ {
		row, values, soFar := t.row(g, r), counts[g.at(r, 0):], uint64(0)
		for from, to := range g.Stripes.Chunks(0, g.cols, g.Tuning.ChunkCells) {
			switch chunk := row[from:to]; {
			case t.shape != move.Box:
				copy(chunk, values[from:])
			case r > top:
				soFar = g.Kernels.SumAcross(chunk, values[from:], t.row(g, r-1)[from:], soFar)
			default:
				clear(chunk)
				soFar = g.Kernels.SumAcross(chunk, values[from:], chunk, soFar)
			}
		}
		if t.shape != move.Box && r > top {
			t.addRow(g, r, r-1)
		}
	}
}

// addRow adds an earlier row to row r, along the table's lines.
func (t *table) addRow(g *grid, r, earlier int) {
	shift := (r - earlier) * t.shape.Slope()
	if n := g.cols - max(shift, -shift); n > 0 {
		g.Kernels.Add(t.row(g, r)[max(shift, 0):][:n], t.row(g, earlier)[max(-shift, 0):][:n])
	}
}

// handDown completes the last row of each stripe, from the top.
func (t *table) handDown(g *grid) {
	for stripe := 1; stripe < len(g.spans); stripe++ {
		top, bottom := g.Stripes.Bounds(stripe)
		t.addRow(g, bottom-1, top-1)
	}
}

// completeStripe adds the row above a stripe to the rows that handDown left.
func (t *table) completeStripe(g *grid, stripe int) {
	top, bottom := g.Stripes.Bounds(stripe)
	if top == 0 {
		return
	}
	for r := top; r < bottom-1 && !g.Stripes.Cancelled(); r++ {
		t.addRow(g, r, top-1)
	}
}

// collectTotals copies the last entry of each diagonal, which is in the last row or at one side.
func (t *table) collectTotals(g *grid) {
	copy(t.sums[totalIndex(g, t.shape, g.rows-1, 0):], t.row(g, g.rows-1))
	side := 0
	if t.shape == move.Falling {
		side = g.cols - 1
	}
	for r := range g.rows - 1 {
		t.sums[totalIndex(g, t.shape, r, side)] = t.sums[r*g.cols+side]
	}
}
