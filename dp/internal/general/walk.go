package general

import (
	"bytes"
	"math/big"
	"math/bits"

	"github.com/batch/batch/dp/internal/kernel"
)

// A walk is the counts for a part of the word: from one of its ends to the letter at.
type walk struct {
	limbs      []*plane // lowest first
	arithmetic arithmetic
	at         int
	direction  int // 1 from the word's start, -1 from its end

	dropped int // the low bits that an estimate has shifted out of its counts
}

// seed starts a walk at one end of the word, with a count of 1 wherever that letter stands.
// The walk has one limb or none.
func (e *Engine) seed(w *walk, a arithmetic, at int) error {
	*w = walk{limbs: w.limbs, arithmetic: a, at: at, direction: 1}
	if at > 0 {
		w.direction = -1
	}
	if len(w.limbs) == 0 {
		if err := e.addLimb(w); err != nil {
			return err
		}
	}
	return fillStripes(&e.grid, ones{}, nil, w.limbs[0], e.grid.Word[at])
}

// ones fills a plane for the first letter, and lists its cells if they are few.
type ones struct{}

func (ones) fill(g *grid, stripe int, _, target *plane, letter byte) {
	span, part := g.spans[stripe], &target.parts[stripe]
	cells := g.cells[span.from:span.to]
	live := bytes.Count(cells, []byte{letter})
	if live+kernel.Slack <= len(part.list) {
		target.clearPart(g, stripe)
		for _, at := range part.list[:g.Kernels.Find(part.list, cells, uint32(span.from), letter)] {
			target.counts[at] = 1
		}
		part.peak, part.live = uint64(min(live, 1)), live
		return
	}
	for from, to := range g.chunks(stripe) {
		g.Kernels.SumRows(target.counts[from:to], nil, nil, 1, g.cells[from:to], letter)
	}
	part.swept(uint64(min(live, 1)), live)
}

// advance moves a walk on by one letter.
func (e *Engine) advance(w *walk) error {
	if !e.hasRoom(w) {
		if err := w.arithmetic.reduce(e, w); err != nil {
			return err
		}
	}
	g := &e.grid
	w.at += w.direction
	for i, source := range w.limbs {
		step := e.steps.cheapest(source)
		if err := step.prepare(g, source); err != nil {
			return err
		}
		if err := fillStripes(g, step, source, e.spare, g.Word[w.at]); err != nil {
			return err
		}
		w.limbs[i], e.spare = e.spare, source
	}
	return nil
}

// roomyBits is the widest limb that stays within 63 bits in a step, which leaves one for a carry.
func (e *Engine) roomyBits() int { return 63 - e.growthBits }

// hasRoom reports whether a walk can step without being reduced first.
func (e *Engine) hasRoom(w *walk) bool {
	if w.arithmetic.modulus == 0 { // a forecast must be able to tell the limbs from the width alone
		return w.widestLimb() <= e.roomyBits()
	}
	// No cell adds up more counts than are live.
	for _, limb := range w.limbs {
		if limb.width()+min(e.growthBits, bits.Len(uint(limb.live()))) > 63 {
			return false
		}
	}
	return true
}

// addLimb puts a plane of zeros on top of a walk.
func (e *Engine) addLimb(w *walk) error {
	limb, err := e.planes.take(&e.grid)
	if err == nil {
		w.limbs = append(w.limbs, limb)
	}
	return err
}

func (w *walk) top() *plane { return w.limbs[len(w.limbs)-1] }

func (w *walk) widestLimb() (width int) {
	for _, limb := range w.limbs {
		width = max(width, limb.width())
	}
	return width
}

func (w *walk) alive() bool { return w.top().width() > 0 || w.widestLimb() > 0 }

// total adds up a walk's counts.
func (w *walk) total(g *grid) (*big.Int, error) {
	total := new(big.Int)
	for i := len(w.limbs) - 1; i >= 0 && !g.Stripes.Cancelled(); i-- {
		w.limbs[i].sum(g).addTo(total.Lsh(total, uint(w.arithmetic.limbBits)))
	}
	return w.arithmetic.remainder(total), g.Stripes.Context.Err()
}
