package stress

import (
	"strconv"
	"strings"
	"testing"

	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

// uniform has the letter A everywhere.
func uniform(kind puzzle.Kind, rows, cols, letters int) puzzle.Puzzle {
	board, _ := dp.NewBoard([]byte(strings.Repeat("A", rows*cols)), rows, cols, cols)
	return puzzle.Puzzle{Kind: kind, Board: board, Word: strings.Repeat("A", letters), Param: 1}
}

func TestHintExplainsTheNumberOrIsEmpty(t *testing.T) {
	const modulus = 1_000_000_007
	large := uniform(puzzle.Unicorn, 20, 20, 5)
	exact := large.Problem()
	exact.Modulus = 0
	count, _ := exact.Count(t.Context())
	walks := count.Int64()
	for _, c := range []struct {
		puzzle puzzle.Puzzle
		number int64
		want   string
	}{
		{large, walks, "modulo"},
		{large, walks%modulus - modulus, "modulo"},
		{large, int64(int32(walks)), "32 bits"},
		{large, int64(int32(walks%modulus+3*modulus)) % modulus, "32 bits"},
		{large, walks%modulus - 1, ""},
		{large, walks % (modulus + 2), ""},
		{uniform(puzzle.LetterBoard, 2, 2, 29), 1 << 30 % modulus, "no modulus"},
	} {
		verdict := program.Verdict{Number: strconv.FormatInt(c.number, 10)}
		got := explainByArithmetic(t.Context(), trial{puzzle: c.puzzle, verdict: verdict})
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%d on %s: got %q, want %q", c.number, describe(c.puzzle), got, c.want)
		}
	}
}

func TestExtremes(t *testing.T) {
	p := uniform(puzzle.LetterBoard, 100, 7, 1)
	cells := []byte(strings.Repeat("B", 699) + "A")
	p.Board, _ = dp.NewBoard(cells, 100, 7, 7)
	if got := strings.Join(extremes(p), ", "); got != "the limit of 100 rows, the bottom-right corner" {
		t.Error(got)
	}
	if got := extremes(uniform(puzzle.Unicorn, 3, 3, 2)); got != nil {
		t.Error(got)
	}
}
