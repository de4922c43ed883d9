package generate

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"testing"

	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

func each(t *testing.T, spec Spec, size Size, count int, visit func(p puzzle.Puzzle, answer *big.Int)) {
	t.Helper()
	var solver dp.Solver
	for index := range count {
		p, err := spec.Puzzle(t.Context(), &solver, index, size)
		if err != nil {
			t.Fatal(err)
		}
		result, err := solver.Count(t.Context(), p.Problem())
		if err != nil {
			t.Fatal(err)
		}
		visit(p, result.Count)
	}
}

// Users keep seeds in place of files, so these hashes must never change.
func TestOutputIsPinned(t *testing.T) {
	for want, spec := range map[string]Spec{
		"7c510abac4624c56": {Seed: 1, Style: "mixed"},
		"dad5d0b07f6425d7": {Seed: 2, Style: "random"},
		"0a92cecc33af51a1": {Seed: 3, Style: "planted"},
		"8f097c9efb59b15f": {Seed: 4, Style: "uniform"},
		"842f55a556f689f1": {Seed: 5, Style: "dead-end"},
		"39281cbcb2dad70a": {Seed: 1<<64 - 1, Style: "edge"},
		"d1ab91871d419665": {Seed: 6, Style: Boundary, Kind: puzzle.LetterBoard},
		"2d9e53c393c8d7ba": {Seed: 7, Style: Boundary, Kind: puzzle.Unicorn},
		"a5fa5bad62d073e6": {Style: "mixed", Kind: puzzle.LetterBoard, Rows: Range{90, 120}, Cols: Range{3, 3},
			Letters: Range{2, 9}, WordLength: Range{20, 30}, Reach: Range{4, 7}},
	} {
		count := 40
		if spec.Style == Boundary {
			if testing.Short() {
				continue
			}
			count = boundary.Round(spec.Kind) + 3
		}
		hash := sha256.New()
		each(t, spec, Size{}, count, func(p puzzle.Puzzle, _ *big.Int) { hash.Write(p.Bytes()) })
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
			t.Errorf("%+v: got %s, want %s", spec, got, want)
		}
	}
}

func TestStylesAreLegalAndAsDescribed(t *testing.T) {
	const count = 200
	for style, nonZero := range map[string]Range{
		"mixed": {140, count}, "random": {100, count}, "planted": {count, count}, "uniform": {count, count},
		"dead-end": {0, 0}, "edge": {100, count},
	} {
		got := 0
		each(t, Spec{Seed: 9, Style: style}, Size{}, count, func(p puzzle.Puzzle, answer *big.Int) {
			if err := p.CheckStatement(); err != nil || answer.Cmp(big.NewInt(p.Kind.Limits().Answer)) > 0 {
				t.Fatalf("%s: %v, with the answer %v", style, err, answer)
			}
			got += answer.Sign()
			if style == "dead-end" {
				almost := p.Problem()
				almost.Word, almost.Modulus = p.Word[:len(p.Word)-1], 0
				if before, _ := almost.Count(t.Context()); before.Sign() == 0 {
					t.Fatalf("a dead end died early:\n%s", p.Bytes())
				}
			}
		})
		if got < nonZero.Min || got > nonZero.Max {
			t.Errorf("%s: %d of %d answers are not 0", style, got, count)
		}
	}
}

func TestRangesAndSizesHold(t *testing.T) {
	for _, style := range Styles {
		if style == Boundary {
			continue
		}
		spec := Spec{Style: style, Rows: Range{1, 3}, Cols: Range{2, 400}, WordLength: Range{7, 9}}
		each(t, spec, Size{}, 60, func(p puzzle.Puzzle, _ *big.Int) {
			if p.Board.Rows() > 3 || p.Board.Cols() < 2 || len(p.Word) < 7 || len(p.Word) > 9 {
				t.Fatalf("%s:\n%s", style, p.Bytes())
			}
		})
		each(t, Spec{Style: style}, Size{Most: 3}, 60, func(p puzzle.Puzzle, _ *big.Int) {
			if max(p.Board.Rows(), p.Board.Cols(), len(p.Word)) > 3 {
				t.Fatalf("%s, at most 3:\n%s", style, p.Bytes())
			}
		})
		each(t, Spec{Style: style}, Size{Largest: true}, 4, func(p puzzle.Puzzle, _ *big.Int) {
			if side := p.Kind.Limits().Side; p.Board.Rows() != side || p.Board.Cols() != side {
				t.Fatalf("%s, largest: %d×%d", style, p.Board.Rows(), p.Board.Cols())
			}
		})
	}
}

func TestEveryPuzzleHasRules(t *testing.T) {
	for _, kind := range puzzle.Kinds() {
		if _, has := rulesOf[kind]; !has {
			t.Errorf("%v has none", kind)
		}
	}
}

func TestAllows(t *testing.T) {
	board, _ := dp.BoardOf("ABC", "AAA")
	unicorn := puzzle.Puzzle{Kind: puzzle.Unicorn, Board: board, Word: "AB", Param: 5}
	letterBoard := puzzle.Puzzle{Kind: puzzle.LetterBoard, Board: board, Word: "AB", Param: 5}
	for spec, want := range map[Spec][2]bool{
		{}:                                     {true, true},
		{Rows: Range{2, 2}, Cols: Range{1, 3}}: {true, true},
		{Rows: Range{3, 9}}:                    {false, false},
		{WordLength: Range{1, 1}}:              {false, false},
		{Letters: Range{1, 3}}:                 {false, true},
		{Letters: Range{1, 2}}:                 {false, false},
		{Reach: Range{1, 4}}:                   {true, false},
	} {
		if got := [2]bool{spec.Allows(unicorn), spec.Allows(letterBoard)}; got != want {
			t.Errorf("%+v: got %v", spec, got)
		}
	}
}
