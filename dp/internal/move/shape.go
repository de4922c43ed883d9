package move

// A move has two descriptions besides its rule: the regions that add up to its reach, and its
// single jumps. The general engine's prefix step uses the first, and its other steps the second.

// A Region is a set of cells, placed relative to the piece: the box from (Top, Left) to
// (Bottom, Right), or a diagonal through the piece from row Top to row Bottom.
type Region struct {
	Shape                    Shape
	Top, Left, Bottom, Right int
	Negative                 bool
}

// A Shape is a kind of region.
type Shape uint8

// The shapes.
const (
	Box     Shape = iota
	Falling       // ╲
	Rising        // ╱
)

// Slope is how far a shape's lines go across for each row that they go down.
func (s Shape) Slope() int { return [...]int{Box: 0, Falling: 1, Rising: -1}[s] }

func centredBox(down, across int) Region {
	return Region{Top: -down, Left: -across, Bottom: down, Right: across}
}

func oneCell(down, across int) Region {
	return Region{Top: down, Left: across, Bottom: down, Right: across}
}

func minus(r Region) Region {
	r.Negative = true
	return r
}

// Regions returns signed regions that cover each cell in reach once, and the others not at all.
func (m Move) Regions(rows, cols int) []Region {
	var all []Region
	switch m.Piece {
	case Unicorn:
		return []Region{
			centredBox(rows, cols), minus(centredBox(1, cols)), minus(centredBox(rows, 1)), centredBox(1, 1),
			minus(oneCell(-2, -2)), minus(oneCell(-2, 2)), minus(oneCell(2, -2)), minus(oneCell(2, 2)),
		}
	case Leaper:
		for _, jump := range m.AppendJumps(nil, rows, cols) {
			all = append(all, oneCell(jump.Down, jump.Across))
		}
		return all
	}
	down, across, self := min(m.Reach, rows), min(m.Reach, cols), oneCell(0, 0)
	if m.RidesLines() {
		all = append(all, centredBox(0, across), minus(self), centredBox(down, 0), minus(self))
	}
	if m.RidesDiagonals() {
		all = append(all,
			Region{Shape: Falling, Top: -down, Bottom: down}, minus(self),
			Region{Shape: Rising, Top: -down, Bottom: down}, minus(self))
	}
	return all
}

// A Jump is one way to move.
type Jump struct{ Down, Across int }

// AppendJumps appends every jump that fits on the board. There are at most [Move.MostJumps].
func (m Move) AppendJumps(all []Jump, rows, cols int) []Jump {
	mirrored := func(down, across int) {
		if down >= rows || across >= cols {
			return
		}
		all = append(all, Jump{down, across}, Jump{-down, -across})
		if down > 0 && across > 0 {
			all = append(all, Jump{down, -across}, Jump{-down, across})
		}
	}
	switch m.Piece {
	case Unicorn:
		for down := 2; down < rows; down++ {
			for across := 2; across < cols; across++ {
				if m.Reaches(down, across) {
					mirrored(down, across)
				}
			}
		}
	case Leaper:
		mirrored(m.Short, m.Long)
		if m.Short != m.Long {
			mirrored(m.Long, m.Short)
		}
	}
	for d := 1; m.RidesLines() && d <= min(m.Reach, max(rows, cols)); d++ {
		mirrored(0, d)
		mirrored(d, 0)
	}
	for d := 1; m.RidesDiagonals() && d <= min(m.Reach, rows, cols); d++ {
		mirrored(d, d)
	}
	return all
}

// MostJumps bounds the number of jumps that fit on the board.
func (m Move) MostJumps(rows, cols int) int {
	switch m.Piece {
	case Unicorn:
		return 4 * max(rows-2, 0) * max(cols-2, 0)
	case Leaper:
		return 8
	}
	down, across, most := min(m.Reach, rows-1), min(m.Reach, cols-1), 0
	if m.RidesLines() {
		most += 2 * (down + across)
	}
	if m.RidesDiagonals() {
		most += 4 * min(down, across)
	}
	return most
}

// MostMoves bounds the number of cells in reach of any one cell.
func (m Move) MostMoves(rows, cols int) int { return min(m.MostJumps(rows, cols), rows*cols) }
