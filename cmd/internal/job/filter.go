package job

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// A Filter leaves out inputs by what they hold. The zero value leaves out none.
type Filter struct {
	Only         puzzle.Kind
	WithinLimits bool
}

// ErrLeftOut is the end of an input that gets no row.
var ErrLeftOut = errors.New("the file is left out")

// Admit returns ErrLeftOut for a puzzle that the filter leaves out.
func (f Filter) Admit(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) error {
	if f.Only != 0 && p.Kind != f.Only {
		return ErrLeftOut
	}
	if !f.WithinLimits {
		return nil
	}
	passed, err := PassedLimit(ctx, solver, p)
	if passed != "" {
		return ErrLeftOut
	}
	return err
}

// Flags returns the flags that would ask for this filter.
func (f Filter) Flags() (flags []string) {
	if f.Only != 0 {
		flags = append(flags, "--only", f.Only.String())
	}
	if f.WithinLimits {
		flags = append(flags, "--within-limits")
	}
	return flags
}

// NothingLeft is the error of a command whose files were all left out.
func (f Filter) NothingLeft(files int) error {
	return fmt.Errorf("no input is left: %s leaves out all %d", strings.Join(f.Flags(), " "), files)
}

// PassedLimit describes the first of its statement's limits that a puzzle passes, the answer's
// included. It is empty for a puzzle that a judge could give.
func PassedLimit(ctx context.Context, solver *dp.Solver, p puzzle.Puzzle) (string, error) {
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
