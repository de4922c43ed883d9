package dp

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/stripe"
)

// A workshop is what the engines share: the problem in hand and the means to solve it.
type workshop struct {
	problem Problem
	kernels *kernel.Set
	team    stripe.Team
	memory  arena.Arena
	tuning  *tuning
}

// copyRows puts some rows of the board into blank cells, from origin on. Like clearInPieces,
// it gives up on cancellation: the first touch of a large buffer can take a second.
func (w *workshop) copyRows(cells []byte, origin, stride, top, bottom int) {
	clearInPieces(w, cells)
	for from, to := range w.team.Pieces(top, bottom, w.tuning.pieceCells/stride+1) {
		for r := from; r < to; r++ {
			copy(cells[origin+(r-top)*stride:], w.problem.Board.Row(r))
		}
	}
}

func clearInPieces[T byte | uint32 | uint64](w *workshop, buffer []T) {
	for from, to := range w.team.Pieces(0, len(buffer), w.tuning.pieceCells) {
		clear(buffer[from:to])
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// resized returns a slice of n elements that reuses the old one's where it can.
func resized[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	return old[:n]
}
