package dp

import (
	"math/big"
	"math/bits"

	"github.com/batch/batch/dp/internal/divisor"
)

// An arithmetic says what a walk's limbs mean, and how to make them small again.
type arithmetic struct {
	limbBits uint
	modulus  uint64 // 0 when there is none
	// settle leaves the walk with room for a step, and its counts meaning the same.
	settle func(*generalEngine, *walk) error
}

const (
	// widestLimb leaves 15 spare bits, so a short move takes several steps between carries.
	widestLimb = 48
	// halfLimb splits a remainder that has no room for a step in one limb.
	halfLimb = 32
)

// reachability only tells the cells that a walk can reach from those that it cannot.
var reachability = arithmetic{settle: settleToOnes}

func (e *generalEngine) arithmeticFor(modulus uint64) arithmetic {
	switch {
	case modulus == 0:
		return arithmetic{limbBits: uint(min(widestLimb, 63-e.growthBits)), settle: settleByCarrying}
	case bits.Len64(modulus-1)+e.growthBits <= 63:
		return arithmetic{modulus: modulus, settle: settleNarrowRemainders}
	}
	return arithmetic{limbBits: halfLimb, modulus: modulus, settle: settleWideRemainders}
}

func (a arithmetic) reduce(count *big.Int) *big.Int {
	if a.modulus == 0 {
		return count
	}
	return count.Mod(count, new(big.Int).SetUint64(a.modulus))
}

// settleByCarrying adds a limb only when the top one has no room for a step.
func settleByCarrying(e *generalEngine, w *walk) error {
	return e.carry(w, 63-e.growthBits)
}

// carry brings every limb within limbBits, but for the top one, which may keep topBits.
func (e *generalEngine) carry(w *walk, topBits int) error {
	limbBits := uint64(w.arithmetic.limbBits)
	for i := 0; i < len(w.limbs)-1 || bits.Len64(w.limbs[i].peak()) > topBits; i++ {
		if i == len(w.limbs)-1 {
			if err := e.addLimb(w); err != nil {
				return err
			}
		}
		low, high := w.limbs[i], w.limbs[i+1]
		err := e.team.Run(func(stripe int) {
			lowPart, highPart := &low.parts[stripe], &high.parts[stripe]
			if lowPart.peak>>limbBits == 0 {
				return
			}
			var peak uint64
			for from, to := range e.pieces(stripe) {
				peak |= e.kernels.Carry(low.counts[from:to], high.counts[from:to], limbBits)
			}
			highPart.swept(peak, highPart.live+lowPart.live)
			lowPart.swept(lowPart.peak&(1<<limbBits-1), lowPart.live)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func settleNarrowRemainders(e *generalEngine, w *walk) error {
	modulus, limb := divisor.New(w.arithmetic.modulus), w.limbs[0]
	return e.team.Run(func(stripe int) {
		var peak uint64
		for from, to := range e.pieces(stripe) {
			counts := limb.counts[from:to]
			for i, count := range counts {
				counts[i] = modulus.Remainder(count)
				peak |= counts[i]
			}
		}
		limb.parts[stripe].swept(peak, limb.parts[stripe].live)
	})
}

func settleWideRemainders(e *generalEngine, w *walk) error {
	if len(w.limbs) == 1 {
		if err := e.addLimb(w); err != nil {
			return err
		}
	}
	modulus, low, high := w.arithmetic.modulus, w.limbs[0], w.limbs[1]
	return e.team.Run(func(stripe int) {
		var peak uint64
		for from, to := range e.pieces(stripe) {
			for at := from; at < to; at++ {
				count := wideSum{0, low.counts[at]}.plus(high.counts[at]>>halfLimb, high.counts[at]<<halfLimb)
				rest := bits.Rem64(count.high, count.low, modulus)
				low.counts[at], high.counts[at] = rest&(1<<halfLimb-1), rest>>halfLimb
				peak |= rest
			}
		}
		live := low.parts[stripe].live + high.parts[stripe].live
		low.parts[stripe].swept(peak&(1<<halfLimb-1), live)
		high.parts[stripe].swept(peak>>halfLimb, live)
	})
}

func settleToOnes(e *generalEngine, w *walk) error {
	limb := w.limbs[0]
	return e.team.Run(func(stripe int) {
		for from, to := range e.pieces(stripe) {
			for at := from; at < to; at++ {
				limb.counts[at] = min(limb.counts[at], 1)
			}
		}
		limb.parts[stripe].peak = min(limb.parts[stripe].peak, 1)
	})
}
