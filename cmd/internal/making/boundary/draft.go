package boundary

import (
	"context"
	"math/big"
	"slices"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// A draft is a puzzle that a recipe is drawing.
type draft struct {
	Dice
	ctx    context.Context
	solver *dp.Solver
	kind   puzzle.Kind
	rules  rules
	limits puzzle.Limits

	frame
	cells []byte
	word  []byte
	param int // an alphabet's size grows to hold the board's letters

	rejected bool  // the recipe has seen that this draw leads nowhere
	err      error // of the first count that failed
}

func newDraft(ctx context.Context, solver *dp.Solver, kind puzzle.Kind, d Dice) *draft {
	r, limits := rulesOf[kind], kind.Limits()
	param := 1
	if !r.paramIsAlphabet {
		param = d.Between(1, limits.Param)
	}
	return &draft{Dice: d, ctx: ctx, solver: solver, kind: kind, rules: r, limits: limits, param: param}
}

func (d *draft) puzzle() puzzle.Puzzle {
	board, _ := dp.NewBoard(d.cells, d.rows, d.cols, d.cols) // fill has made it
	p := puzzle.Puzzle{Kind: d.kind, Board: board, Word: string(d.word), Param: d.param}
	if d.rules.paramIsAlphabet {
		p.Param = max(p.Param, int(slices.Max(d.cells)-'A')+1)
	}
	return p
}

// fill makes a random board.
func (d *draft) fill(rows, cols int, letters string) {
	d.frame, d.cells = frame{rows, cols}, d.Letters(rows*cols, letters)
}

// fillSmall makes a board that is cheap for any solver, and has room for every kind of move.
func (d *draft) fillSmall(letters string) { d.fill(d.smallSide(), d.smallSide(), letters) }

func (d *draft) fillLargest(letters string) { d.fill(d.limits.Side, d.limits.Side, letters) }

func (d *draft) smallSide() int { return d.Between(7, 16) }

func (d *draft) shortWord() int { return d.Between(3, 7) }

// someLetters returns an alphabet. Few letters make many walks, and many keep the answer legal.
func (d *draft) someLetters() string { return Alphabet[:OneOf(d.Dice, 2, 3, 8, 25)] }

func (d *draft) anyCell() cell { return cell{d.Below(d.rows), d.Below(d.cols)} }

func (d *draft) set(c cell, letter byte) { d.cells[d.index(c)] = letter }

// walkOn adds random moves to a walk until it has the length.
func (d *draft) walkOn(walk []cell, length int) []cell {
	const mostGuesses = 300 // a cell may have no move
	move, reach := d.puzzle().Problem().Move, d.rules.reach(d.limits, d.param)
	near := func(at, side int) int { return d.Between(max(0, at-reach), min(side-1, at+reach)) }
	for guesses := 0; len(walk) < length && !d.rejected; guesses++ {
		from := walk[len(walk)-1]
		to := cell{near(from.row, d.rows), near(from.col, d.cols)}
		if move.Reaches(to.row-from.row, to.col-from.col) {
			walk = append(walk, to)
			guesses = 0
		}
		d.rejected = guesses > mostGuesses
	}
	return walk
}

// read takes the word from a random walk that starts with the given cells.
func (d *draft) read(length int, start ...cell) (walk []cell) {
	walk, d.word = d.walkOn(start, length), nil
	for _, c := range walk {
		d.word = append(d.word, d.cells[d.index(c)])
	}
	return walk
}

// mirror writes the word along the three mirror images of its walk.
func (d *draft) mirror(walk []cell) {
	for i, c := range walk {
		for _, image := range d.mirrors(c) {
			d.set(image, d.word[i])
		}
	}
}

// transpose swaps the rows and the columns, which changes no count.
func (d *draft) transpose() {
	old, cells := d.frame, slices.Clone(d.cells)
	d.frame = frame{old.cols, old.rows}
	for i, letter := range cells {
		d.set(cell{i % old.cols, i / old.cols}, letter)
	}
}

// trace visits the counts after each letter of the word. A modulus of 0 is none.
func (d *draft) trace(modulus uint64, visit func(*dp.Plane)) {
	problem := d.puzzle().Problem()
	problem.Modulus = modulus
	if d.err == nil {
		d.err = d.solver.Trace(d.ctx, problem, func(plane *dp.Plane) error {
			visit(plane)
			return nil
		})
	}
}

// growWord puts random letters between first and last, until there are more walks than least.
func (d *draft) growWord(first, letters, last string, least int64) {
	middle := d.Letters(d.limits.WordLength-len(first)-len(last), letters)
	for length := 1; length <= len(middle) && d.err == nil; length++ {
		d.word = slices.Concat([]byte(first), middle[:length], []byte(last))
		problem := d.puzzle().Problem()
		problem.Modulus = 0
		var result dp.Result
		result, d.err = d.solver.Count(d.ctx, problem)
		if d.err == nil && result.Count.Cmp(big.NewInt(least)) > 0 {
			return
		}
	}
	d.rejected = true
}
