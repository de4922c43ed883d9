package dp

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
)

func TestOldBuffersSpoilNoAnswer(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 0))
	var solver Solver
	problems := 400
	if testing.Short() {
		problems = 120
	}
	for i := range problems {
		m, letters := testMoves()[rng.IntN(8)], 1+rng.IntN(12)
		board := randomBoard(rng, 1+rng.IntN(50), 1+rng.IntN(50), letters, true)
		p := Problem{board, string(randomLetters(rng, 1+rng.IntN(30), letters, true)), m.move, testModuli[i%5]}
		solver.Stripes = rng.IntN(4)
		want, _ := p.CountReference(t.Context())
		if got, err := solver.Count(t.Context(), p); err != nil || got.Count.Cmp(want) != 0 {
			t.Fatalf("problem %d, %s: got %v, %v; want %v", i, describe(p), got.Count, err, want)
		}
		if i%100 == 99 {
			solver.Free()
		}
	}
}

// countdown is a context that is cancelled after its error has been asked for some number of times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (f *countdown) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationAtAnyMomentGivesNoAnswer(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 0))
	board, word := randomBoard(rng, 20, 20, 4, true), "CB"+strings.Repeat("A", 38)+"CA"
	unicorn := Problem{board, word, Unicorn(), 1_000_000_007}
	for i, p := range []Problem{unicorn, unicorn, {board, word, Rook(5), 0}, {board, word, Queen(9), MaxModulus}} {
		want, _ := p.CountReference(t.Context())
		solver := tunedSolver(Kernel{}, 2, tunings["tiny chunks"])
		if i == 0 {
			tunings["unicorn packed"](solver.state.task.Tuning)
		}
		for checks := int64(0); ; checks += 1 + checks/20 {
			ctx := &countdown{Context: t.Context()}
			ctx.left.Store(checks)
			got, err := solver.Count(ctx, p)
			if err == nil {
				if got.Count.Cmp(want) != 0 || checks < int64(len(word)) {
					t.Errorf("%v: got %v after %d checks, want %v", p.Move, got.Count, checks, want)
				}
				break
			}
			if !errors.Is(err, context.Canceled) || ctx.left.Load() < -50 {
				t.Fatalf("%v: got %v, %d checks after cancellation", p.Move, err, -ctx.left.Load())
			}
		}
	}
}

func TestDeadWalkStopsEarly(t *testing.T) {
	board, _ := BoardOf("AAAAA", "AAAAA", "AAAAA")
	for _, move := range []Move{Unicorn(), Rook(2)} {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(100)
		if got, err := (Problem{board, "AB" + strings.Repeat("A", 1000), move, 7}).Count(ctx); err != nil || got.Sign() != 0 {
			t.Errorf("%v: got %v, %v", move, got, err)
		}
	}
}

func TestOnlyLargeBoardsAreStriped(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 0))
	for side, want := range map[int]int{300: 1, 400: 2, 1200: 4} {
		solver := Solver{Cores: 4}
		got, err := solver.Count(t.Context(), Problem{randomBoard(rng, side, side, 2, false), "AB", Unicorn(), 7})
		if err != nil || got.Stripes != want {
			t.Errorf("side %d: got %d stripes, %v; want %d", side, got.Stripes, err, want)
		}
	}
}

func TestIncompleteProblems(t *testing.T) {
	board, _ := BoardOf("AB")
	for want, p := range map[string]Problem{
		"no board": {Board{}, "A", Unicorn(), 0},
		"the word": {board, "", Unicorn(), 0},
		"capitals": {board, "Ab", Unicorn(), 0},
		"no move":  {board, "A", Rook(0), 0},
		"modulus":  {board, "A", Unicorn(), 1 << 63},
	} {
		_, countErr := p.Count(t.Context())
		_, referenceErr := p.CountReference(t.Context())
		for _, err := range []error{countErr, referenceErr, p.Trace(t.Context(), nil)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestMisuseGivesNoWrongAnswer(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 0))
	for _, m := range testMoves()[:2] {
		first, second := Problem{randomBoard(rng, 5, 5, 2, false), "ABA", m.move, 1 << 30}, Problem{randomBoard(rng, 6, 5, 1, false), "AAA", m.move, 1 << 30}
		var solver Solver
		err := solver.Trace(t.Context(), first, func(*Plane) error {
			_, err := solver.Count(t.Context(), second)
			return err
		})
		if _, countErr := solver.Count(t.Context(), first); !errors.Is(err, errBusy) || countErr != nil {
			t.Fatalf("within a trace: %v; after it: %v", err, countErr)
		}
		copied := solver
		if got, err := copied.Count(t.Context(), second); err != nil || got.Count.Cmp(search(second.Board, "AAA", m.allows)) != 0 {
			t.Errorf("a copy counts %v, %v", got.Count, err)
		}
	}
}
