package dp

import (
	"math/big"
	"math/bits"
	"slices"
)

// Exact counts gain bits with every letter, and a step costs as much as they are wide. Since
// moves can be made backwards, a walk from each end of the word can meet at its middle: the
// answer is Σ forward(cell)·backward(cell), and neither walk gets more than half as wide.

// leastLettersToMeet is the shortest rest of a word that repays a second walk and the product.
const leastLettersToMeet = 8

// shouldMeet reports whether to meet instead of stepping to letter i. Counts that fit one
// limb gain nothing from it.
func (e *generalEngine) shouldMeet(i int) bool {
	letters := len(e.problem.Word)
	return e.tuning.meetInMiddle && e.problem.Modulus == 0 && 2*i > letters && letters-i >= leastLettersToMeet &&
		(len(e.forward.limbs) > 1 || !e.hasRoom(&e.forward))
}

// meet finishes the count. The forward walk stands at the first letter of rest.
func (e *generalEngine) meet(rest string) (*big.Int, error) {
	forward, backward := &e.forward, new(walk)
	if err := e.seed(backward, forward.arithmetic, rest[len(rest)-1]); err != nil {
		return nil, err
	}
	for i := len(rest) - 2; i >= 0; i-- {
		if err := e.step(backward, rest[i]); err != nil || !backward.alive() {
			return new(big.Int), err
		}
	}
	limbBits := forward.arithmetic.limbBits
	for _, w := range []*walk{forward, backward} {
		if err := e.carry(w, int(limbBits)); err != nil {
			return nil, err
		}
	}

	// Limbs have at most 48 bits and a board 2²⁸ cells, so a sum of products fits 128 bits.
	columns := make([]big.Int, len(forward.limbs)+len(backward.limbs))
	sums := make([]wideSum, e.team.Stripes)
	for i, a := range forward.limbs {
		for j, b := range backward.limbs {
			if err := e.team.Run(func(stripe int) { sums[stripe] = e.dot(a, b, stripe) }); err != nil {
				return nil, err
			}
			for _, sum := range sums {
				sum.addTo(&columns[i+j])
			}
		}
	}
	total := new(big.Int)
	for i := range slices.Backward(columns) {
		total.Add(total.Lsh(total, limbBits), &columns[i])
	}
	return total, nil
}

func (e *generalEngine) dot(a, b *plane, stripe int) (total wideSum) {
	for from, to := range e.pieces(stripe) {
		sum, others := total, b.counts[from:to]
		for i, count := range a.counts[from:to] {
			sum = sum.plus(bits.Mul64(count, others[i]))
		}
		total = sum
	}
	return total
}
