package puzzle

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/batch/batch/dp"
)

// Limits are the largest values that a puzzle's statement allows.
type Limits struct {
	Side       int // N and M
	Param      int // L or K
	WordLength int
	Answer     int64
}

// Limits returns the limits in the puzzle's statement.
func (k Kind) Limits() Limits { return k.format().limits }

// CheckStatement returns the first of its statement's limits that the puzzle passes, or nil.
// It does not solve the puzzle, so the limit on the answer is left to the caller.
func (p Puzzle) CheckStatement() error {
	format, limits := p.Kind.format(), p.Kind.Limits()
	for _, size := range [...]struct {
		name         string
		value, limit int
	}{
		{"N", p.Board.Rows(), limits.Side},
		{"M", p.Board.Cols(), limits.Side},
		{format.paramName, p.Param, limits.Param},
		{"the word's length", len(p.Word), limits.WordLength},
	} {
		if size.value > size.limit {
			return fmt.Errorf("%s is %d, past the statement's limit of %d", size.name, size.value, size.limit)
		}
	}
	return p.checkAlphabet()
}

// checkAlphabet returns an error if the board holds a letter that its header rules out.
func (p Puzzle) checkAlphabet() error {
	format := p.Kind.format()
	if !format.paramIsAlphabet {
		return nil
	}
	for r := range p.Board.Rows() {
		if letter := slices.Max(p.Board.Row(r)); int(letter-'A') >= p.Param {
			return fmt.Errorf("row %d holds %c, past the statement's limit of the first %s = %d letters", r+1, letter,
				format.paramName, p.Param)
		}
	}
	return nil
}

// PassedLimit describes the first of its statement's limits that a puzzle passes, the answer's
// included. It is empty for a puzzle that a judge could give.
func (p Puzzle) PassedLimit(ctx context.Context, solver *dp.Solver) (string, error) {
	if passed := p.CheckStatement(); passed != nil {
		return passed.Error(), nil
	}
	problem, limit := p.Problem(), p.Kind.Limits().Answer
	if problem.Modulus != 0 && problem.Modulus-1 <= uint64(limit) {
		return "", nil // no remainder can pass it
	}
	result, err := solver.Count(ctx, problem)
	if err != nil || result.Count.Cmp(big.NewInt(limit)) <= 0 {
		return "", err
	}
	return fmt.Sprintf("the answer is %v, past the statement's limit of %d", result.Count, limit), nil
}
