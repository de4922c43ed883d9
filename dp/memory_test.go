package dp

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

func heap() (live, allocated int64) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc), int64(stats.TotalAlloc)
}

func TestBuffersAreReused(t *testing.T) {
	rng := rand.New(rand.NewPCG(16, 0))
	for _, move := range []Move{Unicorn(), Rook(5), Queen(Unlimited)} {
		var solver Solver
		allocatedBy := func(side int) int64 {
			p := Problem{randomBoard(rng, side, side, 2, false), "ABBA", move, 1_000_000_007}
			_, before := heap()
			if _, err := solver.Count(t.Context(), p); err != nil {
				t.Fatal(err)
			}
			_, after := heap()
			return after - before
		}
		first, again, smaller := allocatedBy(500), allocatedBy(500), allocatedBy(400)
		solver.Free()
		freed := allocatedBy(500)
		if again > first/10 || smaller > first/10 || freed < first/2 {
			t.Errorf("%v allocated %d bytes, then %d, then %d for a smaller board, and %d after Free", move, first, again, smaller, freed)
		}
	}
}

// Whenever Reserve is called, and at the end, the heap holds no more than what was last reserved.
// In particular, a buffer that is outgrown is let go before the next is asked for.
func TestSolverHoldsOnlyWhatItReserved(t *testing.T) {
	const slack = 256 << 10
	rng := rand.New(rand.NewPCG(17, 0))
	problems := []Problem{
		{randomBoard(rng, 100, 100, 1, false), strings.Repeat("A", 400), Rook(5), 0},
		{randomBoard(rng, 600, 600, 20, false), "ABC", Unicorn(), 7},
		{randomBoard(rng, 500, 500, 2, false), "ABA", Queen(Unlimited), MaxModulus},
		{randomBoard(rng, 1600, 1600, 2, false), "AB", Unicorn(), 7},
	}
	var reserved int64
	base, _ := heap()
	solver := Solver{Reserve: func(total int64) error {
		if live, _ := heap(); total > 2*reserved && reserved > 4<<20 && live-base > slack {
			t.Errorf("%d bytes are still held when %d are asked for in their place", live-base, total)
		}
		reserved = total
		return nil
	}}
	for _, p := range problems {
		if _, err := solver.Count(t.Context(), p); err != nil {
			t.Fatal(err)
		}
		if live, _ := heap(); live-base > reserved+slack || live-base < reserved/2 {
			t.Errorf("%v: %d bytes are held, and %d reserved", p.Move, live-base, reserved)
		}
	}
	runtime.KeepAlive(&solver)
	runtime.KeepAlive(problems)
}

func memoryOf(t *testing.T, p Problem) (held int64) {
	t.Helper()
	solver := Solver{Reserve: func(total int64) error { held = total; return nil }}
	if _, err := solver.Count(t.Context(), p); err != nil {
		t.Fatal(err)
	}
	return held
}

func TestMemoryDoesNotGrowWithTheWord(t *testing.T) {
	board := randomBoard(rand.New(rand.NewPCG(8, 0)), 40, 40, 1, false)
	for _, move := range []Move{Unicorn(), Rook(3), Queen(Unlimited)} {
		short := memoryOf(t, Problem{board, "AA", move, 1_000_000_007})
		if long := memoryOf(t, Problem{board, strings.Repeat("A", 500), move, 1_000_000_007}); long != short || short == 0 {
			t.Errorf("%v: %d bytes for 2 letters, %d for 500", move, short, long)
		}
	}
}

func TestOneColumnPaysForNoPadding(t *testing.T) {
	const rows = 100_000
	board := randomBoard(rand.New(rand.NewPCG(9, 0)), rows, 1, 2, false)
	for _, move := range []Move{Unicorn(), Rook(5), Rook(Unlimited)} {
		if held := memoryOf(t, Problem{board, "ABA", move, 1_000_000_007}); held > 28*rows {
			t.Errorf("%v: %d bytes for each cell", move, held/rows)
		}
	}
}

func TestFlatBoardsCostTheSameOnManyCores(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 0))
	for _, rows := range []int{1, 2, 64} {
		board := randomBoard(rng, rows, 2_000_000/rows, 1, false)
		for _, move := range []Move{Unicorn(), Rook(5)} {
			var held int64
			solver := Solver{Cores: 64, Reserve: func(total int64) error { held = total; return nil }}
			if _, err := solver.Count(t.Context(), Problem{board, "AA", move, 7}); err != nil || held > 37*2_000_000 {
				t.Errorf("%v on %d rows: %d bytes, %v", move, rows, held, err)
			}
		}
	}
}
