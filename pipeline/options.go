package pipeline

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// Options say what is done with each file. The zero value is batch run without flags.
type Options struct {
	Rules
	Filter
	// Repeat is how often to count. A row has the median of the times.
	Repeat int
	// Timeout is for each stage of a file's work: opening it, reading it, and each count. 0 is no limit.
	Timeout time.Duration
	// Verify counts again with a plain engine, and fails a file on which the two differ.
	Verify bool
	// Digest gives each row its puzzle's digest.
	Digest bool
}

// Rules replace a puzzle's own move or arithmetic. The zero value replaces nothing.
type Rules struct {
	Move    dp.Move
	Modulus uint64
	Exact   bool
}

// Problem returns what is to be counted for a puzzle.
func (r Rules) Problem(p puzzle.Puzzle) dp.Problem {
	problem := p.Problem()
	if r.Move != (dp.Move{}) {
		problem.Move = r.Move
	}
	if r.Modulus != 0 || r.Exact {
		problem.Modulus = r.Modulus
	}
	return problem
}

// Flags returns the flags of batch that ask for the rules.
func (r Rules) Flags() (flags []string) {
	if r.Move != (dp.Move{}) {
		flags = append(flags, "--move", r.Move.String())
	}
	if r.Modulus != 0 {
		flags = append(flags, "--mod", strconv.FormatUint(r.Modulus, 10))
	}
	if r.Exact {
		flags = append(flags, "--exact")
	}
	return flags
}

// A Filter leaves out files by what they hold. The zero value leaves out none.
type Filter struct {
	Only         puzzle.Kind
	WithinLimits bool // of the puzzle's statement
}

// ErrLeftOut is the end of a file whose status is [LeftOut].
var ErrLeftOut = errors.New("the file is left out")

func (f Filter) admit(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) error {
	if f.Only != 0 && p.Kind != f.Only {
		return ErrLeftOut
	}
	if !f.WithinLimits {
		return nil
	}
	passed, err := p.PassedLimit(ctx, solver)
	if passed != "" {
		return ErrLeftOut
	}
	return err
}
