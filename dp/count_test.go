package dp

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/batch/batch/dp/internal/task"
)

func TestEveryTinyBoard(t *testing.T) {
	moves := []testMove{testMoves()[0], testMoves()[1], testMoves()[4]} // unicorn, rook:1, rook:2
	var solver Solver
	for _, size := range [][2]int{{1, 1}, {1, 5}, {5, 1}, {2, 3}, {3, 3}, {3, 4}, {4, 3}} {
		rows, cols := size[0], size[1]
		for pattern := range 1 << (rows * cols) {
			if testing.Short() && pattern%17 != 0 {
				continue
			}
			cells := make([]byte, rows*cols)
			for i := range cells {
				cells[i] = byte('A' + pattern>>i&1)
			}
			board, err := NewBoard(cells, rows, cols, cols)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range moves {
				for _, word := range []string{"A", "AA", "AB", "AAA", "AAB", "ABA", "ABB"} {
					got, err := solver.Count(t.Context(), Problem{board, word, m.move, 1_000_000_007})
					if want := search(board, word, m.allows); err != nil || got.Count.Cmp(want) != 0 {
						t.Fatalf("%v, %s on %d×%d %s: got %v, %v; want %v", m.move, word, rows, cols, cells, got.Count, err, want)
					}
				}
			}
		}
	}
}

func TestEveryMoveArithmeticAndPath(t *testing.T) {
	rounds := 6
	if quick() {
		rounds = 1
	}
	names := slices.Sorted(maps.Keys(tunings))
	for i, m := range testMoves() {
		t.Run(m.move.String(), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, uint64(i)))
			for round := range rounds {
				rows, cols, letters := 1+rng.IntN(12), 1+rng.IntN(12+round%2*30), 1+rng.IntN(2+round%3*3)
				board, word := randomBoard(rng, rows, cols, letters, true), string(randomLetters(rng, 1+rng.IntN(45), letters, round%2 == 0))
				exact := search(board, word, m.allows)
				for _, modulus := range testModuli {
					p, want := Problem{board, word, m.move, modulus}, modulo(exact, modulus)
					if got, err := p.CountReference(t.Context()); err != nil || got.Cmp(want) != 0 {
						t.Fatalf("reference, %s: got %v, %v; want %v", describe(p), got, err, want)
					}
					for _, name := range names {
						k, stripes := Kernels()[rng.IntN(len(Kernels()))], rng.IntN(rows+1)
						if got := countGuarded(t, tunedSolver(k, stripes, tunings[name]), p); got.Count.Cmp(want) != 0 {
							t.Fatalf("%s, %v, %d stripes, %s: got %v, want %v", name, k, stripes, describe(p), got.Count, want)
						}
					}
				}
			}
		})
	}
}

func describe(p Problem) string {
	return fmt.Sprintf("%s by %v modulo %d on %d×%d %.300s", p.Word, p.Move, p.Modulus, p.Board.Rows(), p.Board.Cols(), p.Board.board.Cells)
}

// agreesWithReference tries every kernel at each of the stripe counts.
func agreesWithReference(t *testing.T, p Problem, tune func(*task.Tuning), stripeCounts ...int) {
	t.Helper()
	want, err := p.CountReference(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range Kernels() {
		for _, stripes := range stripeCounts {
			got := countGuarded(t, tunedSolver(k, stripes, tune), p)
			if got.Count.Cmp(want) != 0 || stripes > 0 && got.Stripes != min(stripes, p.Board.Rows()) {
				t.Fatalf("%v, %d stripes, %s: got %+v, want %v", k, stripes, describe(p), got, want)
			}
		}
	}
}

func TestEveryStripeCount(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	stripeCounts := []int{64}
	for stripes := range 13 {
		stripeCounts = append(stripeCounts, stripes+1)
	}
	if quick() {
		stripeCounts = []int{1, 2, 5, 64}
	}
	board, word := randomBoard(rng, 13, 37, 5, true), string(randomLetters(rng, 40, 5, true))
	for name, tune := range tunings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agreesWithReference(t, Problem{board, word, Unicorn(), 1_000_000_007}, tune, stripeCounts...)
			agreesWithReference(t, Problem{board, word, Rook(5), 0}, tune, stripeCounts...)
			agreesWithReference(t, Problem{board, word, Queen(Unlimited), MaxModulus}, tune, stripeCounts...)
		})
	}
}

func TestWidthsAroundTheVectorSizes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for _, edge := range []int{4, 8, 16, 32, 64, 128} {
		for cols := edge - 3; cols <= edge+1; cols++ {
			for _, letters := range []int{2, 26} {
				board, word := randomBoard(rng, 9, cols, letters, true), string(randomLetters(rng, 9, letters, true))
				for _, move := range []Move{Unicorn(), Rook(3), Rook(7), Leaper(1, 2), Queen(Unlimited)} {
					agreesWithReference(t, Problem{board, word, move, 1 << 30}, tunings["tiny chunks"], 1, 3)
					agreesWithReference(t, Problem{board, word, move, MaxModulus}, tunings["prefix"], 1, 3)
				}
			}
		}
	}
}

func TestStatementSizes(t *testing.T) {
	if testing.Short() {
		t.Skip("the reference engine is slow at these sizes")
	}
	rng := rand.New(rand.NewPCG(4, 0))
	for _, letters := range []int{1, 3, 8, 13, 26} {
		word := string(randomLetters(rng, 80, letters, false))
		agreesWithReference(t, Problem{randomBoard(rng, 300, 300, letters, false), word[:50], Unicorn(), 1_000_000_007}, tunings["measured"], 1, 2)
		agreesWithReference(t, Problem{randomBoard(rng, 100, 100, letters, false), word, Rook(5), 0}, tunings["measured"], 1, 7)
	}
}

func TestSidesPast65535(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	for _, size := range [][2]int{{1, 70_000}, {70_000, 1}, {5, 66_000}, {66_000, 5}} {
		board := randomBoard(rng, size[0], size[1], 26, true)
		for _, move := range []Move{Unicorn(), Rook(2), Rook(Unlimited)} {
			agreesWithReference(t, Problem{board, "AJAB", move, 1_000_000_007}, tunings["measured"], 0, 2)
		}
	}
}

// Every count on this board is 2^i, so its exact answer is known and fills every limb.
func TestPowersOfTwo(t *testing.T) {
	board, _ := BoardOf("AA", "AA")
	for _, letters := range []int{1, 31, 47, 48, 62, 63, 64, 65, 200, 1000} {
		want := new(big.Int).Lsh(big.NewInt(4), uint(letters-1))
		for name, tune := range tunings {
			got := countGuarded(t, tunedSolver(Kernel{}, 2, tune), Problem{board, strings.Repeat("A", letters), Rook(1), 0})
			if got.Count.Cmp(want) != 0 {
				t.Errorf("%s, %d letters: got %v, want %v", name, letters, got.Count, want)
			}
		}
	}
}

// With a small modulus the total is often 0 while cells are not, which must not end the walk.
func TestZeroTotalDoesNotStopTheWalk(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 0))
	revivals := 0
	for range 200 {
		board, word := randomBoard(rng, 6, 7, 2, false), string(randomLetters(rng, 6, 2, false))
		for _, m := range testMoves()[:2] {
			want := modulo(search(board, word, m.allows), 2)
			if want.Sign() != 0 && modulo(search(board, word[:3], m.allows), 2).Sign() == 0 {
				revivals++
			}
			if got, err := (Problem{board, word, m.move, 2}).Count(t.Context()); err != nil || got.Cmp(want) != 0 {
				t.Fatalf("%v, %s on %s: got %v, %v; want %v", m.move, word, board.board.Cells, got, err, want)
			}
		}
	}
	if revivals == 0 {
		t.Error("no case had a total of 0 on the way")
	}
}
