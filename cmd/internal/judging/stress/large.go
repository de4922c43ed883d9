package stress

// A large puzzle has hundreds of lines and thousands of cells to try, and each run on it is slow.
// The steps here take a few dozen runs, so they come first.

import (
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
	half := dim.length(s.draft()) / 2
	if half == 0 {
		return
	}
	canShrink := cut(half) || cut(1)
	if !canShrink {
		return
	}
	for run := dim.length(s.draft()) / 2; run > 0; {
		wasCut := cut(run)
		if !wasCut {
			run /= 2
		}
	}
}

// blank fills runs of cells with the filler, in reading order and the longest first. Where the failure
// needs a run, it tries the halves.
func (s *shrinker) blank() {
	type run struct{ from, to int }
	cols := s.best.puzzle.Board.Cols()
	queue := []run{{0, s.best.puzzle.Board.Rows() * cols}}
	for ; len(queue) > 0 && s.ctx.Err() == nil; queue = queue[1:] {
		from, to := queue[0].from, queue[0].to
		isBlank := s.try(func(d *draft) {
			for i := from; i < to; i++ {
				cell := &d.rows[i/cols][i%cols]
				if *cell != s.filler && s.best.puzzle.Kind == puzzle.Unicorn { // whose letters are among the first L
					d.param = max(d.param, int(s.filler-'A')+1)
				}
				*cell = s.filler
			}
		})
		if middle := (from + to) / 2; !isBlank && middle > from {
			queue = append(queue, run{from, middle}, run{middle, to})
		}
	}
}
