package unicorn

import (
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

// placesOf lists the cells that hold a rare letter, in row order.
func (s *slab) placesOf(t *task.Task, letter byte) []uint32 {
	known := &s.letters[letter-'A']
	if known.places == nil {
		n := 0
		for from, to := range t.Stripes.Chunks(0, len(s.cells), t.Tuning.ChunkCells) {
			n += t.Kernels.Find(s.free[n:], s.cells[from:to], uint32(from), letter)
		}
		known.places, s.free = s.free[:n], s.free[n:]
	}
	return known.places
}

// visit is the sparse step: it works out the counts at places, and clears all others.
func (s *slab) visit(t *task.Task, terms *terms, places []uint32) {
	clear(s.rowSums)
	clear(s.wideSums)
	var total uint64
	update := planeUpdate{counts: s.counts[:len(s.cells)], swept: s.swept, stale: s.live, places: places, fresh: s.fresh}
	for from, to := range t.Stripes.Chunks(0, len(places), min(kernel.UnicornBatch, t.Tuning.ChunkCells)) {
		update.advance(int(places[from]) - 2*s.stride - 2)
		total = t.Kernels.UnicornCells(s.fresh[from:to], places[from:to], s.counts, terms.rows[s.top:], terms.cols,
			s.rowSums, s.wideSums, total, t.Modulus)
	}
	update.advance(len(s.cells))
	s.live, s.swept = places, false

	// The kernel left running totals, and nothing for a row without the letter.
	total = 0
	for r, end := range s.rowSums {
		end = max(end, total)
		s.rowSums[r], total = end-total, end
	}
	clear(s.colSums)
	for c, sum := range s.wideSums {
		s.colSums[c] = uint32(terms.divisor.Remainder(sum))
	}
}

// A planeUpdate replaces the old counts with the fresh ones, as far as no cell still reads them.
type planeUpdate struct {
	counts        []uint32
	done          int
	swept         bool     // old counts may be anywhere
	stale         []uint32 // or else they are here
	places, fresh []uint32
}

// advance brings the plane up to date before end.
func (p *planeUpdate) advance(end int) {
	counts := p.counts[:end]
	if p.swept {
		clear(counts[p.done:])
	}
	p.done, p.stale = end, p.stale[zeroWithin(counts, p.stale):]
	n := putWithin(counts, p.places, p.fresh)
	p.places, p.fresh = p.places[n:], p.fresh[n:]
}

// zeroWithin zeroes the counts at the ascending places that lie within counts, and returns how
// many those are.
func zeroWithin(counts, places []uint32) int {
	for i, at := range places {
		if int(at) >= len(counts) {
			return i
		}
		counts[at] = 0
	}
	return len(places)
}

// putWithin is zeroWithin for fresh counts. Inlined, its loop would run out of registers.
//
//go:noinline
func putWithin(counts, places, fresh []uint32) int {
	fresh = fresh[:len(places)]
	for i, at := range places {
		if int(at) >= len(counts) {
			return i
		}
		counts[at] = fresh[i]
	}
	return len(places)
}
