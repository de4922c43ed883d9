package dp

import (
	"context"
	"math/big"

	"github.com/batch/batch/dp/internal/move"
	"github.com/batch/batch/dp/internal/reference"
)

// CountReference returns the same number as [Problem.Count] from a plain, slow engine that
// shares no arithmetic with it: a summed-area table, and a walk along each diagonal.
func (p Problem) CountReference(ctx context.Context) (*big.Int, error) {
	return new(Solver).CountReference(ctx, p)
}

// CountReference is [Problem.CountReference] under the solver's Reserve. It first frees
// the solver's buffers, to make room for its own. For a long exact count, it needs
// no less memory than [Solver.Count] does at its start.
func (s *Solver) CountReference(ctx context.Context, p Problem) (*big.Int, error) {
	problem := p.forReference()
	if err := s.reserveForReference(ctx, p, problem.Bytes); err != nil {
		return nil, err
	}
	s.Free()
	return reference.Count(ctx, problem, func(total int64) error {
		if s.Reserve == nil {
			return nil
		}
		return s.Reserve(total)
	})
}

// reserveForReference checks the problem, and refuses it at once if its counts will grow too
// wide. The general engine foresees their width, which has no bearing on the answer.
func (s *Solver) reserveForReference(ctx context.Context, p Problem, bytesFor func(bits int) int64) error {
	t, err := s.begin(ctx, p)
	if err != nil {
		return err
	}
	defer s.end()
	if p.Modulus != 0 || s.Reserve == nil {
		return nil
	}
	return s.state.general.ReserveForWidth(t, bytesFor)
}

func (p Problem) forReference() reference.Problem {
	m := p.Move.move
	piece := reference.Piece{Unicorn: m.Piece == move.Unicorn, Leap: [2]int{m.Short, m.Long}}
	if m.RidesLines() {
		piece.Straight = m.Reach
	}
	if m.RidesDiagonals() {
		piece.Diagonal = m.Reach
	}
	return reference.Problem{Rows: p.Board.Rows(), Cols: p.Board.Cols(), Row: p.Board.Row, Word: p.Word, Piece: piece, Modulus: p.Modulus}
}
