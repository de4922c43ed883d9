package dp

// The general engine counts any move in any arithmetic. A count is Σ limb[i]·2^(i·limbBits),
// with one plane for each limb. A step is linear, so it is made on each limb alone, in plain
// 64-bit sums; the arithmetic is applied only when the next step might overflow (arithmetic.go).
//
// There are three ways to make a step, which give the same plane:
//
//	scatter  few live cells, listed jumps   O(live·jumps)   step_scatter.go
//	direct   a few jumps                    O(cells·jumps)  step_direct.go
//	prefix   always                         O(cells)        step_prefix.go

import (
	"math/big"
	"math/bits"
)

type generalEngine struct {
	*workshop
	grid
	cross   cross
	prefix  prefixSums
	scatter []scatterBuffers // one for each stripe

	planes []*plane // every plane made so far, kept to be reused
	inUse  int
	spare  *plane // takes the next step's result

	growthBits  int // a step adds at most this many bits to a count
	scatterUpTo int // live cells
	forward     walk

	// The step in hand, for the phases that stripes run. They are bound once, since a
	// closure for each step would cost a small puzzle more than its sums do.
	from   *plane
	letter byte
	phases struct{ seed, scatter, list, direct func(stripe int) }
}

// A walk is the counts for a part of the word.
type walk struct {
	limbs      []*plane // lowest first
	arithmetic arithmetic
}

func (e *generalEngine) count(w *workshop) (*big.Int, error) {
	if err := e.start(w); err != nil {
		return nil, err
	}
	word, forward := e.problem.Word, &e.forward
	if err := e.seed(forward, e.arithmeticFor(e.problem.Modulus), word[0]); err != nil {
		return nil, err
	}
	for i := 1; i < len(word) && forward.alive(); i++ {
		if e.shouldMeet(i) {
			return e.meet(word[i-1:])
		}
		if err := e.step(forward, word[i]); err != nil {
			return nil, err
		}
	}
	return e.total(forward)
}

func (e *generalEngine) start(w *workshop) error {
	if e.workshop != w {
		e.workshop, e.phases.seed = w, e.seedStripe
		e.phases.scatter, e.phases.list, e.phases.direct = e.scatterStripe, e.listStripe, e.directStripe
	}
	e.plan(w)
	spareCells := e.cross.plan(e)
	e.scatterUpTo = e.mostToScatter()
	e.growthBits = bits.Len(uint(e.problem.Move.mostMoves(e.rows, e.cols)))
	e.scatter = resized(e.scatter, e.team.Stripes)
	e.inUse = 0
	e.spare = e.nextPlane()
	first := e.nextPlane()
	err := e.memory.Carve(func() {
		e.layOut(&e.memory, spareCells)
		if e.cross.active {
			e.cross.layOut(e)
		}
		e.spare.layOut(&e.memory, &e.grid)
		first.layOut(&e.memory, &e.grid)
		for i := range e.scatter {
			e.scatter[i].layOut(&e.memory, &e.grid, i)
		}
		if !e.sumsDirectly() && len(e.problem.Word) > 1 {
			e.prefix.layOut(e)
		}
	})
	if err != nil {
		return err
	}
	e.copyRows(e.cells, e.origin, e.stride, 0, e.rows)
	if e.cross.active {
		e.cross.load(e)
	}
	e.spare.clearMargins(&e.grid)
	first.clearMargins(&e.grid)
	e.forward.limbs = append(e.forward.limbs[:0], first)
	return e.team.Context.Err()
}

func (e *generalEngine) nextPlane() *plane {
	if e.inUse == len(e.planes) {
		e.planes = append(e.planes, new(plane))
	}
	e.inUse++
	return e.planes[e.inUse-1]
}

// addLimb puts a plane of zeros on top of a walk.
func (e *generalEngine) addLimb(w *walk) error {
	limb := e.nextPlane()
	if err := e.memory.Carve(func() { limb.layOut(&e.memory, &e.grid) }); err != nil {
		return err
	}
	limb.clearMargins(&e.grid)
	w.limbs = append(w.limbs, limb)
	return e.team.Run(func(stripe int) { limb.clearPart(e, stripe) })
}

// seed starts a walk with a count of 1 wherever the letter stands.
func (e *generalEngine) seed(w *walk, a arithmetic, letter byte) error {
	if len(w.limbs) == 0 {
		if err := e.addLimb(w); err != nil {
			return err
		}
	}
	w.arithmetic, e.letter = a, letter
	err := e.team.Run(e.phases.seed)
	w.limbs[0], e.spare = e.spare, w.limbs[0]
	return err
}

// step moves a walk on by one letter.
func (e *generalEngine) step(w *walk, letter byte) error {
	if !e.hasRoom(w) {
		if err := w.arithmetic.settle(e, w); err != nil {
			return err
		}
	}
	for i, limb := range w.limbs {
		e.from, e.letter = limb, letter
		var err error
		switch {
		case e.scatters():
			err = e.stepByScatter()
		case e.sumsDirectly():
			err = e.team.Run(e.phases.direct)
		default:
			err = e.prefix.step(e)
		}
		if err != nil {
			return err
		}
		w.limbs[i], e.spare = e.spare, limb
	}
	return nil
}

// hasRoom reports whether one more step stays within 63 bits, which leaves one for a carry.
func (e *generalEngine) hasRoom(w *walk) bool {
	return bits.Len64(w.peak())+e.growthBits <= 63
}

func (w *walk) peak() (peak uint64) {
	for _, limb := range w.limbs {
		peak |= limb.peak()
	}
	return peak
}

func (w *walk) alive() bool { return w.peak() != 0 }

// total adds up a walk's counts.
func (e *generalEngine) total(w *walk) (*big.Int, error) {
	total := new(big.Int)
	for i := len(w.limbs) - 1; i >= 0 && !e.team.Cancelled(); i-- {
		w.limbs[i].sum(&e.grid).addTo(total.Lsh(total, w.arithmetic.limbBits))
	}
	return w.arithmetic.reduce(total), e.team.Context.Err()
}
