package general

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/batch/batch/dp/internal/task"
)

// A View shows the counts after one letter of the word, until the trace goes on.
type View struct {
	Index int
	Total *big.Int

	grid            *grid
	counts, reached *walk
}

// Trace calls visit with a view of each letter's counts, in order.
func (e *Engine) Trace(t *task.Task, visit func(View) error) error {
	if err := e.start(t, true); err != nil {
		return err
	}
	view := View{grid: &e.grid, counts: &e.forward, reached: &e.forward}
	if t.Modulus != 0 { // a remainder of 0 doesn't say whether any walk ends there
		view.reached = new(walk)
	}
	reach := func(w *walk, a arithmetic) error {
		if view.Index == 0 {
			return e.seed(w, a, 0)
		}
		return e.advance(w)
	}
	for view.Index = range len(t.Word) {
		err := reach(view.counts, e.arithmeticFor(t.Modulus))
		if err == nil && t.Modulus != 0 {
			err = reach(view.reached, reachability)
		}
		if err == nil {
			view.Total, err = view.counts.total(&e.grid)
		}
		if err == nil {
			err = visit(view)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Count returns one cell's count.
func (v *View) Count(row, col int) *big.Int {
	at := v.at(row, col)
	// Limbs may overlap, so they are added up from the lowest, and the finished bytes set aside.
	digits := make([]byte, 0, 8*len(v.counts.limbs)+16)
	var sum wideSum
	var shift int
	takeByte := func() {
		digits = append(digits, byte(sum.low))
		sum = wideSum{sum.high >> 8, sum.low>>8 | sum.high<<56}
	}
	for _, limb := range v.counts.limbs {
		sum = sum.plus(bits.Mul64(limb.counts[at], 1<<shift))
		shift += v.counts.arithmetic.limbBits
		for ; shift >= 8; shift -= 8 {
			takeByte()
		}
	}
	for sum != (wideSum{}) {
		takeByte()
	}
	slices.Reverse(digits)
	return v.counts.arithmetic.remainder(new(big.Int).SetBytes(digits))
}

// Reached reports whether any walk ends at a cell.
func (v *View) Reached(row, col int) bool {
	at := v.at(row, col)
	return slices.ContainsFunc(v.reached.limbs, func(limb *plane) bool { return limb.counts[at] != 0 })
}

func (v *View) at(row, col int) int {
	if uint(row) >= uint(v.grid.rows) || uint(col) >= uint(v.grid.cols) {
		panic("dp: the cell is not on the board")
	}
	return v.grid.at(row, col)
}
