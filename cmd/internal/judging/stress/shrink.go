package stress

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
	"github.com/batch/batch/pipeline/schedule"
)

// A shrinker tries simpler puzzles, and keeps each that is still legal and fails in the same
// way. Every change makes the puzzle shorter, blanks cells, or lowers a number or a letter, so it ends.
type shrinker struct {
	ctx    context.Context
	solver *program.Solver
	engine dp.Solver
	best   trial
	gains  int
	// filler is the letter of the cells that do not matter. It is A unless the board is large.
	filler byte
}

// shrink makes a failure as simple as it can in the time, and reports whether no change is left to try.
func shrink(ctx context.Context, solver *program.Solver, f *failure, limit time.Duration) (finished bool) {
	if f.verdict.Status != pipeline.Timeout {
		return shrinkWith(ctx, solver, f, limit)
	}
	if f.verdict.Wall > limit {
		return false // no smaller puzzle could fail in the time
	}
	// Without a margin, the result would be a puzzle that fails only every other time.
	lenient, first := *solver, f.trial
	lenient.Limits.CPU, lenient.Limits.Wall = solver.Limits.CPU*3/2, solver.Limits.Wall*3/2
	finished = shrinkWith(ctx, &lenient, f, limit)
	f.verdict, f.limits = first.verdict, first.limits
	return finished
}

func shrinkWith(ctx context.Context, solver *program.Solver, f *failure, limit time.Duration) (finished bool) {
	ctx, cancel := schedule.WithTimeout(ctx, limit)
	defer cancel()
	s := shrinker{ctx: ctx, solver: solver, best: f.trial, filler: 'A'}
	isStuck := s.shrinkLarge()
	for before := -1; s.gains > before && ctx.Err() == nil; {
		before = s.gains
		for _, d := range dimensions {
			s.cut(d)
		}
		if !isLarge(s.best.puzzle) {
			s.filler = 'A'
		}
		s.mergeLetters()
		s.lowerParam()
		if s.gains == before { // single letters and cells are the last resort
			s.simplifyWord()
			s.blank()
		}
	}
	finished = ctx.Err() == nil
	f.trial, f.isTrimmed = s.best, finished || isStuck
	return finished
}

// A draft is a copy of a puzzle that can be changed.
type draft struct {
	rows  [][]byte
	word  []byte
	param int
}

func (s *shrinker) draft() *draft {
	p := s.best.puzzle
	d := &draft{word: []byte(p.Word), param: p.Param}
	for r := range p.Board.Rows() {
		d.rows = append(d.rows, slices.Clone(p.Board.Row(r)))
	}
	return d
}

// A dimension is the rows, the columns or the letters of the word.
type dimension struct {
	length func(*draft) int
	remove func(d *draft, from, to int)
}

var dimensions = []dimension{
	{func(d *draft) int { return len(d.rows) }, func(d *draft, i, j int) { d.rows = slices.Delete(d.rows, i, j) }},
	{func(d *draft) int { return len(d.rows[0]) }, func(d *draft, from, to int) {
		for r, row := range d.rows {
			d.rows[r] = slices.Delete(row, from, to)
		}
	}},
	{func(d *draft) int { return len(d.word) }, func(d *draft, i, j int) { d.word = slices.Delete(d.word, i, j) }},
}

// try changes the best puzzle, and reports whether it has that change now.
func (s *shrinker) try(change func(*draft)) bool {
	if s.ctx.Err() != nil {
		return false
	}
	d := s.draft()
	change(d)
	cols := len(d.rows[0])
	board, err := dp.NewBoard(bytes.Join(d.rows, nil), len(d.rows), cols, cols)
	t := trial{puzzle: puzzle.Puzzle{Kind: s.best.puzzle.Kind, Board: board, Word: string(d.word), Param: d.param}}
	if err == nil && bytes.Equal(t.puzzle.Bytes(), s.best.puzzle.Bytes()) {
		return true
	}
	// A puzzle that the flags took past the limits may pass through others that are.
	isLegal := err == nil && t.solve(s.ctx, &s.engine) == nil && (t.pastLimit == "" || s.best.pastLimit != "")
	if !isLegal || t.runSolver(s.ctx, s.solver) != nil || t.verdict.Manner != s.best.verdict.Manner {
		return false
	}
	s.best = t
	s.gains++
	return true
}

// cut deletes runs of rows, columns or letters: halves first, and single ones last.
func (s *shrinker) cut(dim dimension) {
	left := dim.length(s.draft())
	for run := left / 2; run > 0 && s.ctx.Err() == nil; run /= 2 {
		for to := left; to >= run && left > run; to -= run {
			if s.try(func(d *draft) { dim.remove(d, to-run, to) }) {
				left -= run
			}
		}
	}
}

// mergeLetters turns every letter into A at once, or else each into an earlier one. A large board's filler stays apart.
func (s *shrinker) mergeLetters() {
	large := isLarge(s.best.puzzle)
	if !large && s.replace(boundary.Alphabet, 'A') {
		return
	}
	used := func(letter byte) bool { return bytes.IndexByte(s.best.puzzle.Bytes(), letter) >= 0 }
	for from := byte('B'); from <= 'Z'; from++ {
		// The first unused letter is the last worth trying: it only renames.
		for to, renamed := byte('A'), false; to < from && used(from) && !renamed; to++ {
			if !large || from != s.filler && to != s.filler {
				renamed = !used(to)
				s.replace(string(from), to)
			}
		}
	}
}

func (s *shrinker) replace(letters string, with byte) bool {
	return s.try(func(d *draft) {
		for _, line := range append(d.rows, d.word) {
			for i, letter := range line {
				if strings.IndexByte(letters, letter) >= 0 {
					line[i] = with
				}
			}
		}
	})
}

func (s *shrinker) lowerParam() {
	const worthTrying = 26
	for param := 1; param < s.best.puzzle.Param && param <= worthTrying; param++ {
		s.try(func(d *draft) { d.param = param })
	}
}

func (s *shrinker) simplifyWord() {
	for i := range len(s.best.puzzle.Word) {
		s.try(func(d *draft) { d.word[i] = 'A' })
	}
}
