package generate

import (
	"context"
	"errors"
	"math/big"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Size narrows the puzzles of a spec, for those who want small ones first.
type Size struct {
	// Most, if set, caps the sides and the word, as far as the spec's ranges allow.
	Most int
	// Largest asks for the longest sides and word that the spec allows.
	Largest bool
}

// attempts is how many puzzles are drawn in search of one whose answer is within its limit.
const attempts = 40

// KindAt returns which puzzle has the given index.
func (s *Spec) KindAt(index int) puzzle.Kind {
	switch {
	case s.Kind != 0:
		return s.Kind
	case index%2 == 0:
		return puzzle.Unicorn
	}
	return puzzle.LetterBoard
}

// Puzzle makes the puzzle with the given index. It is within its statement's limits, unless
// the spec's ranges rule that out.
func (s *Spec) Puzzle(ctx context.Context, solver *dp.Solver, index int, size Size) (p puzzle.Puzzle, err error) {
	d := newDice(s.Seed, index)
	for range attempts {
		if p, err = s.draw(d, s.KindAt(index), size); err != nil || p.Kind == puzzle.Unicorn || p.CheckStatement() != nil {
			return p, err
		}
		length, err := longestLegalWord(ctx, solver, p)
		if err != nil || length >= max(1, s.WordLength.Min) {
			p.Word = p.Word[:length]
			return p, err
		}
	}
	return p, nil
}

// longestLegalWord returns the length of the longest start of the word whose answer is within the limit.
func longestLegalWord(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) (length int, err error) {
	limit := big.NewInt(p.Kind.Limits().Answer)
	result, err := solver.Count(ctx, p.Problem())
	if err != nil || result.Count.Cmp(limit) <= 0 {
		return len(p.Word), err
	}
	err = solver.Trace(ctx, p.Problem(), func(plane *dp.Plane) error {
		if plane.Total().Cmp(limit) <= 0 {
			length = plane.Index() + 1
		}
		return nil
	})
	return length, err
}

// draw makes a puzzle without regard to its answer.
func (s *Spec) draw(d dice, kind puzzle.Kind, size Size) (puzzle.Puzzle, error) {
	style := s.Style
	if style == "mixed" {
		style = oneOf(d, "planted", "planted", "planted", "planted", "planted", "uniform", "uniform", "edge", "edge", "random", "dead-end")
	}
	m := s.measure(d, kind, style, size)
	used := m.letters
	switch style {
	case "uniform":
		used = 1
	case "dead-end":
		used = min(used, alphabet-1) // leaves a letter that is not on the board
	}
	board, err := dp.NewBoard(d.letters(m.rows*m.cols, used), m.rows, m.cols, m.cols)
	p := puzzle.Puzzle{Kind: kind, Board: board, Param: m.reach}
	if kind == puzzle.Unicorn {
		p.Param = m.letters
	}
	switch {
	case err != nil:
	case style == "random" || style == "uniform":
		p.Word = string(d.letters(m.wordLength, used))
	case style == "planted" || style == "edge":
		if !canMove(p) && style == "planted" {
			m.wordLength = max(1, s.WordLength.Min) // only one letter can be spelled here
		}
		p.Word = walk(d, p, m.wordLength)
	case style == "dead-end":
		p.Word = walk(d, p, m.wordLength)[1:] + string(rune('A'+used))
	default:
		err = errors.New("unknown style " + style)
	}
	return p, err
}
