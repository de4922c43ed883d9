package dp

import (
	"math/big"
	"math/bits"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
)

// A plane is one 64-bit limb of every cell's count.
type plane struct {
	counts []uint64
	parts  []part // one for each stripe
}

// A part is what is known of one stripe of a plane.
type part struct {
	peak   uint64 // has as many bits as the largest count
	live   int    // no fewer than the counts that are not 0
	listed bool   // those are exactly list[:live]
	list   []uint32
}

// listShare is the share of a stripe, as 1/n, that its list has room for. A plane with more
// live cells than that is swept.
const listShare = 4

func (p *plane) layOut(memory *arena.Arena, g *grid) {
	p.counts = arena.Take[uint64](memory, g.length)
	p.parts = resized(p.parts, len(g.spans))
	for i, span := range g.spans {
		p.parts[i] = part{}
		if g.padded {
			p.parts[i].list = arena.Take[uint32](memory, span.size()/listShare+kernel.Slack)
		}
	}
}

func (p *plane) clearMargins(g *grid) {
	clear(p.counts[:g.origin])
	clear(p.counts[g.length-g.origin:])
}

// clearPart zeroes a stripe, by its list if it has one.
func (p *plane) clearPart(e *generalEngine, stripe int) {
	part, counts := &p.parts[stripe], p.counts
	if part.listed {
		for _, at := range part.list[:part.live] {
			counts[at] = 0
		}
	} else {
		clearInPieces(e.workshop, counts[e.spans[stripe].from:e.spans[stripe].to])
	}
	part.peak, part.live, part.listed = 0, 0, e.padded
}

// swept records that a whole stripe was written.
func (p *part) swept(peak uint64, live int) {
	p.peak, p.live, p.listed = peak, live, false
}

func (p *plane) peak() (peak uint64) {
	for i := range p.parts {
		peak |= p.parts[i].peak
	}
	return peak
}

// sum adds up the plane's counts.
func (p *plane) sum(g *grid) (sum wideSum) {
	for i := range p.parts {
		if part := &p.parts[i]; part.listed {
			for _, at := range part.list[:part.live] {
				sum = sum.plus(0, p.counts[at])
			}
		} else if part.peak != 0 {
			for _, count := range p.counts[g.spans[i].from:g.spans[i].to] {
				sum = sum.plus(0, count)
			}
		}
	}
	return sum
}

// A wideSum is a 128-bit accumulator.
type wideSum struct{ high, low uint64 }

func (s wideSum) plus(high, low uint64) wideSum {
	low, carry := bits.Add64(s.low, low, 0)
	high, _ = bits.Add64(s.high, high, carry)
	return wideSum{high, low}
}

func (s wideSum) addTo(total *big.Int) {
	if s.high == 0 && total.Sign() == 0 {
		total.SetUint64(s.low)
		return
	}
	var term big.Int
	if s.high != 0 {
		total.Add(total, term.Lsh(term.SetUint64(s.high), 64))
	}
	total.Add(total, term.SetUint64(s.low))
}
