package dp

import (
	"bytes"
	"testing"
)

func TestBoardTakesOnlyCapitals(t *testing.T) {
	for cols := 1; cols <= 75; cols++ {
		for c := range cols {
			for value := range 256 {
				cells := bytes.Repeat([]byte("AZ"), cols)
				cells[cols+c] = byte(value)
				if _, err := NewBoard(cells, 2, cols, cols); (err == nil) != ('A' <= value && value <= 'Z') {
					t.Fatalf("byte %#x at column %d of %d: %v", value, c, cols, err)
				}
			}
		}
	}
}

func TestBoardShapes(t *testing.T) {
	cells := []byte("AB\nCD")
	if board, err := NewBoard(cells, 2, 2, 3); err != nil || string(board.Row(1)) != "CD" {
		t.Errorf("got %v, %v", board, err)
	}
	for _, shape := range [][3]int{{0, 2, 3}, {2, 0, 3}, {2, 2, 1}, {2, 2, 4}, {3, 2, 3}, {1, 6, 6}, {Unlimited, Unlimited, Unlimited}} {
		if _, err := NewBoard(cells, shape[0], shape[1], shape[2]); err == nil {
			t.Errorf("rows, cols and stride %v were accepted", shape)
		}
	}
	for _, rows := range [][]string{nil, {""}, {"AB", "C"}, {"A", "BC"}} {
		if _, err := BoardOf(rows...); err == nil {
			t.Errorf("%q was accepted", rows)
		}
	}
}
