package general

import (
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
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

func (p *plane) layOut(g *grid) {
	// As much again allows for the slices that point at the plane.
	g.Memory.Charge(2 * (int(unsafe.Sizeof(*p)) + len(g.spans)*int(unsafe.Sizeof(part{}))))
	p.counts = arena.Take[uint64](&g.Memory, g.length)
	p.parts = task.Resized(p.parts, len(g.spans))
	for i, span := range g.spans {
		p.parts[i] = part{}
		if g.padded {
			p.parts[i].list = arena.Take[uint32](&g.Memory, span.size()/listShare+kernel.Slack)
		}
	}
}

func (p *plane) clearMargins(g *grid) {
	clear(p.counts[:g.origin])
	clear(p.counts[g.length-g.origin:])
}

// clearPart zeroes a stripe, by its list if it has one.
func (p *plane) clearPart(g *grid, stripe int) {
	part, counts := &p.parts[stripe], p.counts
	if part.listed {
		for _, at := range part.list[:part.live] {
			counts[at] = 0
		}
	} else {
		task.Clear(g.Task, counts[g.spans[stripe].from:g.spans[stripe].to])
	}
	part.peak, part.live, part.listed = 0, 0, g.padded
}

// swept records that a whole stripe was written.
func (p *part) swept(peak uint64, live int) {
	p.peak, p.live, p.listed = peak, live, false
}

// width returns the number of bits of the largest count.
func (p *plane) width() int {
	var peak uint64
	for i := range p.parts {
		peak |= p.parts[i].peak
	}
	return bits.Len64(peak)
}

func (p *plane) live() (live int) {
	for i := range p.parts {
		live += p.parts[i].live
	}
	return live
}

// rewrite changes the counts in place, a range at a time. change returns the peak of its range,
// and must leave a 0 as it is.
func (p *plane) rewrite(g *grid, change func(counts []uint64) (peak uint64)) error {
	return g.Stripes.Run(func(stripe int) {
		var peak uint64
		for from, to := range g.chunks(stripe) {
			peak |= change(p.counts[from:to])
		}
		p.parts[stripe].swept(peak, p.parts[stripe].live)
	})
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

// A planePool hands out planes.
type planePool struct {
	described []*plane // kept from task to task, so that a small puzzle allocates nothing
	inUse     int
	returned  []*plane // laid out for this task, and free to be taken again
}

func (pool *planePool) reset() { pool.inUse, pool.returned = 0, pool.returned[:0] }

// describe returns a plane that has yet to be laid out.
func (pool *planePool) describe() *plane {
	if pool.inUse == len(pool.described) {
		pool.described = append(pool.described, new(plane))
	}
	pool.inUse++
	return pool.described[pool.inUse-1]
}

// take returns a plane of zeros.
func (pool *planePool) take(g *grid) (*plane, error) {
	var p *plane
	if last := len(pool.returned) - 1; last >= 0 {
		p, pool.returned = pool.returned[last], pool.returned[:last]
	} else {
		p = pool.describe()
		if err := g.Memory.Carve(func() { p.layOut(g) }); err != nil {
			return nil, err
		}
		p.clearMargins(g)
	}
	return p, g.Stripes.Run(func(stripe int) { p.clearPart(g, stripe) })
}

func (pool *planePool) giveBack(p *plane) { pool.returned = append(pool.returned, p) }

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
