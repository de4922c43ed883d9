package explain

import (
	"cmp"
	"iter"
	"slices"
)

// A cellSet is a set of cells that lists those in a piece's reach, and spends next to no time
// on the others. It keeps a bit for each cell, laid out along each direction that the piece's
// regions need, so that a row, a column or a diagonal is one range of bits.
type cellSet struct {
	rows, cols int
	regions    []region
	bits       [directions]bitset // nil for a direction that no region takes
}

// A direction is a way to cut the board into lines. Diagonals wrap around the board's sides,
// so that there are as many of them as columns.
type direction int

const (
	downLeft direction = iota
	down
	downRight
	across
	directions
)

func (d direction) slope() int { return int(d - down) }

// direction returns the one that cuts the region into the fewest lines.
func (g region) direction() direction {
	if g.width() >= g.height() {
		return across
	}
	return down + direction(g.Slope)
}

func newCellSet(rows, cols int, regions []region) *cellSet {
	s := &cellSet{rows: rows, cols: cols, regions: regions}
	for _, g := range regions {
		if s.bits[g.direction()] == nil {
			s.bits[g.direction()] = newBitset(rows * cols)
		}
	}
	return s
}

func (s *cellSet) add(row, col int) {
	for d := range directions {
		if s.bits[d] != nil {
			line, place := s.locate(d, row, col)
			s.bits[d].add(line*s.lineLength(d) + place)
		}
	}
}

func (s *cellSet) lineLength(d direction) int {
	if d == across {
		return s.cols
	}
	return s.rows
}

// locate returns the line that holds a cell, and the cell's place along that line.
func (s *cellSet) locate(d direction, row, col int) (line, place int) {
	if d == across {
		return row, col
	}
	return wrap(col-d.slope()*row, s.cols), row
}

// cellAt is the reverse of locate.
func (s *cellSet) cellAt(d direction, line, place int) (row, col int) {
	if d == across {
		return line, place
	}
	return place, wrap(line+d.slope()*place, s.cols)
}

func wrap(n, size int) int { return (n%size + size) % size }

// A cursor goes through the members that lie on some lines, from one place to another on each.
type cursor struct {
	direction             direction
	lastLine              int
	firstPlace, lastPlace int

	line, place int // of the member that it is at
	row, col    int // of the same
}

// seek moves a cursor to its first member at or after a line and a place, if there is one.
func (s *cellSet) seek(c *cursor, line, place int) bool {
	length := s.lineLength(c.direction)
	for {
		bit, found := s.bits[c.direction].next(line*length + place)
		line, place = bit/length, bit%length
		switch {
		case !found || line > c.lastLine:
			return false
		case place < c.firstPlace:
			place = c.firstPlace
		case place > c.lastPlace:
			line, place = line+1, c.firstPlace
		default:
			c.line, c.place = line, place
			c.row, c.col = s.cellAt(c.direction, line, place)
			return true
		}
	}
}

// cursorsFrom returns cursors over the members in reach of a cell. Each goes in reading order.
func (s *cellSet) cursorsFrom(row, col int) (cursors []cursor) {
	for _, g := range s.regions {
		on, visible := g.from(row, col, s.rows, s.cols)
		if !visible {
			continue
		}
		if g.direction() == across {
			c := cursor{direction: across, lastLine: on.Bottom, firstPlace: on.Left, lastPlace: on.Right}
			if s.seek(&c, on.Top, on.Left) {
				cursors = append(cursors, c)
			}
			continue
		}
		// Only one column at a time is in reading order, so each gets a cursor of its own.
		line, _ := s.locate(g.direction(), on.Top, on.Left)
		all := cursor{direction: g.direction(), lastLine: line + on.width() - 1, firstPlace: on.Top, lastPlace: on.Bottom}
		for ; s.seek(&all, line, on.Top); line = all.line + 1 {
			one := all
			one.lastLine = all.line
			cursors = append(cursors, one)
		}
	}
	return cursors
}

// inReachOf yields the row and column of each member that the piece reaches from a cell, in reading order.
func (s *cellSet) inReachOf(row, col int) iter.Seq2[int, int] {
	lastFirst := func(a, b cursor) int { return cmp.Or(b.row-a.row, b.col-a.col) }
	return func(yield func(row, col int) bool) {
		cursors := s.cursorsFrom(row, col)
		slices.SortFunc(cursors, lastFirst)
		for len(cursors) > 0 {
			c := cursors[len(cursors)-1]
			cursors = cursors[:len(cursors)-1]
			if !yield(c.row, c.col) {
				return
			}
			if s.seek(&c, c.line, c.place+1) {
				at, _ := slices.BinarySearchFunc(cursors, c, lastFirst)
				cursors = slices.Insert(cursors, at, c)
			}
		}
	}
}
