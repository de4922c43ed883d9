package reference

// A box is the cells from (top, left) to (bottom, right), placed relative to the piece.
type box struct {
	top, left, bottom, right int
	sign                     int
}

// boxes returns signed boxes that add up to the cells in the piece's reach.
func (p Piece) boxes(rows, cols int) []box {
	far := rows + cols
	var all []box
	centred := func(sign int, down, across int) {
		all = append(all, box{-down, -across, down, across, sign})
	}
	// turned adds the box from (x0, y0) to (x1, y1) in each quarter turn around the piece.
	turned := func(x0, y0, x1, y1 int) {
		for range 4 {
			all = append(all, box{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), 1})
			x0, y0, x1, y1 = -y0, x0, -y1, x1
		}
	}
	if p.Unicorn {
		// A unicorn reaches all but three rows, three columns and the 5×5 box around it.
		// The last two boxes give back what those take more than once.
		centred(+1, far, far)
		centred(-1, 1, far)
		centred(-1, far, 1)
		centred(-1, 2, 2)
		centred(+1, 1, 2)
		centred(+1, 2, 1)
	}
	if p.Straight > 0 {
		turned(1, 0, min(p.Straight, far), 0)
	}
	for d := 1; d <= min(p.Diagonal, rows, cols); d++ {
		turned(d, d, d, d)
	}
	if short, long := p.Leap[0], p.Leap[1]; 0 < long && long < far {
		turned(long, short, long, short)
		if 0 < short && short < long {
			turned(short, long, short, long)
		}
	}
	return all
}

// A table is a summed-area table. Entry [r][c] is the sum of the values above row r and left of
// column c, so it has one more row and one more column than the board.
type table struct {
	rows, width int
	sums        []int64
}

func newTable(rows, cols int) *table { return &table{rows, cols + 1, make([]int64, (rows+1)*(cols+1))} }

// row returns the sums above row r, which may be off the board.
func (t *table) row(r int) []int64 { return t.sums[min(max(r, 0), t.rows)*t.width:][:t.width] }

// addRow takes in the values of the board's row r, after those of the rows above it.
func (t *table) addRow(r int, values []uint32) {
	above, below := t.row(r)[1:][:len(values)], t.row(r + 1)[1:][:len(values)]
	var soFar int64
	for c, value := range values {
		soFar += int64(value)
		below[c] = above[c] + soFar
	}
}

// addBox adds to sums[i] the box around cells[i], as far as it is on the board. The cells are in row r.
func (t *table) addBox(sums []int64, b box, r int, cells []int32) {
	above, below := t.row(r+b.top), t.row(r+b.bottom+1)
	if b.sign < 0 {
		above, below = below, above
	}
	cols := t.width - 1
	wholeRows := below[cols] - above[cols]
	if wholeRows == 0 { // no value is negative, so all are 0
		return
	}
	above, sums = above[:len(below)], sums[:len(cells)]
	if b.left <= -cols && b.right >= cols {
		for i := range sums {
			sums[i] += wholeRows
		}
		return
	}
	leftOf := func(c int) int64 {
		if uint(c) < uint(len(below)) {
			return below[c] - above[c]
		}
		if c < 0 {
			return 0
		}
		return wholeRows
	}
	left, pastRight := b.left-r*cols, b.right+1-r*cols
	for i, at := range cells {
		sums[i] += leftOf(int(at)+pastRight) - leftOf(int(at)+left)
	}
}
