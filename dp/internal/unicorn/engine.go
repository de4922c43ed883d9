// Package unicorn counts a unicorn's walks under a modulus of up to 2³⁰, which is the puzzle of
// the statement. It is only a fast path: the general engine gives the same answers.
//
// # The idea
//
// A unicorn reaches the whole plane but for a cross and four cells. So a cell's new count is
//
//	  the total, less columns c-1..c+1     one column term
//	- rows r-1..r+1                        three row terms
//	+ the 3×3 box at (r, c)                where the two bands cross
//	- the four cells at (r±2, c±2)
//
// Counts are 32-bit remainders, and any four of them add up without overflow. A step adds up each
// row and column of the new counts as it goes, and those sums give the terms for the next step.
//
// # The cost
//
// A dense step sweeps all cells by vectors. A sparse step visits only the cells that hold the
// letter, and is taken where those are few. Either also costs O(rows + columns) for the terms.
// If all the word's letters are rare, some kernels do better with no plane, as packed.go explains.
//
// # The memory
//
// There is one plane, which is updated in place. Each stripe has its own slab of it, with copies
// of its neighbours' edge rows. Every row ends in at least two blank cells.
//
//	. . . . . .    two blank rows, which start a sweep
//	. . . . . .
//	a a a a . .    the last two rows of the stripe above
//	a a a a . .
//	x x x x . .    the stripe's own rows
//	b b b b . .    the first two rows of the stripe below
//	b b b b . .
//
// # The calls
//
//	Count                  engine.go
//	  slab.survey          slab.go      counts the word's letters on the board
//	  packedCount.count    packed.go    takes over if they are all rare
//	  start                lays out the slabs, and loads the board
//	  slab.step            slab.go      for each letter, on each stripe, one of:
//	    slab.sweep         slab.go        the dense step
//	    slab.visit         sparse.go      the sparse step
//	  terms.fromRows       terms.go     between letters: the terms, from the slabs' sums
//	  terms.fromColumns    terms.go
//	  shareEdges           engine.go    and the copies of the edge rows
package unicorn

import (
	"math/big"

	"github.com/batch/batch/dp/internal/divisor"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/task"
)

// An Engine keeps its bookkeeping from one task to the next. The zero value is ready to use.
type Engine struct {
	slabs  []slab
	terms  terms
	packed packedCount
}

// Suits reports whether this engine can count the task, and should.
func Suits(t *task.Task) bool {
	return t.Tuning.UnicornEngine && t.Move.Piece == move.Unicorn && 0 < t.Modulus && t.Modulus <= kernel.MaxUnicornModulus &&
		t.Board.Cols <= t.Tuning.WidestRow &&
		// These counts are half as wide as the general engine's, which leaves room for more padding.
		t.AffordsPadding((t.Board.Rows+slabLead+slabTrail+kernel.UnicornRing)*strideOf(t)/2)
}

func strideOf(t *task.Task) int { return task.RoundUp(t.Board.Cols+2, t.Kernels.Lanes) }

// Count returns the number of walks.
func (e *Engine) Count(t *task.Task) (*big.Int, error) {
	e.slabs = task.Resized(e.slabs, t.Stripes.Count)
	if err := t.Stripes.Run(func(stripe int) { e.slabs[stripe].survey(t, stripe) }); err != nil {
		return nil, err
	}
	if suitsPacking(t, e.slabs) {
		return e.packed.count(t, e.slabs)
	}
	if err := e.start(t); err != nil {
		return nil, err
	}
	var total uint64
	for i := range len(t.Word) {
		if err := e.step(t, t.Word[i]); err != nil {
			return nil, err
		}
		// The plain sum is 0 only when every cell is; its remainder may be 0 with cells left.
		total = e.terms.fromRows(e.slabs)
		if total == 0 || i == len(t.Word)-1 {
			break
		}
		e.terms.fromColumns(e.slabs, t.Board.Cols, total)
		shareEdges(t, e.slabs)
	}
	return new(big.Int).SetUint64(e.terms.divisor.Remainder(total)), nil
}

// start lays out an empty plane, with terms that give the first letter's cells a count of 1.
func (e *Engine) start(t *task.Task) error {
	e.terms.modulus, e.terms.divisor = uint32(t.Modulus), divisor.New(t.Modulus)
	err := t.Memory.Carve(func() {
		e.terms.layOut(t)
		for i := range e.slabs {
			e.slabs[i].layOut(&t.Memory)
		}
	})
	if err != nil {
		return err
	}
	e.terms.seed()
	return t.Stripes.Run(func(stripe int) { e.slabs[stripe].load(t) })
}

// step steps every slab. One slab is stepped without a closure, which would cost a small puzzle
// more than its sums do.
func (e *Engine) step(t *task.Task, letter byte) error {
	if len(e.slabs) == 1 {
		e.slabs[0].step(t, &e.terms, letter)
		return t.Stripes.Context.Err()
	}
	return t.Stripes.Run(func(stripe int) { e.slabs[stripe].step(t, &e.terms, letter) })
}

// shareEdges gives each slab the two rows above it and the two below.
func shareEdges(t *task.Task, slabs []slab) {
	if len(slabs) == 1 {
		return
	}
	for i := range slabs {
		s := &slabs[i]
		for _, r := range [...]int{s.top - 2, s.top - 1, s.bottom, s.bottom + 1} {
			if 0 <= r && r < t.Board.Rows {
				copy(s.row(r), slabs[t.Stripes.Owner(r)].row(r))
			}
		}
	}
}
