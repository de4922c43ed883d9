package boundary

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// A cell is a place on the board, or the step from one place to another.
type cell struct{ row, col int }

func (c cell) plus(step cell) cell { return cell{c.row + step.row, c.col + step.col} }

// A frame is a board's shape.
type frame struct{ rows, cols int }

func (f frame) holds(c cell) bool {
	return 0 <= c.row && c.row < f.rows && 0 <= c.col && c.col < f.cols
}

func (f frame) index(c cell) int { return c.row*f.cols + c.col }

// mirrors returns a cell, and its images when the board is flipped.
func (f frame) mirrors(c cell) [4]cell {
	bottom, right := f.rows-1-c.row, f.cols-1-c.col
	return [4]cell{c, {c.row, right}, {bottom, c.col}, {bottom, right}}
}

// A survey knows where a puzzle's walks go. Every move can be made backwards, so a cell is on
// a walk at letter i if the word up to i can end there, and the reversed rest can too.
type survey struct {
	puzzle.Puzzle
	frame
	limits puzzle.Limits
	move   dp.Move
	last   int // the index of the word's last letter

	holding           [len(Alphabet)][]cell // the cells of each letter
	forward, backward sweep
	answer            *big.Int
	// walks is their number with no modulus, or a lower bound on it that is past 2⁶⁴.
	walks *big.Int
	// lastDeadEnds is the number of walks that lack only the last letter, if none has that.
	lastDeadEnds *big.Int
}

// A sweep spells the word from one of its ends. Its slices go by the letter's index in the word.
type sweep struct {
	reached [][]bool
	isAlive []bool     // whether any cell is reached
	totals  []*big.Int // under the puzzle's modulus
	states  int        // how many pairs of cell and letter are reached
}

func newSurvey(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) (s *survey, err error) {
	problem := p.Problem()
	s = &survey{Puzzle: p, frame: frame{p.Board.Rows(), p.Board.Cols()}, limits: p.Kind.Limits()}
	s.move, s.last = problem.Move, len(p.Word)-1
	for row := range s.rows {
		for col, letter := range p.Board.Row(row) {
			s.holding[letter-'A'] = append(s.holding[letter-'A'], cell{row, col})
		}
	}
	reversed := []byte(p.Word)
	slices.Reverse(reversed)
	s.forward, err = s.spell(ctx, solver, p.Word)
	if err != nil {
		return nil, err
	}
	s.backward, err = s.spell(ctx, solver, string(reversed))
	if err != nil {
		return nil, err
	}
	slices.Reverse(s.backward.reached)
	slices.Reverse(s.backward.totals)
	slices.Reverse(s.backward.isAlive)
	s.answer, s.walks, s.lastDeadEnds = s.forward.totals[s.last], new(big.Int), new(big.Int)
	problem.Modulus = 0
	switch {
	case s.forward.isAlive[s.last]:
		err = s.countWalks(ctx, solver, problem)
	case s.last > 0 && s.forward.isAlive[s.last-1]:
		problem.Word = p.Word[:s.last]
		var result dp.Result
		result, err = solver.Count(ctx, problem)
		s.lastDeadEnds = result.Count
	}
	return s, err
}

func (s *survey) spell(ctx context.Context, solver *dp.Solver, word string) (w sweep, err error) {
	problem := s.Problem()
	problem.Word = word
	err = solver.Trace(ctx, problem, func(plane *dp.Plane) error {
		reached, before := make([]bool, s.rows*s.cols), w.states
		for _, c := range s.holding[word[plane.Index()]-'A'] {
			if plane.Reached(c.row, c.col) {
				reached[s.index(c)] = true
				w.states++
			}
		}
		w.reached = append(w.reached, reached)
		w.isAlive = append(w.isAlive, w.states > before)
		w.totals = append(w.totals, plane.Total())
		return nil
	})
	return w, err
}

// countWalks stops once more than 2⁶⁴ unfinished walks are sure to finish. The whole count can
// have 800 bits, and would take ten times as long as the rest of the survey.
func (s *survey) countWalks(ctx context.Context, solver *dp.Solver, exact dp.Problem) error {
	enough := errors.New("enough walks")
	err := solver.Trace(ctx, exact, func(plane *dp.Plane) error {
		s.walks = plane.Total()
		if !isWide(s.walks) {
			return nil
		}
		s.walks = new(big.Int)
		for _, c := range s.cellsFor(plane.Index()) {
			if s.onWalk(plane.Index(), c) && isWide(s.walks.Add(s.walks, plane.Count(c.row, c.col))) {
				return enough
			}
		}
		return nil
	})
	if errors.Is(err, enough) {
		return nil
	}
	return err
}

// cellsFor returns the cells that hold the word's letter i.
func (s *survey) cellsFor(i int) []cell { return s.holding[s.Word[i]-'A'] }

// onWalk reports whether a walk of the whole word is on a cell at letter i.
func (s *survey) onWalk(i int, c cell) bool {
	return s.forward.reached[i][s.index(c)] && s.backward.reached[i][s.index(c)]
}

// visits reports whether some walk visits a cell that is wanted.
func (s *survey) visits(wanted func(cell) bool) bool {
	for i := 0; i <= s.last && s.walks.Sign() > 0; i++ {
		if slices.ContainsFunc(s.cellsFor(i), func(c cell) bool { return wanted(c) && s.onWalk(i, c) }) {
			return true
		}
	}
	return false
}

// joins reports whether a step from a wanted cell would join a start of the word to its rest.
// For a move, that means that a walk takes it. For any other step, it means that a solver
// which allows the step counts too many walks.
func (s *survey) joins(step cell, wanted func(from cell) bool) bool {
	for i := range s.last {
		if !s.forward.isAlive[i] || !s.backward.isAlive[i+1] {
			continue
		}
		for _, from := range s.cellsFor(i) {
			to := from.plus(step)
			isJoined := s.holds(to) && s.forward.reached[i][s.index(from)] && s.backward.reached[i+1][s.index(to)]
			if isJoined && wanted(from) {
				return true
			}
		}
	}
	return false
}

func anywhere(cell) bool { return true }
