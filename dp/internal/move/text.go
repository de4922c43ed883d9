package move

import (
	"fmt"
	"strconv"
	"strings"
)

var pieceNames = [...]string{"none", Unicorn: "unicorn", Rook: "rook", Bishop: "bishop", Queen: "queen", Leaper: "leaper"}

// Parse reads unicorn, king, knight, rook, bishop, queen, rook:K, bishop:K, queen:K
// or leaper:A,B, in any letter case.
func Parse(text string) (Move, error) {
	name, argument, hasArgument := strings.Cut(strings.ToLower(text), ":")
	name = strings.TrimSpace(name)
	reach := Unlimited
	if hasArgument {
		reach = distance(argument)
	}
	var move Move
	switch {
	case name == "unicorn" && !hasArgument:
		move = Move{Piece: Unicorn}
	case name == "king" && !hasArgument:
		move = Ride(Queen, 1)
	case name == "knight" && !hasArgument:
		move = Leap(1, 2)
	case name == "rook":
		move = Ride(Rook, reach)
	case name == "bishop":
		move = Ride(Bishop, reach)
	case name == "queen":
		move = Ride(Queen, reach)
	case name == "leaper":
		a, b, _ := strings.Cut(argument, ",")
		move = Leap(distance(a), distance(b))
	}
	if move == (Move{}) {
		return move, fmt.Errorf("%q is not a move; the moves are unicorn, king, knight, rook, bishop, queen, "+
			"rook:K, bishop:K, queen:K (K from 1) and leaper:A,B (A and B from 0, not both 0)", text)
	}
	return move, nil
}

// distance returns -1, which no move accepts, for text that is not a number.
func distance(text string) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return -1
	}
	return n
}

// String returns the move's one canonical spelling, which [Parse] reads.
func (m Move) String() string {
	name := pieceNames[m.Piece]
	switch {
	case m == Ride(Queen, 1):
		return "king"
	case m == Leap(1, 2):
		return "knight"
	case m.Piece == Leaper:
		return name + ":" + strconv.Itoa(m.Short) + "," + strconv.Itoa(m.Long)
	case m.Reach == 0 || m.Reach == Unlimited:
		return name
	}
	return name + ":" + strconv.Itoa(m.Reach)
}
