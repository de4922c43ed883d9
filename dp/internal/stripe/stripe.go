// Package stripe cuts a board into bands of rows, and runs one phase of a step on all of them.
package stripe

import (
	"context"
	"iter"
)

// Cores lends idle cores without waiting.
type Cores interface {
	TryAcquire(n int64) bool
	Release(n int64)
}

// A Team is the stripes of one board, and the cores that may work on them.
type Team struct {
	Context context.Context
	Rows    int
	Stripes int
	Helpers int   // the most goroutines beside the caller's
	Idle    Cores // nil when helpers need no permission

	crew *crew // nil until the first fork
}

// Bounds returns the rows of a stripe, top included and bottom excluded.
func (t *Team) Bounds(stripe int) (top, bottom int) {
	if t.Stripes == 1 {
		return 0, t.Rows
	}
	return stripe * t.Rows / t.Stripes, (stripe + 1) * t.Rows / t.Stripes
}

// Owner returns the stripe that holds a row.
func (t *Team) Owner(row int) int {
	return ((row+1)*t.Stripes - 1) / t.Rows
}

// Cancelled reports whether a phase should give up.
func (t *Team) Cancelled() bool { return t.Context.Err() != nil }

// Pieces cuts [from, to) into ranges of at most size, and ends early on cancellation.
// Assembly cannot be preempted, so long loops call their kernel once for each piece.
func (t *Team) Pieces(from, to, size int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for ; from < to; from += size {
			if !yield(from, min(from+size, to)) || t.Cancelled() {
				return
			}
		}
	}
}
