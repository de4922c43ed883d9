package dp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"

	"github.com/batch/batch/dp/internal/board"
)

// MaxModulus is the largest modulus: two remainders must add up within 64 bits.
const MaxModulus = math.MaxInt64

// A Problem asks in how many ways Move can spell Word on Board.
type Problem struct {
	Board   Board
	Word    string // one or more of the capitals A to Z
	Move    Move
	Modulus uint64 // 0 for the exact count
}

// Count returns the number of walks. A large board is counted on all cores.
// It fails if the problem is incomplete, or with the context's error.
func (p Problem) Count(ctx context.Context) (*big.Int, error) {
	solver := Solver{Cores: runtime.GOMAXPROCS(0)}
	result, err := solver.Count(ctx, p)
	return result.Count, err
}

func (p *Problem) validate() error {
	switch {
	case p.Board.board.Size() == 0:
		return errors.New("the problem has no board")
	case p.Word == "" || !board.AllCapitals([]byte(p.Word)):
		return errors.New("the word must be one or more of the capitals A to Z")
	case p.Move == Move{}:
		return errors.New("the problem has no move")
	case p.Modulus > MaxModulus:
		return fmt.Errorf("the modulus %d is past the limit of 2^63 - 1", p.Modulus)
	}
	return nil
}
