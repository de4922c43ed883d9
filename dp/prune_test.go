package dp

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/batch/batch/dp/internal/guard"
	"github.com/batch/batch/dp/internal/kernel"
	"github.com/batch/batch/dp/internal/prune"
)

// countPruned returns the pruning engine's own count, or nil if it declined or gave up.
func countPruned(t *testing.T, k Kernel, tuning string, p Problem) *big.Int {
	t.Helper()
	var pages guard.Pages
	defer pages.Free()
	solver := tunedSolver(k, 1, tunings[tuning])
	solver.state.task.Memory.Isolate = pages.Bytes
	p.Board.board.Cells = guard.Copy(&pages, p.Board.board.Cells)
	begun, err := solver.begin(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	defer solver.end()
	if !prune.Suits(begun) {
		return nil
	}
	count, err := solver.state.prune.Count(begun)
	if err != nil {
		t.Fatal(err)
	}
	return count
}

// prunesRightly fails unless every kernel that prunes counts the problem by pruning, and as the reference engine does.
func prunesRightly(t *testing.T, tuning string, p Problem) {
	t.Helper()
	want, err := p.CountReference(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range Kernels() {
		if tuning == "measured" && k.set.PruneBranching == 0 {
			continue
		}
		if got := countPruned(t, k, tuning, p); got == nil || got.Cmp(want) != 0 {
			t.Fatalf("%v, %s: got %v, want %v", k, describe(p), got, want)
		}
	}
}

func TestPruningAtTheEdgesOfItsWords(t *testing.T) {
	rng := rand.New(rand.NewPCG(22, 0))
	for _, edge := range []int{32, 64, 128} {
		for cols := edge - kernel.CrossReach - 1; cols <= edge+1; cols++ {
			for reach := 1; reach <= kernel.CrossReach; reach++ {
				// What lies between the rows is letters too, and must not be stepped on.
				rows, stride := 1+rng.IntN(2*kernel.MaskBlock+1), cols+rng.IntN(3)*rng.IntN(70)
				board, err := NewBoard(randomLetters(rng, rows*stride, min(8*reach, 26), false), rows, cols, stride)
				if err != nil {
					t.Fatal(err)
				}
				for _, length := range []int{1, 2, 5, 14} {
					prunesRightly(t, "pruned", Problem{board, wordOfAWalk(rng, board, reach, length), Rook(reach), uint64(length % 2 * 7)})
				}
			}
		}
	}
}

func TestLetterBoardsOfTheStatementArePruned(t *testing.T) {
	rng := rand.New(rand.NewPCG(23, 0))
	for reach := 1; reach <= 5; reach++ {
		board := randomBoard(rng, 100, 100, 26, false)
		prunesRightly(t, "measured", Problem{board, wordOfAWalk(rng, board, reach, 80), Rook(reach), 0})
		prunesRightly(t, "measured", Problem{board, string(randomLetters(rng, 80, 26, false)), Rook(reach), 0})
	}
}

// boardOf has the letter that a function gives each cell.
func boardOf(t *testing.T, rows, cols int, letter func(r, c int) byte) Board {
	t.Helper()
	cells := make([]byte, rows*cols)
	for at := range cells {
		cells[at] = letter(at/cols, at%cols)
	}
	board, err := NewBoard(cells, rows, cols, cols)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// Squares of four As are 32 rows apart, so their cells share slots. Each letter doubles the counts.
func TestPruningUpToItsWidestCount(t *testing.T) {
	board := boardOf(t, 70, 100, func(r, c int) byte { return "AZ"[min(r%32/2+c/2, 1)] })
	prunesRightly(t, "pruned", Problem{board, strings.Repeat("A", 50), Rook(1), 0})
	for letters := 50; letters < 68; letters++ {
		agreesWithReference(t, Problem{board, strings.Repeat("A", letters), Rook(1), 0}, tunings["pruned"], 1)
	}
}

func TestPruningGivesUp(t *testing.T) {
	alphabet := "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	diagonals := boardOf(t, 100, 100, func(r, c int) byte { return alphabet[(r+c)%26] })
	// All walks end at the one B, and fan out from there when they are followed back.
	oneEnd := boardOf(t, 40, 40, func(r, c int) byte { return "BA"[min(r+c, 1)] })
	// Two pairs of As keep every mask as tall as the board.
	farApart := boardOf(t, 100, 48, func(r, c int) byte { return "AZ"[min(r%99+c/2, 1)] })
	for name, c := range map[string]struct {
		tuning string
		p      Problem
	}{
		"no walk dies":       {"measured", Problem{diagonals, alphabet, Rook(1), 0}},
		"too many ends":      {"pruned", Problem{diagonals, alphabet, Rook(1), 0}},
		"too many before":    {"pruned", Problem{oneEnd, "AAAAAAAAAAB", Rook(7), 0}},
		"the trail too long": {"measured", Problem{farApart, strings.Repeat("A", 400), Rook(1), 0}},
	} {
		if got := countPruned(t, Kernel{}, c.tuning, c.p); got != nil {
			t.Errorf("%s: pruning went on to count %v", name, got)
		}
		agreesWithReference(t, c.p, tunings[c.tuning], 1)
	}
}

func TestPruningNeedsNoMoreMemory(t *testing.T) {
	rng := rand.New(rand.NewPCG(24, 0))
	for _, size := range [][2]int{{48, 48}, {48, 64}, {2000, 48}, {1000, 64}, {48, 2000}, {100, 100}, {360, 360}} {
		for _, reach := range []int{1, 2, kernel.CrossReach} {
			board := randomBoard(rng, size[0], size[1], 26, false)
			p := Problem{board, wordOfAWalk(rng, board, reach, 30), Rook(reach), 0}
			with, without := tryWithin(t, 1<<40, "Count", p, tunings["measured"]), tryWithin(t, 1<<40, "Count", p, tunings["not pruned"])
			if with.peak > without.peak {
				t.Errorf("%v on %v: %d bytes, where %d are enough", p.Move, size, with.peak, without.peak)
			}
		}
	}
}
