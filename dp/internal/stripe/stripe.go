// Package stripe cuts a board into bands of rows, and runs one phase of a step on all of them.
package stripe

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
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

// Run calls phase once for each stripe, on the caller's core and on those it can borrow.
// After an error, which is the context's, the phase may be half done.
func (t *Team) Run(phase func(stripe int)) error {
	if t.Stripes == 1 {
		phase(0)
	} else {
		t.forkJoin(phase)
	}
	return t.Context.Err()
}

func (t *Team) forkJoin(phase func(stripe int)) {
	var (
		next     atomic.Int64
		helpers  sync.WaitGroup
		panicked = make(chan any, 1)
	)
	work := func() {
		// A panic must reach the caller's goroutine, and only once all helpers have stopped.
		defer func() {
			if cause := recover(); cause != nil {
				select {
				case panicked <- cause:
				default:
				}
			}
		}()
		for !t.Cancelled() {
			stripe := int(next.Add(1) - 1)
			if stripe >= t.Stripes {
				return
			}
			phase(stripe)
		}
	}
	for range min(t.Helpers, t.Stripes-1) {
		if t.Idle != nil && !t.Idle.TryAcquire(1) {
			break
		}
		helpers.Go(func() {
			if t.Idle != nil {
				defer t.Idle.Release(1)
			}
			work()
		})
	}
	work()
	helpers.Wait()
	select {
	case cause := <-panicked:
		panic(cause)
	default:
	}
}
