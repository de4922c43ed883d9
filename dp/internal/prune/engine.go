// Package prune counts a short rook's walks where nearly all of them die out, as they do on a letter
// board of many letters. It is only a fast path, and gives up where it would not pay: the general
// engine gives the same answers.
//
// # The idea
//
// Most cells that a walk reaches lead nowhere, so it is wasteful to count the walks to them. This
// engine first goes forwards through the word, and only marks the cells that are reached, with one
// bit each. Then it counts backwards from the cells marked for the last letter, and steps only onto
// marked cells. So every cell that it counts lies on a whole walk.
//
// # The cost
//
// A letter forwards costs O(reach) for each 64 cells, and only in the rows near the marks. A letter
// backwards costs O(reach) for each cell on a whole walk.
//
// # The memory
//
// A mask has a bit for each cell. Its rows are whole words, and end in at least as many blanks as the
// rook reaches. The board is five masks, one for each low bit of its letters. The trail holds a mask for
// each letter of the word, but only the words near its marks, with a gap of zeros before each:
//
//	0000 xxxxxxxxxxxx 0000 xxxxxxxxxx 0000 xxxx 0000 xx
//	     letter 1          letter 2        3         4
//
// # The calls
//
//	Count              engine.go
//	  start            lays out the memory, and makes the board's masks
//	  markForwards     forwards.go
//	  countBackwards   backwards.go
package prune

import (
	"bytes"
	"cmp"
	"math/big"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/task"
)

const (
	wordBits = 64
	// mostCells keeps a whole count well under a millisecond, so it need not check for cancellation.
	mostCells = 1 << 17
)

// An Engine keeps its bookkeeping from one task to the next. The zero value is ready to use.
type Engine struct {
	*task.Task
	sizes

	lastRows   []byte // a copy of those that end too near the board's end for a kernel to read them there
	letterBits []uint64
	trail      []uint64
	origins    []uint32 // of each letter's mask

	live, next list
	slots      []byte
	jumps      [2 * lineBits]uint32
}

// sizes are in words, but for the reach.
type sizes struct {
	reach    int
	rowWords int
	words    int // in each of the board's masks, which end in a blank block
	gap      int // holds all that a step reads beyond a mask's marks
	room     int // for the trail
}

func sizesOf(t *task.Task) sizes {
	s := sizes{reach: t.Move.Reach}
	s.rowWords = (t.Board.Cols + s.reach + wordBits - 1) / wordBits
	s.words = t.Board.Rows*s.rowWords + kernel.MaskBlock
	s.gap = 2*s.reach*s.rowWords + kernel.MaskBlock
	s.room = max(t.Tuning.PruneTrail*t.Board.Size(), s.gap+s.words)
	return s
}

// Suits reports whether this engine should try the task.
func Suits(t *task.Task) bool {
	b, mostBranching := t.Board, cmp.Or(t.Tuning.PruneBranching, t.Kernels.PruneBranching)
	if mostBranching == 0 || t.Move.Piece != move.Rook || t.Move.Reach > kernel.CrossReach || t.Stripes.Count > 1 ||
		min(b.Rows, b.Cols) < t.Tuning.PruneSide || len(b.Cells) > mostCells || len(t.Word) < t.Tuning.PruneLetters {
		return false
	}
	if s := sizesOf(t); len(t.Word)*(s.gap+s.reach*s.rowWords) > s.room {
		return false
	}
	// If the other letters are as common as the first, a walk has this many ways to go on.
	branching := float64(4*t.Move.Reach*bytes.Count(b.Cells, []byte{t.Word[0]})) / float64(b.Size())
	return branching <= mostBranching
}

// Count returns the number of walks, or nil if it gave up, which leaves its memory for another engine.
func (e *Engine) Count(t *task.Task) (*big.Int, error) {
	if err := e.start(t); err != nil {
		return nil, err
	}
	last, ok := e.markForwards()
	var count uint64
	if ok {
		count, ok = e.countBackwards(last)
	}
	if !ok {
		t.Memory.Rewind()
		return nil, nil
	}
	if t.Modulus != 0 {
		count %= t.Modulus
	}
	return new(big.Int).SetUint64(count), t.Stripes.Context.Err()
}

func (e *Engine) start(t *task.Task) error {
	b := t.Board
	e.Task, e.sizes = t, sizesOf(t)
	err := t.Memory.Carve(func() {
		e.lastRows = arena.Take[byte](&t.Memory, 2*e.rowWords*wordBits)
		e.letterBits = arena.Take[uint64](&t.Memory, kernel.LetterBits*e.words)
		e.trail = arena.Take[uint64](&t.Memory, e.room)
		e.origins = arena.Take[uint32](&t.Memory, len(t.Word))
		e.layOutLists()
	})
	if err != nil {
		return err
	}
	inPlace := max(0, len(b.Cells)-e.rowWords*wordBits+b.Stride) / b.Stride
	if inPlace > 0 {
		t.Kernels.SplitLetters(e.letterBits, e.words, e.rowWords, b.Cells, inPlace, b.Cols, b.Stride)
	}
	copy(e.lastRows, b.Cells[inPlace*b.Stride:])
	t.Kernels.SplitLetters(e.letterBits[inPlace*e.rowWords:], e.words, e.rowWords, e.lastRows, b.Rows-inPlace, b.Cols, b.Stride)
	for bit := range kernel.LetterBits {
		clear(e.letterBits[bit*e.words:][b.Rows*e.rowWords : e.words])
	}
	return nil
}
