package explain

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

var moveNames = []string{"unicorn", "king", "knight", "rook", "rook:1", "rook:2", "bishop", "bishop:2", "queen", "queen:3", "leaper:0,3", "leaper:2,2", "leaper:3,4"}

func moveNamed(t testing.TB, name string) dp.Move {
	t.Helper()
	move, err := dp.ParseMove(name)
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func randomProblem(rows, cols, letters, length int) dp.Problem {
	rng := rand.New(rand.NewPCG(1, 1))
	text := make([]byte, rows*cols+length)
	for i := range text {
		text[i] = byte('A' + rng.IntN(letters))
	}
	board, err := dp.NewBoard(text, rows, cols, cols)
	if err != nil {
		panic(err)
	}
	return dp.Problem{Board: board, Word: string(text[rows*cols:]), Move: dp.Unicorn(), Modulus: 1_000_000_007}
}

// firstPaths tries every cell for every letter.
func firstPaths(p dp.Problem, path []cell, limit int) (paths [][]cell) {
	if len(path) == len(p.Word) {
		return [][]cell{slices.Clone(path)}
	}
	for r, c := range cellsOf(p.Board, p.Word[len(path)]) {
		if len(paths) < limit && (len(path) == 0 || p.Move.Reaches(r+1-path[len(path)-1][0], c+1-path[len(path)-1][1])) {
			paths = append(paths, firstPaths(p, append(path, cell{r + 1, c + 1}), limit-len(paths))...)
		}
	}
	return paths
}

func TestPathsComeInReadingOrder(t *testing.T) {
	const limit = 2000
	listed := 0
	for _, name := range moveNames {
		for _, size := range [][4]int{{1, 1, 1, 1}, {1, 9, 2, 3}, {9, 1, 2, 3}, {5, 5, 2, 3}, {6, 11, 4, 4}, {40, 5, 8, 3}, {70, 67, 26, 2}} {
			p := randomProblem(size[0], size[1], size[2], size[3])
			p.Move = moveNamed(t, name)
			e, err := explainProblem(t.Context(), new(dp.Solver), "", puzzle.Reading{}, p, limit)
			if err != nil {
				t.Fatal(err)
			}
			if want := firstPaths(p, nil, limit); !slices.EqualFunc(want, e.Paths, slices.Equal) {
				t.Errorf("%s on %v: %s", name, size, cmp.Diff(want, e.Paths))
			}
			listed += len(e.Paths)
		}
	}
	if listed < 5*limit {
		t.Errorf("only %d paths were compared", listed)
	}
}

// The cost of a step, in the paths and on the page, grows with the number of regions.
func TestEveryMoveHasFewRegions(t *testing.T) {
	for _, name := range moveNames {
		for _, size := range [][2]int{{200, 200}, {3, 500}, {500, 2}, {500, 1}} {
			regions, err := regionsOf(t.Context(), moveNamed(t, name), size[0], size[1])
			if err != nil || len(regions) > 12 {
				t.Errorf("%s on %v has %d regions, %v", name, size, len(regions), err)
			}
		}
	}
}

// It lists up to as many paths as there are cells, on a board whose only Bs are in the last row.
// Four times the cells should take about four times as long.
func BenchmarkPaths(b *testing.B) {
	for _, name := range []string{"unicorn", "king", "rook", "bishop", "queen"} {
		for _, size := range [][2]int{{100, 100}, {200, 200}, {2000, 5}, {8000, 5}} {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size[0], size[1]), func(b *testing.B) {
				rows := slices.Repeat([]string{strings.Repeat("A", size[1])}, size[0])
				rows[size[0]-1] = strings.Repeat("B", size[1])
				board, err := dp.BoardOf(rows...)
				p := dp.Problem{Board: board, Word: "AAB", Move: moveNamed(b, name)}
				for err == nil && b.Loop() {
					_, err = explainProblem(b.Context(), new(dp.Solver), "", puzzle.Reading{}, p, size[0]*size[1])
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
