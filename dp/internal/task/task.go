// Package task holds what every engine is given: a valid problem, and the means to solve it.
package task

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/board"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/stripe"
)

// A Task is one problem, with the kernels, cores and memory that may be spent on it.
type Task struct {
	Board   board.Board
	Word    string
	Move    move.Move
	Modulus uint64 // 0 for the exact count

	Kernels       *kernel.Set
	Stripes       stripe.Group
	StripesForced bool // the caller chose their number
	Memory        arena.Arena
	Tuning        *Tuning
}

// stripeBytes is more than either engine keeps on the heap to describe a stripe.
const stripeBytes = 2048

// ReserveStripes counts the stripes themselves as memory, if there are more of them than cores.
func (t *Task) ReserveStripes() error {
	if t.Stripes.Count <= max(1, t.Stripes.MaxHelpers+1) {
		return nil
	}
	return t.Memory.Carve(func() { t.Memory.Charge(t.Stripes.Count * stripeBytes) })
}

// CopyRows blanks cells, and puts the board's rows from top to bottom there, from origin on.
// Like [Clear], it gives up on cancellation.
func (t *Task) CopyRows(cells []byte, origin, stride, top, bottom int) {
	Clear(t, cells)
	for from, to := range t.Stripes.Chunks(top, bottom, t.Tuning.ChunkCells/stride+1) {
		for r := from; r < to; r++ {
			copy(cells[origin+(r-top)*stride:], t.Board.Row(r))
		}
	}
}

// Clear zeroes a buffer. It gives up on cancellation, since the first touch of a large buffer
// can take a second.
func Clear[T byte | uint32 | uint64](t *Task, buffer []T) {
	for from, to := range t.Stripes.Chunks(0, len(buffer), t.Tuning.ChunkCells) {
		clear(buffer[from:to])
	}
}

// AffordsPadding reports whether the board may be copied into so many padded cells.
func (t *Task) AffordsPadding(padded int) bool {
	return padded <= 2*t.Board.Size()+t.Tuning.FreePadding
}

// RoundUp returns the least multiple that is no smaller than n.
func RoundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Resized returns a slice of n elements that reuses the old one's where it can.
func Resized[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	return old[:n]
}
