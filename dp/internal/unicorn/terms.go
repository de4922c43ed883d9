package unicorn

import (
	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/divisor"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/task"
)

// terms is what each row and each column adds to its cells' counts. All are remainders.
type terms struct {
	modulus uint32
	divisor divisor.Divisor
	// rows[slabLead-1+r] is minus the sum of row r, so that a slab's terms start at its top.
	rows []uint32
	// cols[c] is the total less the sums of columns c-1, c and c+1.
	cols []uint32
}

func (t *terms) layOut(of *task.Task) {
	t.rows = arena.Take[uint32](&of.Memory, of.Board.Rows+slabLead+kernel.Slack)
	t.cols = arena.Take[uint32](&of.Memory, strideOf(of))
}

// seed gives every cell of an empty plane a count of 1.
func (t *terms) seed() {
	clear(t.rows)
	one := uint32(t.divisor.Remainder(1))
	for c := range t.cols {
		t.cols[c] = one
	}
}

// fromRows sets the row terms, and returns the plain sum of the plane.
func (t *terms) fromRows(slabs []slab) (total uint64) {
	modulus, divisor := t.modulus, t.divisor
	for i := range slabs {
		sums := slabs[i].rowSums[slabLead:][:slabs[i].bottom-slabs[i].top]
		terms := t.rows[slabLead-1+slabs[i].top:][:len(sums)]
		for r, sum := range sums {
			total += sum
			terms[r] = fold(modulus-uint32(divisor.Remainder(sum)), modulus)
		}
	}
	return total
}

// fromColumns sets the column terms. It adds up the slabs' column sums in the first slab's.
func (t *terms) fromColumns(slabs []slab, cols int, total uint64) {
	modulus, sums := t.modulus, slabs[0].colSums[:cols+1]
	for i := 1; i < len(slabs); i++ {
		for c, sum := range slabs[i].colSums[:cols] {
			sums[c] = fold(sums[c]+sum, modulus)
		}
	}
	whole := uint32(t.divisor.Remainder(total)) + 3*modulus
	left, middle, terms := uint32(0), sums[0], t.cols[:cols]
	for c, right := range sums[1:] {
		terms[c] = fold(fold(whole-left-middle-right, 2*modulus), modulus)
		left, middle = middle, right
	}
}

// fold takes x from [0, 2·bound) to [0, bound): where x - bound wraps, x is the smaller.
func fold(x, bound uint32) uint32 { return min(x, x-bound) }
