package dp

// A Move is the way a piece goes from one cell to the next. Pieces pass over other cells,
// and every move can be made backwards. Two spellings of one move are equal under ==.
// The zero value is no move.
type Move struct {
	piece       piece
	reach       int // of a rider, in cells
	short, long int // the sides of a leap
}

type piece uint8

const (
	unicorn piece = iota + 1
	rook
	bishop
	queen
	leaper
)

// Unlimited is the reach of a rook, bishop or queen that may cross the whole board.
const Unlimited = int(^uint(0) >> 1)

// Unicorn moves more than 2 cells one way, then more than 1 at a right angle.
func Unicorn() Move { return Move{piece: unicorn} }

// Rook moves 1 to reach cells up, down, left or right. A reach below 1 gives no move.
func Rook(reach int) Move { return rider(rook, reach) }

// Bishop moves 1 to reach cells along a diagonal. A reach below 1 gives no move.
func Bishop(reach int) Move { return rider(bishop, reach) }

// Queen moves as a rook or a bishop. Queen(1) is the king.
func Queen(reach int) Move { return rider(queen, reach) }

// Leaper moves a cells one way and b at a right angle. Leaper(1, 2) is the knight.
// A negative side, or two sides of 0, give no move.
func Leaper(a, b int) Move {
	short, long := min(a, b), max(a, b)
	switch {
	case short < 0 || long == 0:
		return Move{}
	case long == 1 && short == 0:
		return Rook(1)
	case long == 1:
		return Bishop(1)
	}
	return Move{piece: leaper, short: short, long: long}
}

func rider(p piece, reach int) Move {
	if reach < 1 {
		return Move{}
	}
	return Move{piece: p, reach: reach}
}

// Reaches reports whether one move can go down rows and across columns. Either may be negative.
func (m Move) Reaches(down, across int) bool {
	short, long := min(abs(down), abs(across)), max(abs(down), abs(across))
	switch m.piece {
	case unicorn:
		return long > 2 && short > 1
	case leaper:
		return short == m.short && long == m.long
	default:
		return 1 <= long && long <= m.reach && (m.ridesLines() && short == 0 || m.ridesDiagonals() && short == long)
	}
}

func (m Move) ridesLines() bool     { return m.piece == rook || m.piece == queen }
func (m Move) ridesDiagonals() bool { return m.piece == bishop || m.piece == queen }

func abs(x int) int { return max(x, -x) }
