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

// A Group is the stripes of one board, and the cores that may work on them.
type Group struct {
	Context    context.Context
	Rows       int
	Count      int    // of stripes
	MaxHelpers int    // the most goroutines beside the caller's
	Idle       Cores  // nil when helpers need no permission
	Meter      *Meter // which the caller has started

	helpers *helpers // nil until the first fork
}

// Bounds returns the rows of a stripe, top included and bottom excluded.
func (g *Group) Bounds(stripe int) (top, bottom int) {
	if g.Count == 1 {
		return 0, g.Rows
	}
	return stripe * g.Rows / g.Count, (stripe + 1) * g.Rows / g.Count
}

// Owner returns the stripe that holds a row.
func (g *Group) Owner(row int) int {
	return ((row+1)*g.Count - 1) / g.Rows
}

// Cancelled reports whether a phase should give up.
func (g *Group) Cancelled() bool { return g.Context.Err() != nil }

// Chunks cuts [from, to) into ranges of at most size, and ends early on cancellation.
// Assembly cannot be preempted, so long loops call their kernel once for each chunk.
func (g *Group) Chunks(from, to, size int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for ; from < to; from += size {
			if !yield(from, min(from+size, to)) || from+size < to && g.Cancelled() {
				return
			}
		}
	}
}
