package dp

import (
	"context"
	"math/big"
	"math/bits"
	"runtime"
	"slices"
)

// A Plane is the counts after one letter of the word. It is valid only until the function
// that was handed it returns.
type Plane struct {
	index           int
	engine          *generalEngine
	counts, reached *walk
	total           *big.Int
}

// Index returns the letter's place in the word, from 0.
func (p *Plane) Index() int { return p.index }

// Total returns the sum of all counts, under the problem's modulus.
func (p *Plane) Total() *big.Int { return new(big.Int).Set(p.total) }

// Count returns the number of walks that spell the word so far and end at a cell, under the
// problem's modulus. Rows and columns are counted from 0.
func (p *Plane) Count(row, col int) *big.Int {
	at, limbBits := p.at(row, col), p.counts.arithmetic.limbBits
	// Limbs may overlap, so they are added up from the lowest, and the finished bytes set aside.
	digits := make([]byte, 0, 8*len(p.counts.limbs)+16)
	var sum wideSum
	var shift uint
	takeByte := func() {
		digits = append(digits, byte(sum.low))
		sum = wideSum{sum.high >> 8, sum.low>>8 | sum.high<<56}
	}
	for _, limb := range p.counts.limbs {
		sum = sum.plus(bits.Mul64(limb.counts[at], 1<<shift))
		for shift += limbBits; shift >= 8; shift -= 8 {
			takeByte()
		}
	}
	for sum != (wideSum{}) {
		takeByte()
	}
	slices.Reverse(digits)
	return p.counts.arithmetic.reduce(new(big.Int).SetBytes(digits))
}

// Reached reports whether any such walk ends at a cell, even if the modulus makes its count 0.
func (p *Plane) Reached(row, col int) bool {
	at := p.at(row, col)
	for _, plane := range p.reached.limbs {
		if plane.counts[at] != 0 {
			return true
		}
	}
	return false
}

func (p *Plane) at(row, col int) int {
	if uint(row) >= uint(p.engine.rows) || uint(col) >= uint(p.engine.cols) {
		panic("dp: the cell is not on the board")
	}
	return p.engine.at(row, col)
}

// Trace calls visit with the plane of each letter of the word, in order.
// It ends at the first error, which may be visit's.
func (p Problem) Trace(ctx context.Context, visit func(*Plane) error) error {
	solver := Solver{Cores: runtime.GOMAXPROCS(0)}
	return solver.Trace(ctx, p, visit)
}

// Trace is [Problem.Trace] with the solver's settings and buffers. visit must not use the solver.
func (s *Solver) Trace(ctx context.Context, p Problem, visit func(*Plane) error) error {
	if err := s.begin(ctx, p); err != nil {
		return err
	}
	defer s.end()
	e := &s.general
	if err := e.start(&s.workshop); err != nil {
		return err
	}
	plane := Plane{engine: e, counts: &e.forward, reached: &e.forward}
	if p.Modulus != 0 {
		plane.reached = new(walk)
	}
	advance := func(w *walk, a arithmetic) error {
		if plane.index == 0 {
			return e.seed(w, a, p.Word[0])
		}
		return e.step(w, p.Word[plane.index])
	}
	for plane.index = range len(p.Word) {
		err := advance(plane.counts, e.arithmeticFor(p.Modulus))
		if err == nil && p.Modulus != 0 {
			err = advance(plane.reached, reachability)
		}
		if err == nil {
			plane.total, err = e.total(plane.counts)
		}
		if err == nil {
			err = visit(&plane)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
