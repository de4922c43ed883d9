// Package move describes how the pieces move: their rules, their spellings, and the shapes
// that the general engine adds up.
package move

// A Move is the way a piece goes from one cell to the next. Each move has one value, so == compares
// moves. The zero value is no move.
type Move struct {
	Piece       Piece
	Reach       int // of a rook, bishop or queen, in cells
	Short, Long int // the sides of a leap
}

// A Piece is a family of moves.
type Piece uint8

// The pieces. A king is a queen with a reach of 1, and a knight is a leaper.
const (
	Unicorn Piece = iota + 1
	Rook
	Bishop
	Queen
	Leaper
)

// Unlimited is the reach of a rook, bishop or queen that may cross the whole board.
const Unlimited = int(^uint(0) >> 1)

// Ride returns the move of a rook, bishop or queen. A reach below 1 gives no move.
func Ride(piece Piece, reach int) Move {
	if reach < 1 {
		return Move{}
	}
	return Move{Piece: piece, Reach: reach}
}

// Leap returns the move of a leaper. A negative side, or two sides of 0, give no move.
func Leap(a, b int) Move {
	short, long := min(a, b), max(a, b)
	switch {
	case short < 0 || long == 0:
		return Move{}
	case long == 1 && short == 0:
		return Ride(Rook, 1)
	case long == 1:
		return Ride(Bishop, 1)
	}
	return Move{Piece: Leaper, Short: short, Long: long}
}

// Reaches reports whether one move can go down rows and across columns. Either may be negative.
func (m Move) Reaches(down, across int) bool {
	short, long := min(abs(down), abs(across)), max(abs(down), abs(across))
	switch m.Piece {
	case Unicorn:
		return long > 2 && short > 1
	case Leaper:
		return short == m.Short && long == m.Long
	default:
		return 1 <= long && long <= m.Reach && (m.RidesLines() && short == 0 || m.RidesDiagonals() && short == long)
	}
}

// RidesLines reports whether the piece goes along rows and columns.
func (m Move) RidesLines() bool { return m.Piece == Rook || m.Piece == Queen }

// RidesDiagonals reports whether the piece goes along diagonals.
func (m Move) RidesDiagonals() bool { return m.Piece == Bishop || m.Piece == Queen }

func abs(x int) int { return max(x, -x) }
