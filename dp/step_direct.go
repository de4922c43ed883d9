package dp

import "iter"

// sumsDirectly reports whether a move is short enough to add up its neighbours one by one.
func (e *generalEngine) sumsDirectly() bool {
	return e.padded && len(e.offsets) <= e.tuning.directJumps
}

func (e *generalEngine) directStripe(stripe int) {
	if e.cross.active {
		e.spare.parts[stripe].swept(e.cross.sweep(e, stripe))
		return
	}
	peak, live := uint64(0), 0
	for from, to := range e.pieces(stripe) {
		piecePeak, pieceLive := e.kernels.SumNeighbours(e.spare.counts[from:to], e.from.counts, from, e.offsets, e.cells[from:to], e.letter)
		peak, live = peak|piecePeak, live+pieceLive
	}
	e.spare.parts[stripe].swept(peak, live)
}

// pieces cuts a stripe's span into ranges for one kernel call each.
func (e *generalEngine) pieces(stripe int) iter.Seq2[int, int] {
	return e.team.Pieces(e.spans[stripe].from, e.spans[stripe].to, e.tuning.pieceCells)
}
