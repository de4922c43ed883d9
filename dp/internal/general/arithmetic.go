package general

import (
	"math/big"

	"github.com/batch/batch/dp/internal/divisor"
	"github.com/batch/batch/dp/internal/kernel"
)

// An arithmetic says what a walk's limbs mean, and how to make them small again.
type arithmetic struct {
	limbBits int
	modulus  uint64 // 0 when there is none
	// reduce leaves the walk with room for a step, and its counts meaning the same.
	reduce func(*Engine, *walk) error
}

const (
	// exactLimbBits leaves 15 spare bits, so a short move takes several steps between carries.
	exactLimbBits = 48
	// halfLimbBits splits a remainder that has no room for a step in one limb.
	halfLimbBits = 32
)

// reachability only tells the cells that a walk can reach from those that it cannot.
var reachability = arithmetic{reduce: reduceToOnes}

func (e *Engine) arithmeticFor(modulus uint64) arithmetic {
	switch {
	case modulus == 0:
		return arithmetic{limbBits: min(exactLimbBits, e.roomyBits()), reduce: reduceByCarrying}
	case kernel.ReducedBits(modulus) <= e.roomyBits():
		return arithmetic{modulus: modulus, reduce: reduceOneLimb}
	}
	return arithmetic{limbBits: halfLimbBits, modulus: modulus, reduce: reduceTwoLimbs}
}

func (a arithmetic) remainder(count *big.Int) *big.Int {
	if a.modulus == 0 {
		return count
	}
	return count.Mod(count, new(big.Int).SetUint64(a.modulus))
}

// reduceByCarrying adds a limb only when the top one has no room for a step.
func reduceByCarrying(e *Engine, w *walk) error {
	err := e.lookAhead(w)
	if err == nil {
		err = e.carry(w, e.roomyBits())
	}
	return e.withWholeNeed(w, err)
}

// carry brings every limb within limbBits, but for the top one, which may keep topBits.
func (e *Engine) carry(w *walk, topBits int) error {
	for i := 0; i < len(w.limbs)-1 || w.limbs[i].width() > topBits; i++ {
		if i == len(w.limbs)-1 {
			if err := e.addLimb(w); err != nil {
				return err
			}
		}
		if err := carryLimb(&e.grid, w.limbs[i], w.limbs[i+1], uint64(w.arithmetic.limbBits)); err != nil {
			return err
		}
	}
	return nil
}

func carryLimb(g *grid, low, high *plane, limbBits uint64) error {
	return g.Stripes.Run(func(stripe int) {
		lowPart, highPart := &low.parts[stripe], &high.parts[stripe]
		if lowPart.peak>>limbBits == 0 {
			return
		}
		var peak uint64
		for from, to := range g.chunks(stripe) {
			peak |= g.Kernels.Carry(low.counts[from:to], high.counts[from:to], limbBits)
		}
		highPart.swept(peak, highPart.live+lowPart.live)
		lowPart.swept(lowPart.peak&(1<<limbBits-1), lowPart.live)
	})
}

func reduceOneLimb(e *Engine, w *walk) error {
	g := &e.grid
	return w.limbs[0].rewrite(g, func(counts []uint64) uint64 { return g.Kernels.Reduce(counts, w.arithmetic.modulus) })
}

func reduceTwoLimbs(e *Engine, w *walk) error {
	if len(w.limbs) == 1 {
		if err := e.addLimb(w); err != nil {
			return err
		}
	}
	g, low, high := &e.grid, w.limbs[0], w.limbs[1]
	highWorth := divisor.New(w.arithmetic.modulus).Factor(1 << halfLimbBits)
	return g.Stripes.Run(func(stripe int) {
		var peak uint64
		for from, to := range g.chunks(stripe) {
			peak |= foldHigh(low.counts[from:to], high.counts[from:to], highWorth)
		}
		live := low.parts[stripe].live + high.parts[stripe].live
		low.parts[stripe].swept(peak&(1<<halfLimbBits-1), live)
		high.parts[stripe].swept(peak>>halfLimbBits, live)
	})
}

// foldHigh replaces each high limb with its worth under the modulus, and splits the count in halves
// again. Both terms are below 2⁶³, so their sum fits, though it need not be the least remainder.
func foldHigh(low, high []uint64, highWorth divisor.Factor) (peak uint64) {
	high = high[:len(low)]
	for i := range low {
		count := low[i] + highWorth.Times(high[i])
		low[i], high[i] = count&(1<<halfLimbBits-1), count>>halfLimbBits
		peak |= count
	}
	return peak
}

func reduceToOnes(e *Engine, w *walk) error {
	return w.limbs[0].rewrite(&e.grid, func(counts []uint64) (peak uint64) {
		for i, count := range counts {
			counts[i] = min(count, 1)
			peak |= counts[i]
		}
		return peak
	})
}
