package generate

import (
	"context"
	"errors"
	"math/big"

	"github.com/batch/batch/cmd/internal/making/boundary"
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

// kindAt returns which puzzle has the given index.
func (s *Spec) kindAt(index int) puzzle.Kind {
	kinds := s.kinds()
	return kinds[index%len(kinds)]
}

func (s *Spec) kinds() []puzzle.Kind {
	if s.Kind != 0 {
		return []puzzle.Kind{s.Kind}
	}
	return takingTurns
}

// Puzzle makes the puzzle with the given index. It is within its statement's limits, unless
// the spec's ranges rule that out. The boundary style takes no size.
func (s *Spec) Puzzle(ctx context.Context, solver *dp.Solver, index int, size Size) (p puzzle.Puzzle, err error) {
	d := boundary.NewDice(s.Seed, index)
	if s.Style == Boundary {
		return boundary.Make(ctx, solver, s.kindAt(index), index/len(s.kinds()), d)
	}
	for range attempts {
		p, err = s.draw(d, s.kindAt(index), size)
		// Under a modulus every answer is legal, and past the other limits none is.
		if err != nil || p.Problem().Modulus != 0 || p.CheckStatement() != nil {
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
func (s *Spec) draw(d boundary.Dice, kind puzzle.Kind, size Size) (puzzle.Puzzle, error) {
	style := s.Style
	if style == Mixed {
		style = boundary.OneOf(d, "planted", "planted", "planted", "planted", "planted",
			"uniform", "uniform", "edge", "edge", "random", "dead-end")
	}
	m := s.measure(d, kind, style, size)
	used := m.letters
	switch style {
	case "uniform":
		used = 1
	case "dead-end":
		used = min(used, alphabet-1) // leaves a letter that is not on the board
	}
	board, err := dp.NewBoard(d.Letters(m.rows*m.cols, boundary.Alphabet[:used]), m.rows, m.cols, m.cols)
	p := puzzle.Puzzle{Kind: kind, Board: board, Param: rulesOf[kind].param(m)}
	switch {
	case err != nil:
	case style == "random" || style == "uniform":
		p.Word = string(d.Letters(m.wordLength, boundary.Alphabet[:used]))
	case style == "planted" || style == "edge":
		if !rulesOf[kind].canMove(p) && style == "planted" {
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
