package dp

// The Unicorn engine is the fast case for a modulus up to 2³⁰: one plane of 32-bit
// remainders, updated in place. A unicorn reaches the whole plane but for a cross:
//
//	count(r, c) = total - columns c-1..c+1      colTerms[c]
//	            - rows r-1..r+1                 three rowTerms
//	            + the 3×3 box at (r, c)         where the two bands cross
//	            - the four cells at (r±2, c±2)
//
// Each stripe owns a slab of the plane. Between steps, merge turns the slabs' row and column
// sums into the terms, and copies edge rows between neighbours.

import (
	"math/big"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/divisor"
	"github.com/batch/batch/dp/internal/kernel"
)

type unicornEngine struct {
	*workshop
	modulus divisor.Divisor
	stride  int
	slabs   []slab
	// rowTerms[slabLead-1+r] is minus the sum of row r, so that a slab's terms start at its top.
	rowTerms []uint32
	colTerms []uint32

	letter byte // of the step in hand
	phases struct{ survey, load, step func(stripe int) }
}

func (w *workshop) unicornStride() int { return roundUp(w.problem.Board.cols+2, w.kernels.Lanes) }

func (w *workshop) suitsUnicornEngine() bool {
	p := &w.problem
	return w.tuning.unicornEngine && p.Move == Unicorn() && 0 < p.Modulus && p.Modulus <= kernel.MaxUnicornModulus &&
		p.Board.cols <= w.tuning.widestRow &&
		// These counts are half as wide as the general engine's, which leaves room for more padding.
		w.tuning.affordsPadding(p.Board, (p.Board.rows+slabLead+slabTrail+kernel.UnicornRing)*w.unicornStride()/2)
}

func (u *unicornEngine) count(w *workshop) (*big.Int, error) {
	if err := u.start(w); err != nil {
		return nil, err
	}
	var total uint64
	for i := range len(u.problem.Word) {
		u.letter = u.problem.Word[i]
		if err := u.team.Run(u.phases.step); err != nil {
			return nil, err
		}
		// The plain sum is 0 only when every cell is; its remainder may be 0 with cells left.
		if total = u.mergeRows(); total == 0 || i == len(u.problem.Word)-1 {
			break
		}
		u.mergeColumns(uint32(u.modulus.Remainder(total)))
		u.shareEdges()
	}
	return new(big.Int).SetUint64(u.modulus.Remainder(total)), nil
}

// start lays out an empty plane, with terms that give the first letter's cells a count of 1.
func (u *unicornEngine) start(w *workshop) error {
	if u.workshop != w {
		u.workshop = w
		u.phases.survey = func(stripe int) { u.slabs[stripe].survey(u, stripe) }
		u.phases.load = func(stripe int) { u.slabs[stripe].load(u) }
		u.phases.step = func(stripe int) { u.slabs[stripe].step(u, u.letter) }
	}
	u.modulus, u.stride = divisor.New(w.problem.Modulus), w.unicornStride()
	u.slabs = resized(u.slabs, u.team.Stripes)
	if err := u.team.Run(u.phases.survey); err != nil {
		return err
	}
	err := u.memory.Carve(func() {
		u.rowTerms = arena.Take[uint32](&u.memory, u.problem.Board.rows+slabLead)
		u.colTerms = arena.Take[uint32](&u.memory, u.stride)
		for i := range u.slabs {
			u.slabs[i].layOut(&u.memory, u.stride)
		}
	})
	if err != nil {
		return err
	}
	clear(u.rowTerms)
	one := uint32(u.modulus.Remainder(1))
	for c := range u.colTerms {
		u.colTerms[c] = one
	}
	return u.team.Run(u.phases.load)
}

// mergeRows sets the row terms, and returns the plain sum of the plane.
func (u *unicornEngine) mergeRows() (total uint64) {
	modulus, value := u.modulus, u.problem.Modulus
	for i := range u.slabs {
		s := &u.slabs[i]
		sums := s.rowSums[slabLead:]
		terms := u.rowTerms[slabLead-1+s.top:][:len(sums)]
		for r, sum := range sums {
			total += sum
			terms[r] = fold(uint32(value-modulus.Remainder(sum)), uint32(value))
		}
	}
	return total
}

func (u *unicornEngine) mergeColumns(total uint32) {
	modulus, cols := uint32(u.problem.Modulus), u.problem.Board.cols
	sums := u.slabs[0].colSums[:cols+1]
	for i := 1; i < len(u.slabs); i++ {
		for c, sum := range u.slabs[i].colSums[:cols] {
			sums[c] = fold(sums[c]+sum, modulus)
		}
	}
	left, middle, terms := uint32(0), sums[0], u.colTerms[:cols]
	for c, right := range sums[1:] {
		terms[c] = fold(fold(total+3*modulus-left-middle-right, 2*modulus), modulus)
		left, middle = middle, right
	}
}

// shareEdges gives each slab the two rows above it and the two below.
func (u *unicornEngine) shareEdges() {
	if len(u.slabs) == 1 {
		return
	}
	for i := range u.slabs {
		s := &u.slabs[i]
		for _, r := range [...]int{s.top - 2, s.top - 1, s.bottom, s.bottom + 1} {
			if 0 <= r && r < u.problem.Board.rows {
				copy(s.row(r, u.stride), u.slabs[u.team.Owner(r)].row(r, u.stride))
			}
		}
	}
}

// fold takes x from [0, 2·bound) to [0, bound): where x - bound wraps, x is the smaller.
func fold(x, bound uint32) uint32 { return min(x, x-bound) }
