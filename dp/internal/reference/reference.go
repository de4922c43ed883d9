// Package reference is the second opinion on a count. It is written to be obviously right,
// and imports nothing from the engines that it checks.
package reference

import (
	"context"
	"math/big"
)

// A Problem is a valid board, word, piece and modulus (0 for none).
type Problem struct {
	Rows, Cols int
	Row        func(r int) []byte
	Word       string
	Piece      Piece
	Modulus    uint64
}

// A Piece has each of the moves that is not zero.
type Piece struct {
	Unicorn            bool
	Straight, Diagonal int    // how far it rides
	Leap               [2]int // the shorter side first
}

// Count returns the number of walks. reserve is told of the memory that it is about to hold.
func Count(ctx context.Context, p Problem, reserve func(total int64) error) (*big.Int, error) {
	if p.Modulus == 0 {
		return count(ctx, p, integers{}, reserve)
	}
	return count(ctx, p, remainders(p.Modulus), reserve)
}

type counter[T any] struct {
	Problem
	numbers[T]
	// table[r][c] is the sum of the last letter's counts above row r and left of column c.
	table, next []T
}

func count[T any](ctx context.Context, p Problem, n numbers[T], reserve func(int64) error) (*big.Int, error) {
	size := (p.Rows + 1) * (p.Cols + 1)
	if err := reserve(2 * int64(size) * n.bytes(new(T))); err != nil {
		return nil, err
	}
	k := counter[T]{p, n, make([]T, size), make([]T, size)}
	for i := range len(p.Word) {
		if err := k.step(ctx, i); err != nil {
			return nil, err
		}
		if err := reserve(2 * int64(size) * n.bytes(&k.table[size-1])); err != nil {
			return nil, err
		}
	}
	return n.value(&k.table[size-1]), nil
}

func (k *counter[T]) step(ctx context.Context, i int) error {
	var rowSoFar T
	width := k.Cols + 1
	for r := range k.Rows {
		k.clear(&rowSoFar)
		for c, letter := range k.Row(r) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if letter == k.Word[i] && i == 0 {
				k.increment(&rowSoFar)
			} else if letter == k.Word[i] {
				k.addReach(&rowSoFar, r, c)
			}
			k.add(&k.next[(r+1)*width+c+1], &k.next[r*width+c+1], &rowSoFar)
		}
	}
	k.table, k.next = k.next, k.table
	return nil
}

// addReach adds the counts of the cells from which the piece can come to (r, c).
func (k *counter[T]) addReach(sum *T, r, c int) {
	far := k.Rows + k.Cols
	straight, leap := min(k.Piece.Straight, far), [2]int{min(k.Piece.Leap[0], far), min(k.Piece.Leap[1], far)}
	// Each quarter turn of the board holds the same share of the move.
	for _, turn := range [4][4]int{{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0}} {
		box := func(x0, y0, x1, y1 int) {
			k.addBox(sum, r+turn[0]*x0+turn[1]*y0, c+turn[2]*x0+turn[3]*y0, r+turn[0]*x1+turn[1]*y1, c+turn[2]*x1+turn[3]*y1)
		}
		if k.Piece.Unicorn {
			box(3, 2, far+3, far+3)
			box(2, 3, 2, far+3)
		}
		if straight > 0 {
			box(1, 0, straight, 0)
		}
		for d := 1; d <= min(k.Piece.Diagonal, k.Rows, k.Cols); d++ {
			box(d, d, d, d)
		}
		if short, long := leap[0], leap[1]; long > 0 {
			box(long, short, long, short)
			if 0 < short && short < long {
				box(short, long, short, long)
			}
		}
	}
}

// addBox adds the box with two given opposite corners, as far as it is on the board.
func (k *counter[T]) addBox(sum *T, r0, c0, r1, c1 int) {
	top, bottom := max(min(r0, r1), 0), min(max(r0, r1)+1, k.Rows)
	left, right := max(min(c0, c1), 0), min(max(c0, c1)+1, k.Cols)
	if top >= bottom || left >= right {
		return
	}
	width := k.Cols + 1
	k.add(sum, sum, &k.table[bottom*width+right])
	k.add(sum, sum, &k.table[top*width+left])
	k.subtract(sum, &k.table[top*width+right])
	k.subtract(sum, &k.table[bottom*width+left])
}
