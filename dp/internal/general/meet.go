package general

// Exact counts gain bits with every letter, and a step costs as much as they are wide. Since
// moves can be made backwards, a walk from each end of the word can meet at its middle: the
// answer is Σ forward(cell)·backward(cell), and neither walk gets more than half as wide.

import (
	"math/big"
	"math/bits"
	"slices"
)

// leastLettersToMeet is the shortest rest of a word that repays a second walk and the product.
const leastLettersToMeet = 8

// meetingPoint returns the letter at which a wide forward walk, now at the given one, will stop
// to meet a backward walk. If it will not, it returns the last letter.
func (e *Engine) meetingPoint(at int) (point int, meets bool) {
	last := len(e.grid.Word) - 1
	point = max(at, (last+1)/2)
	if !e.grid.Tuning.MeetInMiddle || e.tracing || last-point < leastLettersToMeet {
		return last, false
	}
	return point, true
}

// shouldMeet reports whether the forward walk should stop here. Counts that fit one limb gain
// nothing from meeting.
func (e *Engine) shouldMeet(forward *walk) bool {
	if e.grid.Modulus != 0 || len(forward.limbs) == 1 && forward.top().width() <= e.roomyBits() {
		return false
	}
	point, meets := e.meetingPoint(forward.at)
	return meets && point == forward.at
}

// meet finishes the count with a walk from the word's end.
func (e *Engine) meet(forward *walk) (*big.Int, error) {
	g, backward := &e.grid, new(walk)
	if err := e.seed(backward, forward.arithmetic, len(g.Word)-1); err != nil {
		return nil, e.withWholeNeed(forward, err)
	}
	for backward.at > forward.at {
		err := e.advance(backward)
		if err != nil || !backward.alive() {
			return new(big.Int), err
		}
	}
	limbBits := forward.arithmetic.limbBits
	for _, w := range []*walk{forward, backward} {
		if err := e.carry(w, limbBits); err != nil {
			return nil, err
		}
	}

	// Limbs have at most 48 bits and a board 2²⁸ cells, so a sum of products fits 128 bits.
	columns := make([]big.Int, len(forward.limbs)+len(backward.limbs))
	sums := make([]wideSum, len(g.spans))
	for i, a := range forward.limbs {
		for j, b := range backward.limbs {
			if err := g.Stripes.Run(func(stripe int) { sums[stripe] = dot(g, stripe, a, b) }); err != nil {
				return nil, err
			}
			for _, sum := range sums {
				sum.addTo(&columns[i+j])
			}
		}
	}
	total := new(big.Int)
	for i := range slices.Backward(columns) {
		total.Add(total.Lsh(total, uint(limbBits)), &columns[i])
	}
	return total, nil
}

func dot(g *grid, stripe int, a, b *plane) (total wideSum) {
	for from, to := range g.chunks(stripe) {
		sum, others := total, b.counts[from:to]
		for i, count := range a.counts[from:to] {
			sum = sum.plus(bits.Mul64(count, others[i]))
		}
		total = sum
	}
	return total
}
