package dp

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/batch/batch/dp/internal/guard"
	"github.com/batch/batch/dp/internal/task"
)

// A testMove pairs a move with its rule, written out again from the statements.
type testMove struct {
	move   Move
	allows func(short, long int) bool
}

func testMoves() []testMove {
	moves := []testMove{{Unicorn(), func(short, long int) bool { return long > 2 && short > 1 }}}
	for _, k := range []int{1, 2, 3, 5, 9, 20, Unlimited} {
		moves = append(moves,
			testMove{Rook(k), func(short, long int) bool { return short == 0 && 1 <= long && long <= k }},
			testMove{Bishop(k), func(short, long int) bool { return short == long && 1 <= long && long <= k }},
			testMove{Queen(k), func(short, long int) bool { return (short == 0 || short == long) && 1 <= long && long <= k }})
	}
	for _, leap := range [][2]int{{1, 2}, {0, 1}, {1, 1}, {0, 3}, {2, 2}, {2, 7}, {1, 1000}, {5, Unlimited}} {
		moves = append(moves, testMove{Leaper(leap[1], leap[0]), func(short, long int) bool { return [2]int{short, long} == leap }})
	}
	return moves
}

var testModuli = []uint64{0, 1, 2, 7, 1_000_000_007, 1<<30 - 1, 1 << 30, 1<<30 + 1, 1 << 57, 1<<63 - 1}

// search is the literal answer: a memoised depth-first search that tries every cell as the next.
func search(board Board, word string, allows func(short, long int) bool) *big.Int {
	type state struct{ r, c, i int }
	known := map[state]*big.Int{}
	var ways func(state) *big.Int
	ways = func(s state) *big.Int {
		if s.i == len(word)-1 {
			return big.NewInt(1)
		}
		if known[s] == nil {
			sum := new(big.Int)
			for r := range board.Rows() {
				for c, letter := range board.Row(r) {
					down, across := max(r-s.r, s.r-r), max(c-s.c, s.c-c)
					if letter == word[s.i+1] && (s.i < 0 || allows(min(down, across), max(down, across))) {
						sum.Add(sum, ways(state{r, c, s.i + 1}))
					}
				}
			}
			known[s] = sum
		}
		return known[s]
	}
	return ways(state{i: -1})
}

func modulo(count *big.Int, modulus uint64) *big.Int {
	if modulus == 0 {
		return count
	}
	return new(big.Int).Mod(count, new(big.Int).SetUint64(modulus))
}

// tunings force each path, and the switches between them, on tiny boards.
var tunings = map[string]func(*task.Tuning){
	"measured":       func(*task.Tuning) {},
	"tiny chunks":    func(t *task.Tuning) { t.ChunkCells, t.UnicornListCells, t.ShortRookCells = 32, 0, 0 },
	"unicorn dense":  func(t *task.Tuning) { t.UnicornListCells = 1 << 30 },
	"unicorn sparse": func(t *task.Tuning) { t.UnicornListCells, t.UnicornSparseBelow, t.UnicornPackedBelow = 0, 1, -1 },
	"unicorn mixed":  func(t *task.Tuning) { t.UnicornListCells, t.UnicornSparseBelow, t.UnicornPackedBelow = 0, 4, -1 },
	"unicorn packed": func(t *task.Tuning) { t.UnicornListCells, t.UnicornPackedBelow = 0, 1 },
	"pruned": func(t *task.Tuning) {

		t.PruneSide, t.PruneLetters, t.PruneBranching, t.PruneMarks, t.PruneTrail = 0, 0, 1<<20, 1<<20, 50

	},
	"not pruned":    func(t *task.Tuning) { t.PruneSide = 1 << 30 },
	"scatter":       func(t *task.Tuning) { t.UnicornEngine, t.ScatterBias = false, 1<<20 },
	"direct":        func(t *task.Tuning) { t.ScatterBias, t.DirectJumps = 0, 1<<20 },
	"rook scatter":  func(t *task.Tuning) { t.ShortRookCells, t.ScatterBias = 0, 1<<20 },
	"rook direct":   func(t *task.Tuning) { t.ShortRookCells, t.ScatterBias = 0, 0 },
	"padded prefix": func(t *task.Tuning) { t.UnicornEngine, t.DirectJumps = false, -1 },
	"prefix":        func(t *task.Tuning) { t.UnicornEngine, t.ListedJumps = false, -1 },
	"forecast":      func(t *task.Tuning) { t.ForecastLimbs, t.ForecastCycles = 0, 0 },
	"no meeting":    func(t *task.Tuning) { t.MeetInMiddle = false },
}

func tunedSolver(k Kernel, stripes int, tune func(*task.Tuning)) *Solver {
	thresholds := task.Measured
	tune(&thresholds)
	solver := &Solver{Kernel: k, Stripes: stripes, Cores: 2}
	solver.state = &engineState{task: task.Task{Tuning: &thresholds}}
	return solver
}

// countGuarded counts with every buffer ending at a guard page, and starting full of rubbish.
func countGuarded(t testing.TB, solver *Solver, p Problem) Result {
	t.Helper()
	var pages guard.Pages
	defer pages.Free()
	solver.state.task.Memory.Isolate = pages.Bytes
	p.Board.board.Cells = guard.Copy(&pages, p.Board.board.Cells)
	result, err := solver.Count(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// randomLetters makes each letter rarer than the one before when skewed, so that one word
// passes between sparse and dense steps.
func randomLetters(rng *rand.Rand, n, letters int, skewed bool) []byte {
	text := make([]byte, n)
	for i := range text {
		letter := rng.IntN(letters)
		if skewed {
			letter = rng.IntN(rng.IntN(letter+1) + 1)
		}
		text[i] = byte('A' + letter)
	}
	return text
}

func randomBoard(rng *rand.Rand, rows, cols, letters int, skewed bool) Board {
	board, err := NewBoard(randomLetters(rng, rows*cols, letters, skewed), rows, cols, cols)
	if err != nil {
		panic(err)
	}
	return board
}

// wordOfAWalk reads a word off a rook's random walk, on a board of more than one cell.
func wordOfAWalk(rng *rand.Rand, board Board, reach, length int) string {
	var word []byte
	for r, c := rng.IntN(board.Rows()), rng.IntN(board.Cols()); len(word) < length; {
		d, vertical := (1+rng.IntN(reach))*(2*rng.IntN(2)-1), rng.IntN(2)
		if nextR, nextC := r+d*vertical, c+d*(1-vertical); uint(nextR) < uint(board.Rows()) && uint(nextC) < uint(board.Cols()) {
			r, c = nextR, nextC
			word = append(word, board.Row(r)[c])
		}
	}
	return string(word)
}
