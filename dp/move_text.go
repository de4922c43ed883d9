package dp

import (
	"fmt"
	"strconv"
	"strings"
)

var pieceNames = [...]string{"none", unicorn: "unicorn", rook: "rook", bishop: "bishop", queen: "queen", leaper: "leaper"}

// ParseMove reads unicorn, king, knight, rook, bishop, queen, rook:K, bishop:K, queen:K
// or leaper:A,B, in any letter case.
func ParseMove(text string) (Move, error) {
	name, argument, hasArgument := strings.Cut(strings.ToLower(text), ":")
	name = strings.TrimSpace(name)
	reach := Unlimited
	if hasArgument {
		reach = distance(argument)
	}
	var move Move
	switch {
	case name == "unicorn" && !hasArgument:
		move = Unicorn()
	case name == "king" && !hasArgument:
		move = Queen(1)
	case name == "knight" && !hasArgument:
		move = Leaper(1, 2)
	case name == "rook":
		move = Rook(reach)
	case name == "bishop":
		move = Bishop(reach)
	case name == "queen":
		move = Queen(reach)
	case name == "leaper":
		a, b, _ := strings.Cut(argument, ",")
		move = Leaper(distance(a), distance(b))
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

// String returns the move's one canonical spelling, which [ParseMove] reads.
func (m Move) String() string {
	name := pieceNames[m.piece]
	switch {
	case m == Queen(1):
		return "king"
	case m == Leaper(1, 2):
		return "knight"
	case m.piece == leaper:
		return name + ":" + strconv.Itoa(m.short) + "," + strconv.Itoa(m.long)
	case m.reach == 0 || m.reach == Unlimited:
		return name
	}
	return name + ":" + strconv.Itoa(m.reach)
}
