// Package general counts the walks of any move, exactly or under any modulus.
//
// # The idea
//
// A plane holds one 64-bit number for each cell. A count that outgrows 64 bits is split into limbs,
// as Σ limb[i]·2^(i·limbBits), with one plane for each limb. A step gives each cell that holds the
// next letter the sum of the cells in its reach. That is linear, so it is made on each limb alone,
// in plain additions. Carries and remainders wait until the next step might overflow.
//
// # The cost
//
// A step costs O(cells) for each limb, however far the piece moves, and less where few cells are
// live, which means that their count is not 0. A modular count has one limb or two. An exact count
// gains limbs as the word goes on, so its time grows with the square of the word's length.
//
// # The memory
//
// The grid is a copy of the board, and every plane shares its indices. Where the move's jumps are
// few enough to list, the grid has a blank margin, so that a jump is one offset:
//
//	. . . . . .    origin blank cells
//	A B C A . .    row r starts at origin + r·stride
//	B B A C . .    the blanks after a row also lie before the next
//	. . . . . .
//
// A step reads one plane and writes the spare plane, and then the two change places. Each stripe
// writes its own range of indices, and keeps a summary of that part of every plane.
//
// # The calls
//
//	Count                 engine.go
//	  start               lays out the grid, and chooses two steps from the tables in steps.go
//	  seed                walk.go        the counts for the first letter
//	  advance             walk.go        for each further letter:
//	    lookAhead         forecast.go      reserves the memory of a long exact count
//	    reduce            arithmetic.go    carries, or takes remainders, if a limb is nearly full
//	    prepare, fill     step_*.go        the step itself, on each limb
//	  total, or meet      meet.go        a wide count is finished from the word's other end
//	Trace                 trace.go       seed and advance, with a view of each plane
package general

import (
	"errors"
	"math/big"
	"math/bits"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/task"
)

// An Engine keeps its bookkeeping from one task to the next. The zero value is ready to use.
type Engine struct {
	grid   grid
	steps  steps
	planes planePool
	spare  *plane // takes the next step's result

	growthBits int  // a step adds at most this many bits to a count
	tracing    bool // every plane is wanted, so the walk can neither stop early nor meet another
	foreseen   int  // the planes that the latest forecast expects, or 0 if there was none
	forward    walk
}

// Count returns the number of walks.
func (e *Engine) Count(t *task.Task) (*big.Int, error) {
	if err := transposeIfNarrow(t); err != nil {
		return nil, err
	}
	if err := e.start(t, false); err != nil {
		return nil, err
	}
	count, err := e.count(&e.forward)
	if errors.Is(err, errNoWalks) {
		return new(big.Int), nil
	}
	return count, err
}

func (e *Engine) count(forward *walk) (*big.Int, error) {
	g := &e.grid
	if err := e.seed(forward, e.arithmeticFor(g.Modulus), 0); err != nil {
		return nil, err
	}
	for forward.at < len(g.Word)-1 && forward.alive() {
		if e.shouldMeet(forward) {
			return e.meet(forward)
		}
		if err := e.advance(forward); err != nil {
			return nil, err
		}
	}
	return forward.total(g)
}

// start lays out all that a walk of one limb needs, at once, so that a refusal names it all.
func (e *Engine) start(t *task.Task, tracing bool) error {
	g := &e.grid
	g.plan(t)
	e.steps.choose(g)
	e.growthBits, e.tracing, e.foreseen = growthBits(t), tracing, 0
	e.planes.reset()
	spare, first := e.planes.describe(), e.planes.describe()
	err := t.Memory.Carve(func() {
		g.layOut()
		spare.layOut(g)
		first.layOut(g)
		e.steps.layOut(g)
	})
	if err != nil {
		return err
	}
	t.CopyRows(g.cells, g.origin, g.stride, 0, g.rows)
	e.steps.load(g)
	spare.clearMargins(g)
	first.clearMargins(g)
	e.spare, e.forward.limbs = spare, append(e.forward.limbs[:0], first)
	return t.Stripes.Context.Err()
}

// transposeIfNarrow turns a tall, narrow board on its side for the prefix step, which pays for
// each row. No move tells rows from columns, so the count stays the same.
func transposeIfNarrow(t *task.Task) error {
	b := t.Board
	if t.StripesForced || b.Cols > t.Tuning.NarrowCols || b.Rows <= 4*b.Cols ||
		t.Move.MostJumps(b.Rows, b.Cols) <= t.Tuning.DirectJumps {
		return nil
	}
	var cells []byte
	if err := t.Memory.Carve(func() { cells = arena.Take[byte](&t.Memory, b.Size()) }); err != nil {
		return err
	}
	for r := 0; r < b.Rows && !t.Stripes.Cancelled(); r++ {
		for c, letter := range b.Row(r) {
			cells[c*b.Rows+r] = letter
		}
	}
	t.Board.Cells, t.Board.Rows, t.Board.Cols, t.Board.Stride = cells, b.Cols, b.Rows, b.Rows
	t.Stripes.Rows, t.Stripes.Count = b.Cols, 1
	return t.Stripes.Context.Err()
}

// growthBits is the most bits that a step can add to a count.
func growthBits(t *task.Task) int {
	return bits.Len(uint(t.Move.MostMoves(t.Board.Rows, t.Board.Cols)))
}
