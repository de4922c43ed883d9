package dp

import "github.com/batch/batch/dp/internal/move"

// A Move is the way a piece goes from one cell to the next. Pieces pass over other cells,
// and every move can be made backwards. Two spellings of one move are equal under ==.
// The zero value is no move.
type Move struct{ move move.Move }

// Unlimited is the reach of a rook, bishop or queen that may cross the whole board.
const Unlimited = move.Unlimited

// Unicorn moves more than 2 cells one way, then more than 1 at a right angle.
func Unicorn() Move { return Move{move.Move{Piece: move.Unicorn}} }

// Rook moves 1 to reach cells up, down, left or right. A reach below 1 gives no move.
func Rook(reach int) Move { return Move{move.Ride(move.Rook, reach)} }

// Bishop moves 1 to reach cells along a diagonal. A reach below 1 gives no move.
func Bishop(reach int) Move { return Move{move.Ride(move.Bishop, reach)} }

// Queen moves as a rook or a bishop. Queen(1) is the king.
func Queen(reach int) Move { return Move{move.Ride(move.Queen, reach)} }

// Leaper moves a cells one way and b at a right angle. Leaper(1, 2) is the knight.
// A negative side, or two sides of 0, give no move.
func Leaper(a, b int) Move { return Move{move.Leap(a, b)} }

// ParseMove reads unicorn, king, knight, rook, bishop, queen, rook:K, bishop:K, queen:K
// or leaper:A,B, in any letter case.
func ParseMove(text string) (Move, error) {
	m, err := move.Parse(text)
	return Move{m}, err
}

// Reaches reports whether one move can go down rows and across columns. Either may be negative.
func (m Move) Reaches(down, across int) bool { return m.move.Reaches(down, across) }

// String returns the move's one canonical spelling, which [ParseMove] reads.
func (m Move) String() string { return m.move.String() }
