package stress

// A large puzzle has hundreds of lines and thousands of cells to try, and each run on it is slow.
// The steps here take a few dozen runs, so they come first.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/pipeline/puzzle"
)

// isLarge reports whether a board has too many cells to take in at a glance.
func isLarge(p puzzle.Puzzle) bool { return p.Board.Rows()*p.Board.Cols() > 100 || !fitsScreen(p) }

// shrinkLarge reports whether the puzzle stayed large although there was time to trim it.
func (s *shrinker) shrinkLarge() (isStuck bool) {
	for before := -1; s.gains > before && isLarge(s.best.puzzle); {
		before = s.gains
		for _, dim := range dimensions {
			s.trim(dim)
		}
	}
	if !isLarge(s.best.puzzle) {
		return false
	}
	// No walk can use a letter that the word lacks.
	uses := func(letter byte) int { return strings.Count(s.best.puzzle.Word, string(letter)) }
	s.filler = slices.MinFunc([]byte(boundary.Alphabet), func(a, b byte) int { return uses(a) - uses(b) })
	isStuck = s.ctx.Err() == nil
	s.blank()
	return isStuck
}

// trim deletes runs at the end, the start and the middle only. It gives up early on a size that the failure needs.
func (s *shrinker) trim(dim dimension) {
	cut := func(run int) bool {
		left := dim.length(s.draft())
		starts := slices.Compact([]int{left - run, 0, (left - run) / 2})
		return left > run && slices.ContainsFunc(starts, func(from int) bool {
			return s.try(func(d *draft) { dim.remove(d, from, from+run) })
		})
	}
	if half := dim.length(s.draft()) / 2; half == 0 || !cut(half) && !cut(1) {
		return
	}
	for run := dim.length(s.draft()) / 2; run > 0; {
		if !cut(run) {
			run /= 2
		}
	}
}

// A block is some rows and columns of the board.
type block struct{ top, left, bottom, right int }

func (b block) halves() []block {
	first, second := b, b
	switch rows, cols := b.bottom-b.top, b.right-b.left; {
	case rows*cols == 1:
		return nil
	case rows >= cols:
		first.bottom, second.top = b.top+rows/2, b.top+rows/2
	default:
		first.right, second.left = b.left+cols/2, b.left+cols/2
	}
	return []block{first, second}
}

// blank fills blocks with the filler, the largest first. Where the failure needs a block, it tries the halves.
func (s *shrinker) blank() {
	queue := []block{{0, 0, s.best.puzzle.Board.Rows(), s.best.puzzle.Board.Cols()}}
	for ; len(queue) > 0 && s.ctx.Err() == nil; queue = queue[1:] {
		b, isBlank := queue[0], true
		filled := bytes.Repeat([]byte{s.filler}, b.right-b.left)
		for r := b.top; r < b.bottom; r++ {
			isBlank = isBlank && bytes.Equal(s.best.puzzle.Board.Row(r)[b.left:b.right], filled)
		}
		if isBlank {
			continue
		}
		if !s.try(func(d *draft) {
			for _, row := range d.rows[b.top:b.bottom] {
				copy(row[b.left:], filled)
			}
			if s.best.puzzle.Kind == puzzle.Unicorn { // whose board may hold only the first L letters
				d.param = max(d.param, int(s.filler-'A')+1)
			}
		}) {
			queue = append(queue, b.halves()...)
		}
	}
}
