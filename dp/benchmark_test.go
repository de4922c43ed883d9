package dp

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/dp/internal/task"
)

const prime = 1_000_000_007

func benchmarkProblem(side, letters, length int, move Move, modulus uint64) Problem {
	rng := rand.New(rand.NewPCG(1, 1))
	return Problem{randomBoard(rng, side, side, letters, false), string(randomLetters(rng, length, letters, false)), move, modulus}
}

func benchmarkCount(b *testing.B, name string, solver *Solver, p Problem) {
	b.Run(name, func(b *testing.B) {
		solver.Cores = 1
		for b.Loop() {
			if _, err := solver.Count(b.Context(), p); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*p.Board.board.Size()*len(p.Word)), "ns/cell-step")
	})
}

// benchmarkPaths counts some problems under each of the named tunings in turn, and reports each
// tuning's mean time. It takes the least time for each problem, which holds on a busy machine.
func benchmarkPaths(b *testing.B, name string, k Kernel, problems []Problem, paths ...string) {
	b.Run(fmt.Sprintf("%v/%s", k, name), func(b *testing.B) {
		solvers, least := make([]*Solver, len(paths)), make([][]time.Duration, len(paths))
		for i, path := range paths {
			solvers[i], least[i] = tunedSolver(k, 1, tunings[path]), slices.Repeat([]time.Duration{time.Hour}, len(problems))
		}
		for b.Loop() {
			for i, solver := range solvers {
				for j, p := range problems {
					start := time.Now()
					if _, err := solver.Count(b.Context(), p); err != nil {
						b.Fatal(err)
					}
					least[i][j] = min(least[i][j], time.Since(start))
				}
			}
		}
		b.ReportMetric(0, "ns/op")
		for i, path := range paths {
			var sum time.Duration
			for _, spent := range least[i] {
				sum += spent
			}
			b.ReportMetric(sum.Seconds()*1e6/float64(len(problems)), "µs/"+strings.ReplaceAll(path, " ", "-"))
		}
	})
}

// BenchmarkUnicornPaths shows at how many letters the sparse step and the packed count overtake
// the dense step, which gives each kernel its thresholds.
func BenchmarkUnicornPaths(b *testing.B) {
	for _, k := range Kernels() {
		paths := []string{"measured", "unicorn dense", "unicorn sparse"}
		if k.set.UnicornPackedBelow > 0 {
			paths = append(paths, "unicorn packed")
		}
		for _, side := range []int{40, 100, 300} {
			for _, letters := range []int{2, 3, 4, 6, 8, 10, 12, 14, 16, 18, 20, 23, 26} {
				problems := []Problem{benchmarkProblem(side, letters, 50, Unicorn(), prime)}
				benchmarkPaths(b, fmt.Sprintf("side=%d/L=%d", side, letters), k, problems, paths...)
			}
		}
	}
}

// BenchmarkPruning shows where pruning pays, and what trying it costs where it does not.
func BenchmarkPruning(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, k := range Kernels() {
		for _, side := range []int{48, 100, 300} {
			for _, reach := range []int{1, 3, 5} {
				for _, letters := range []int{1, 4, 8, 10, 12, 14, 16, 18, 20, 26} {
					problems := make([]Problem, 40) // one alone would teach the processor its branches
					for i := range problems {
						board := randomBoard(rng, side, side, letters, false)
						problems[i] = Problem{board, wordOfAWalk(rng, board, reach, 80), Rook(reach), 0}
					}
					benchmarkPaths(b, fmt.Sprintf("side=%d/K=%d/L=%d", side, reach, letters), k, problems, "measured", "pruned", "not pruned")
				}
			}
		}
	}
}

// BenchmarkGeneralSteps sets each step of the general engine, and the choice among them, side by side.
func BenchmarkGeneralSteps(b *testing.B) {
	steps := []struct {
		name string
		tune func(*task.Tuning)
	}{
		{"chosen", tunings["measured"]},
		{"scatter", tunings["scatter"]},
		{"direct", tunings["direct"]},
		{"direct-no-rook", func(t *task.Tuning) { tunings["direct"](t); t.ShortRookCells = 1 << 30 }},
		{"prefix", tunings["prefix"]},
	}
	for _, k := range Kernels() {
		for _, move := range []Move{Rook(5), Queen(4)} {
			for _, letters := range []int{1, 6, 10, 16} {
				for _, step := range steps {
					benchmarkCount(b, fmt.Sprintf("%v/%v/L=%d/%s", k, move, letters, step.name), tunedSolver(k, 0, step.tune), benchmarkProblem(100, letters, 12, move, 0))
				}
			}
		}
	}
}

func BenchmarkMeeting(b *testing.B) {
	p := benchmarkProblem(100, 1, 80, Rook(5), 0)
	benchmarkCount(b, "from-both-ends", tunedSolver(Kernel{}, 0, tunings["measured"]), p)
	benchmarkCount(b, "forwards", tunedSolver(Kernel{}, 0, tunings["no meeting"]), p)
}

// BenchmarkForecast shows what a forecast costs the narrowest count that gets one.
func BenchmarkForecast(b *testing.B) {
	p := benchmarkProblem(100, 1, 220, Rook(5), 0)
	benchmarkCount(b, "with", tunedSolver(Kernel{}, 0, tunings["measured"]), p)
	benchmarkCount(b, "without", tunedSolver(Kernel{}, 0, noForecast), p)
}

// BenchmarkStripes shows from what size a second core pays.
func BenchmarkStripes(b *testing.B) {
	for _, side := range []int{200, 300, 400, 512, 1000} {
		for _, cores := range []int{1, 2} {
			b.Run(fmt.Sprintf("side=%d/cores=%d", side, cores), func(b *testing.B) {
				solver, p := Solver{Stripes: cores, Cores: cores}, benchmarkProblem(side, 2, 50, Unicorn(), prime)
				for b.Loop() {
					if _, err := solver.Count(b.Context(), p); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkRatio counts two problems in turn, and reports the second's time over the first's.
func BenchmarkRatio(b *testing.B) {
	portable := Kernels()[0]
	tall, _ := NewBoard([]byte(strings.Repeat("A", 1_000_000)), 1_000_000, 1, 1)
	for _, c := range []struct {
		name     string
		kernel   Kernel
		from, to Problem
	}{
		{"rook:1000-to-rook:10", Kernel{}, benchmarkProblem(2000, 1, 20, Rook(10), prime), benchmarkProblem(2000, 1, 20, Rook(1000), prime)},
		{"queen-to-queen:10", Kernel{}, benchmarkProblem(1000, 1, 20, Queen(10), prime), benchmarkProblem(1000, 1, 20, Queen(Unlimited), prime)},
		{"exact-to-modular-L=1", portable, benchmarkProblem(300, 1, 50, Unicorn(), prime), benchmarkProblem(300, 1, 50, Unicorn(), 0)},
		{"exact-to-modular-L=3", portable, benchmarkProblem(300, 3, 50, Unicorn(), prime), benchmarkProblem(300, 3, 50, Unicorn(), 0)},
		{"exact-to-modular-L=6", portable, benchmarkProblem(300, 6, 50, Unicorn(), prime), benchmarkProblem(300, 6, 50, Unicorn(), 0)},
		{"exact-to-modular-L=12", portable, benchmarkProblem(300, 12, 50, Unicorn(), prime), benchmarkProblem(300, 12, 50, Unicorn(), 0)},
		{"exact-to-modular-L=26", portable, benchmarkProblem(300, 26, 50, Unicorn(), prime), benchmarkProblem(300, 26, 50, Unicorn(), 0)},
		{"ten-times-the-cells", Kernel{}, benchmarkProblem(1000, 1, 50, Unicorn(), prime), benchmarkProblem(3162, 1, 50, Unicorn(), prime)},
		{"ten-times-the-word", Kernel{}, benchmarkProblem(1000, 1, 50, Unicorn(), prime), benchmarkProblem(1000, 1, 500, Unicorn(), prime)},
		{"column-to-square", Kernel{}, benchmarkProblem(1000, 1, 5, Rook(500), prime), Problem{tall, "AAAAA", Rook(500), prime}},
	} {
		b.Run(c.name, func(b *testing.B) {
			solver := Solver{Kernel: c.kernel}
			var spent [2]float64
			for b.Loop() {
				for i, p := range []Problem{c.from, c.to} {
					start := b.Elapsed()
					if _, err := solver.Count(b.Context(), p); err != nil {
						b.Fatal(err)
					}
					spent[i] += float64(b.Elapsed() - start)
				}
			}
			b.ReportMetric(spent[1]/spent[0], "ratio")
		})
	}
}
