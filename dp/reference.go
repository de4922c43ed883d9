package dp

import (
	"context"
	"math/big"

	"github.com/batch/batch/dp/internal/reference"
)

// CountReference returns the same number as [Problem.Count] from a plain, slow engine that
// shares no arithmetic with it: a summed-area table, and a walk along each diagonal.
func (p Problem) CountReference(ctx context.Context) (*big.Int, error) {
	return new(Solver).CountReference(ctx, p)
}

// CountReference is [Problem.CountReference] under the solver's Reserve. It first frees
// the solver's buffers, to make room for its own.
func (s *Solver) CountReference(ctx context.Context, p Problem) (*big.Int, error) {
	if s.busy {
		return nil, errBusy
	}
	if err := p.validate(); err != nil {
		return nil, err
	}
	problem := reference.Problem{
		Rows: p.Board.rows, Cols: p.Board.cols, Row: p.Board.Row, Word: p.Word, Modulus: p.Modulus,
		Piece: reference.Piece{Unicorn: p.Move.piece == unicorn, Leap: [2]int{p.Move.short, p.Move.long}},
	}
	if p.Move.ridesLines() {
		problem.Piece.Straight = p.Move.reach
	}
	if p.Move.ridesDiagonals() {
		problem.Piece.Diagonal = p.Move.reach
	}
	s.Free()
	return reference.Count(ctx, problem, func(total int64) error {
		if s.Reserve == nil {
			return nil
		}
		return s.Reserve(total)
	})
}
