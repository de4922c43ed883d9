package dp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/batch/batch/dp/internal/task"
)

// A refusal is the total that a solver was denied.
type refusal int64

func (r refusal) Error() string { return fmt.Sprintf("%d bytes are too many", int64(r)) }

// ways are the three calls that make an exact count.
var ways = map[string]func(context.Context, *Solver, Problem) error{
	"Count": func(ctx context.Context, s *Solver, p Problem) error {
		_, err := s.Count(ctx, p)
		return err
	},
	"Trace": func(ctx context.Context, s *Solver, p Problem) error {
		return s.Trace(ctx, p, func(*Plane) error { return nil })
	},
	"CountReference": func(ctx context.Context, s *Solver, p Problem) error {
		_, err := s.CountReference(ctx, p)
		return err
	},
}

// An attempt is what came of a count under a limit. Its work is measured in checks of the context.
type attempt struct {
	peak, refused, work int64
}

func tryWithin(t *testing.T, limit int64, way string, p Problem, tune func(*task.Tuning)) (a attempt) {
	t.Helper()
	solver := tunedSolver(Kernel{}, 0, tune)
	solver.Reserve = func(total int64) error {
		if total > limit {
			return refusal(total)
		}
		a.peak = max(a.peak, total)
		return nil
	}
	ctx := &countdown{Context: t.Context()}
	ctx.left.Store(math.MaxInt64)
	var refused refusal
	if err := ways[way](ctx, solver, p); err != nil && !errors.As(err, &refused) {
		t.Fatal(err)
	}
	a.refused, a.work = int64(refused), math.MaxInt64-ctx.left.Load()
	return a
}

func noForecast(t *task.Tuning) { t.ForecastLimbs = 1 << 30 }

func uniformBoard(side int) Board {
	return randomBoard(rand.New(rand.NewPCG(0, 0)), side, side, 1, false)
}

func TestRefusalIsEarlyAndNamesTheNeed(t *testing.T) {
	for way := range ways {
		if testing.Short() && way != "Count" {
			continue
		}
		for _, move := range []Move{Rook(5), Unicorn()} {
			p := Problem{uniformBoard(20), strings.Repeat("A", 500), move, 0}
			whole := tryWithin(t, math.MaxInt64, way, p, noForecast)
			got := tryWithin(t, whole.peak*3/4, way, p, tunings["measured"])
			if got.refused != whole.peak || got.work > whole.work/4 {
				t.Errorf("%s by %v: got %+v, where the whole count is %+v", way, move, got, whole)
			}
		}
	}
}

func TestShortWordsRefusalNamesTheNeed(t *testing.T) {
	for _, way := range []string{"Count", "Trace"} {
		p := Problem{uniformBoard(30), strings.Repeat("A", 120), Rook(5), 0}
		whole := tryWithin(t, math.MaxInt64, way, p, noForecast)
		if got := tryWithin(t, whole.peak/2, way, p, tunings["measured"]); got.refused != whole.peak {
			t.Errorf("%s: got %+v, where the whole count is %+v", way, got, whole)
		}
	}
}

func TestLongForecastStopsAtTheLimit(t *testing.T) {
	p := Problem{uniformBoard(12), strings.Repeat("A", 20_000), Rook(5), 0}
	for way := range ways {
		whole := tryWithin(t, 100_000, way, p, tunings["measured"])
		got := tryWithin(t, 100_000, way, p, func(t *task.Tuning) { t.ForecastCycles = 1e5 })
		if got.work > whole.work/2 || got.refused > whole.refused || got.refused < whole.refused*9/10 {
			t.Errorf("%s: got %+v, where the whole forecast gives %+v", way, got, whole)
		}
	}
}

// unevenProblems have counts that grow, stall and die out at different points of the word.
func unevenProblems(t *testing.T) []Problem {
	// Walks on the left grow fast and never reach a C. Those on the right are far fewer.
	islands, err := BoardOf("AAAAXXAA", "AAAAXXCX", "AAAAXXBB", "AAAAXXBB")
	if err != nil {
		t.Fatal(err)
	}
	a, b := func(n int) string { return strings.Repeat("A", n) }, strings.Repeat("B", 2500)
	problems := []Problem{
		{islands, a(600) + "C" + b, Rook(1), 0}, {islands, b + "C" + a(600), Rook(1), 0},
		{islands, a(100) + "Z" + a(900), Rook(2), 0}, {islands, a(500) + "C" + a(500), Rook(1), 0},
		{islands, a(1000) + "B", Rook(1), 0}, {uniformBoard(2), a(3000), Bishop(1), 0},
	}
	rng := rand.New(rand.NewPCG(18, 0))
	for _, m := range testMoves()[:10] {
		problems = append(problems, Problem{randomBoard(rng, 9, 8, 2, true), string(randomLetters(rng, 50+rng.IntN(400), 2, true)), m.move, 0})
	}
	return problems
}

func TestWhatFitsIsNeverRefused(t *testing.T) {
	for _, p := range unevenProblems(t) {
		for _, way := range []string{"Count", "Trace"} {
			if testing.Short() && way != "Count" {
				continue
			}
			limit := tryWithin(t, math.MaxInt64, way, p, noForecast).peak
			if got := tryWithin(t, limit, way, p, tunings["forecast"]); got.refused != 0 {
				t.Errorf("%s, %s: %d bytes were refused, though %d are enough", way, describe(p), got.refused, limit)
			}
		}
		if !testing.Short() {
			agreesWithReference(t, p, tunings["forecast"], 1, 2)
		}
	}
}

func TestLongWordThatDiesNeedsLittleMemory(t *testing.T) {
	long := strings.Repeat("A", 3000)
	for _, word := range []string{long + "B", long + "B" + long[:1000], long[:1000] + "B" + long} {
		solver := Solver{Reserve: func(total int64) error {
			if total > 64<<10 {
				return refusal(total)
			}
			return nil
		}}
		if got, err := solver.Count(t.Context(), Problem{uniformBoard(12), word, Rook(5), 0}); err != nil || got.Count.Sign() != 0 {
			t.Errorf("B at %d of %d: got %v, %v", strings.Index(word, "B"), len(word), got.Count, err)
		}
	}
}
