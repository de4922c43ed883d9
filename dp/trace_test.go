package dp

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTraceShowsEveryPlane(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 0))
	for _, m := range testMoves()[:12] {
		board, word := randomBoard(rng, 5, 7, 2, true), string(randomLetters(rng, 40, 2, true))
		var exact []*big.Int // every cell of every plane
		for _, modulus := range []uint64{0, 1, 2, MaxModulus} {
			cell := 0
			err := Problem{board, word, m.move, modulus}.Trace(t.Context(), func(p *Plane) error {
				sum := new(big.Int)
				for i := range board.board.Size() {
					count := p.Count(i/7, i%7)
					if modulus == 0 {
						exact = append(exact, count)
					}
					if count.Cmp(modulo(exact[cell], modulus)) != 0 || p.Reached(i/7, i%7) != (exact[cell].Sign() > 0) {
						t.Fatalf("%v modulo %d, plane %d, cell %d: got %v, exactly %v", m.move, modulus, p.Index(), i, count, exact[cell])
					}
					sum.Add(sum, count)
					cell++
				}
				if want := modulo(search(board, word[:p.Index()+1], m.allows), modulus); p.Total().Cmp(want) != 0 || modulo(sum, modulus).Cmp(want) != 0 {
					t.Fatalf("%v modulo %d, plane %d: total %v, sum %v, want %v", m.move, modulus, p.Index(), p.Total(), sum, want)
				}
				return nil
			})
			if err != nil || cell != len(word)*board.board.Size() {
				t.Fatalf("saw %d cells, %v", cell, err)
			}
		}
	}
}

func TestTraceStopsAtVisitsError(t *testing.T) {
	board, _ := BoardOf("AA")
	enough, visits := errors.New("enough"), 0
	err := Problem{board, strings.Repeat("A", 9), Rook(1), 0}.Trace(t.Context(), func(*Plane) error { visits++; return enough })
	if !errors.Is(err, enough) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}
