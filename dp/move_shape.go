package dp

// The general engine knows a move only by what is here: the regions that add up to its
// reach, and, where they are few, the single jumps.

// A region is a set of cells, placed relative to the piece: the box from (top, left) to
// (bottom, right), or a diagonal through the piece from row top to row bottom.
type region struct {
	shape                    shape
	top, left, bottom, right int
	negative                 bool
}

type shape uint8

const (
	box     shape = iota
	falling       // ╲
	rising        // ╱
)

func centredBox(down, across int) region {
	return region{top: -down, left: -across, bottom: down, right: across}
}

func oneCell(down, across int) region {
	return region{top: down, left: across, bottom: down, right: across}
}

func minus(r region) region {
	r.negative = true
	return r
}

// regions appends signed regions that cover each cell in reach once, and the others not at all.
func (m Move) regions(all []region, rows, cols int) []region {
	switch m.piece {
	case unicorn:
		return append(all,
			centredBox(rows, cols), minus(centredBox(1, cols)), minus(centredBox(rows, 1)), centredBox(1, 1),
			minus(oneCell(-2, -2)), minus(oneCell(-2, 2)), minus(oneCell(2, -2)), minus(oneCell(2, 2)))
	case leaper:
		for _, j := range m.jumps(nil, rows, cols) {
			all = append(all, oneCell(j.down, j.across))
		}
		return all
	}
	down, across, self := min(m.reach, rows), min(m.reach, cols), oneCell(0, 0)
	if m.ridesLines() {
		all = append(all, centredBox(0, across), minus(self), centredBox(down, 0), minus(self))
	}
	if m.ridesDiagonals() {
		all = append(all,
			region{shape: falling, top: -down, bottom: down}, minus(self),
			region{shape: rising, top: -down, bottom: down}, minus(self))
	}
	return all
}

type jump struct{ down, across int }

// jumps appends every move that fits on the board. A unicorn has too many to list.
func (m Move) jumps(all []jump, rows, cols int) []jump {
	mirrored := func(down, across int) {
		if down >= rows || across >= cols {
			return
		}
		all = append(all, jump{down, across}, jump{-down, -across})
		if down > 0 && across > 0 {
			all = append(all, jump{down, -across}, jump{-down, across})
		}
	}
	if m.piece == leaper {
		mirrored(m.short, m.long)
		if m.short != m.long {
			mirrored(m.long, m.short)
		}
	}
	for d := 1; m.ridesLines() && d <= min(m.reach, max(rows, cols)); d++ {
		mirrored(0, d)
		mirrored(d, 0)
	}
	for d := 1; m.ridesDiagonals() && d <= min(m.reach, rows, cols); d++ {
		mirrored(d, d)
	}
	return all
}

// mostMoves bounds the number of cells in reach of any one cell, and of a rider's or
// leaper's jumps.
func (m Move) mostMoves(rows, cols int) int {
	switch m.piece {
	case unicorn:
		return rows * cols
	case leaper:
		return 8
	}
	down, across, most := min(m.reach, rows-1), min(m.reach, cols-1), 0
	if m.ridesLines() {
		most += 2 * (down + across)
	}
	if m.ridesDiagonals() {
		most += 4 * min(down, across)
	}
	return most
}
