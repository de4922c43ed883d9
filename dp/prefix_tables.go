package dp

// A table holds prefix sums of a plane, rows×cols without margins:
//
//	box      the cells above and to the left, so any box is four lookups
//	falling  the cells up the ╲ diagonal, so a segment of one is two lookups
//	rising   the same up the ╱ diagonal
//
// Each stripe sums its own rows, and then adds what the stripes above it hand down.
type table struct {
	shape shape
	sums  []uint64 // nil if the move has no such region
	// exits holds each diagonal's sum where it leaves by a side, in the order of the columns
	// that a row's lookups past that side would have.
	exits []uint64
}

// slope is how far a line of the table goes across for each row that it goes down.
func (s shape) slope() int { return [...]int{box: 0, falling: 1, rising: -1}[s] }

func (t *table) row(g *grid, r int) []uint64 { return t.sums[r*g.cols:][:g.cols] }

// sumStripe fills in a stripe's rows as if there were none above.
func (t *table) sumStripe(e *generalEngine, stripe int) {
	top, bottom := e.team.Bounds(stripe)
	for r := top; r < bottom && !e.team.Cancelled(); r++ {
		row, counts, run := t.row(&e.grid, r), e.from.counts[e.at(r, 0):], uint64(0)
		for from, to := range e.team.Pieces(0, e.cols, e.tuning.pieceCells) {
			switch piece := row[from:to]; {
			case t.shape != box:
				copy(piece, counts[from:])
			case r > top:
				run = sumAcross(piece, counts[from:], t.row(&e.grid, r-1)[from:], run)
			default:
				clear(piece)
				run = sumAcross(piece, counts[from:], piece, run)
			}
		}
		if t.shape != box && r > top {
			t.addRow(e, r, r-1)
		}
	}
}

// sumAcross sets row to above plus the running sum of counts, which starts at run and is returned.
func sumAcross(row, counts, above []uint64, run uint64) uint64 {
	above = above[:len(row)]
	for c, count := range counts[:len(row)] {
		run += count
		row[c] = above[c] + run
	}
	return run
}

// addRow adds an earlier row to row r, along the table's lines.
func (t *table) addRow(e *generalEngine, r, earlier int) {
	shift := (r - earlier) * t.shape.slope()
	if n := e.cols - abs(shift); n > 0 {
		e.kernels.Add(t.row(&e.grid, r)[max(shift, 0):][:n], t.row(&e.grid, earlier)[max(-shift, 0):][:n])
	}
}

// handDown completes the last row of each stripe, from the top.
func (t *table) handDown(e *generalEngine) {
	for stripe := 1; stripe < e.team.Stripes; stripe++ {
		top, bottom := e.team.Bounds(stripe)
		t.addRow(e, bottom-1, top-1)
	}
}

// completeStripe adds the row above a stripe to those that handDown left.
func (t *table) completeStripe(e *generalEngine, stripe int) {
	top, bottom := e.team.Bounds(stripe)
	if top == 0 {
		return
	}
	for r := top; r < bottom-1 && !e.team.Cancelled(); r++ {
		t.addRow(e, r, top-1)
	}
}

func (t *table) collectExits(g *grid) {
	for r := range t.exits {
		if t.shape == falling {
			t.exits[g.rows-1-r] = t.sums[r*g.cols+g.cols-1]
		} else {
			t.exits[r] = t.sums[r*g.cols]
		}
	}
}
