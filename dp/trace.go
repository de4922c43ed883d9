package dp

import (
	"context"
	"math/big"
	"runtime"

	"github.com/batch/batch/dp/internal/general"
)

// A Plane is the counts after one letter of the word. It is valid only until the function
// that was handed it returns.
type Plane struct{ view general.View }

// Index returns the letter's place in the word, from 0.
func (p *Plane) Index() int { return p.view.Index }

// Total returns the sum of all counts, under the problem's modulus.
func (p *Plane) Total() *big.Int { return new(big.Int).Set(p.view.Total) }

// Count returns the number of walks that spell the word so far and end at a cell, under the
// problem's modulus. Rows and columns are counted from 0.
func (p *Plane) Count(row, col int) *big.Int { return p.view.Count(row, col) }

// Reached reports whether any such walk ends at a cell, even if the modulus makes its count 0.
func (p *Plane) Reached(row, col int) bool { return p.view.Reached(row, col) }

// Trace calls visit with the plane of each letter of the word, in order.
// It ends at the first error, which may be visit's.
func (p Problem) Trace(ctx context.Context, visit func(*Plane) error) error {
	solver := Solver{Cores: runtime.GOMAXPROCS(0)}
	return solver.Trace(ctx, p, visit)
}

// Trace is [Problem.Trace] with the solver's settings and buffers. visit must not use the solver.
func (s *Solver) Trace(ctx context.Context, p Problem, visit func(*Plane) error) error {
	t, err := s.begin(ctx, p)
	if err != nil {
		return err
	}
	defer s.end()
	var plane Plane
	return s.state.general.Trace(t, func(view general.View) error {
		plane.view = view
		return visit(&plane)
	})
}
