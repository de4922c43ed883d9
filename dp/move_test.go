package dp

import (
	"strings"
	"testing"
)

func TestMoveSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"Unicorn": "unicorn", "king": "king", "queen:1": "king", "leaper:2,1": "knight", "KNIGHT": "knight",
		"rook": "rook", "rook:05": "rook:5", "bishop:3": "bishop:3", "queen": "queen",
		"leaper:3, 1": "leaper:1,3", "leaper:1,0": "rook:1", "leaper:1,1": "bishop:1", "leaper:0,2": "leaper:0,2",
	} {
		move, err := ParseMove(text)
		again, _ := ParseMove(want)
		if err != nil || move.String() != want || move != again {
			t.Errorf("%s: got %v, %v; want %s", text, move, err, want)
		}
	}
	for _, text := range []string{"", "pawn", "rook:", "rook:0", "rook:-1", "rook:x", "king:2", "unicorn:1", "leaper", "leaper:1", "leaper:0,0", "leaper:1,2,3", "leaper:-1,2"} {
		if _, err := ParseMove(text); err == nil || !strings.Contains(err.Error(), "leaper:A,B") {
			t.Errorf("%q: got %v, want the list of moves", text, err)
		}
	}
}

func TestReaches(t *testing.T) {
	for _, m := range testMoves() {
		for down := -22; down <= 22; down++ {
			for across := -22; across <= 22; across++ {
				if want := m.allows(min(max(down, -down), max(across, -across)), max(max(down, -down), max(across, -across))); m.move.Reaches(down, across) != want {
					t.Fatalf("%v by (%d, %d): want %v", m.move, down, across, want)
				}
			}
		}
	}
}
