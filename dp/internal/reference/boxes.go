package reference

// A box is the cells from (top, left) to (bottom, right), placed relative to the piece.
type box struct {
	top, left, bottom, right int
	sign                     int64
}

// boxes returns signed boxes that add up to the cells in the piece's reach.
func (p Piece) boxes(rows, cols int) []box {
	far := rows + cols
	var all []box
	centred := func(sign int64, down, across int) {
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

// A table is a summed-area table. Entry (r, c) is the sum of the values above row r and left of
// column c, so it has one more row and one more column than the board.
type table struct {
	rows, cols int
	sums       []int64
}

func (t table) row(r int) []int64 { return t.sums[r*(t.cols+1):][:t.cols+1] }

// addRow takes in the values of the board's row r, after those of the rows above it.
func (t table) addRow(r int, values []uint32) {
	above, below := t.row(r)[1:], t.row(r + 1)[1:]
	var soFar int64
	for c, value := range values {
		soFar += int64(value)
		below[c] = above[c] + soFar
	}
}

// addBox adds to sums[i] the box around cell (r, columns[i]), as far as it is on the board.
func (t table) addBox(sums []int64, b box, r int, columns []int) {
	above, below := t.row(clamp(r+b.top, t.rows)), t.row(clamp(r+b.bottom+1, t.rows))
	for i, c := range columns {
		left, right := clamp(c+b.left, t.cols), clamp(c+b.right+1, t.cols)
		sums[i] += b.sign * (below[right] - below[left] - above[right] + above[left])
	}
}

func clamp(x, most int) int { return min(max(x, 0), most) }
