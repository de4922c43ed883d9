package dp

import (
	"bytes"

	"github.com/batch/batch/dp/internal/kernel"
)

// seedStripe puts a 1 wherever the letter stands, and lists those cells if they are few.
func (e *generalEngine) seedStripe(stripe int) {
	span, part, counts := e.spans[stripe], &e.spare.parts[stripe], e.spare.counts
	e.spare.clearPart(e, stripe)
	cells := e.cells[span.from:span.to]
	live := bytes.Count(cells, []byte{e.letter})
	if live+kernel.Slack <= len(part.list) {
		for _, at := range part.list[:e.kernels.Find(part.list, cells, uint32(span.from), e.letter)] {
			counts[at] = 1
		}
		part.peak, part.live = uint64(min(live, 1)), live
		return
	}
	for from, to := range e.pieces(stripe) {
		e.kernels.AddConstant(counts[from:to], 1)
		e.kernels.Keep(counts[from:to], e.cells[from:to], e.letter)
	}
	part.swept(uint64(min(live, 1)), live)
}
