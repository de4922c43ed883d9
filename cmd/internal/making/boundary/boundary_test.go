package boundary

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

func reachedNames(t *testing.T, p puzzle.Puzzle) (names []string) {
	t.Helper()
	reached, err := Reached(t.Context(), new(dp.Solver), p)
	if err != nil {
		t.Fatal(err)
	}
	for i, b := range Of(p.Kind) {
		if reached[i] {
			names = append(names, b.Name)
		}
	}
	return names
}

func TestOneRoundReachesEveryBoundary(t *testing.T) {
	for _, kind := range puzzle.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			t.Parallel()
			if rounds := Round(kind); rounds == 0 || rounds > 50 {
				t.Fatalf("a round has %d puzzles", rounds)
			}
			if quick() && kind.Limits().Side > 100 {
				t.Skip("the largest boards are slow under the race detector")
			}
			var solver dp.Solver
			left := map[string]bool{}
			for _, b := range Of(kind) {
				left[b.Name] = true
			}
			if len(left) != len(Of(kind)) {
				t.Error("two boundaries share a name")
			}
			for number := range Round(kind) {
				p, err := Make(t.Context(), &solver, kind, number, NewDice(3, number))
				if err != nil {
					t.Fatal(err)
				}
				if passed, err := p.PassedLimit(t.Context(), &solver); passed != "" || err != nil {
					t.Errorf("puzzle %d: %s, %v", number, passed, err)
				}
				for _, name := range reachedNames(t, p) {
					delete(left, name)
				}
			}
			if len(left) > 0 {
				t.Errorf("not reached: %v", left)
			}
		})
	}
}

// A recipe that rarely succeeds would run out of draws for some seed.
func TestRecipesSucceedOften(t *testing.T) {
	if quick() {
		t.Skip("draws a thousand puzzles")
	}
	t.Parallel()
	var solver dp.Solver
	for _, kind := range puzzle.Kinds() {
		for number, g := range append(slices.Clone(groupsOf(kind)), group{recipe: rulesOf[kind].wrapping}) {
			const seeds = 10
			draws, isHeavy := 0, false
			counted := group{boundaries: g.boundaries, recipe: func(d *draft) {
				draws++
				g.recipe(d)
				isHeavy = len(d.cells)*len(d.word) > 1e6
			}}
			for seed := uint64(0); seed < seeds && !isHeavy; seed++ {
				if _, err := counted.draw(t.Context(), &solver, kind, NewDice(seed, number)); err != nil {
					t.Fatal(err)
				}
			}
			if draws > seeds*mostDraws/100 {
				t.Errorf("%v, group %d: %d draws for %d puzzles", kind, number, draws, seeds)
			}
		}
	}
}

func TestBoundariesCountOnlyWhereTheyChangeTheAnswer(t *testing.T) {
	// largest is a 100×100 board of B, with an A in each of the cells.
	largest := func(word string, cells ...cell) string {
		board := bytes.Repeat([]byte(strings.Repeat("B", 100)+"\n"), 100)
		for _, c := range cells {
			board[101*c.row+c.col] = 'A'
		}
		return "100 100 5\n" + string(board) + word + "\n"
	}
	for _, c := range []struct {
		kind          puzzle.Kind
		text, yes, no string
	}{
		{puzzle.LetterBoard, "1 1 1 A A", "all-least", "shortest-word answer-one least-n"},
		{puzzle.LetterBoard, "1 1 1 A B", "", "all-least lacks-last-letter"},
		{puzzle.LetterBoard, "1 1 1 A AA", "no-room answer-zero miss-staying", "revisit"},
		{puzzle.LetterBoard, "1 2 1 AZ AZA", "least-n least-k revisit answer-one letter-z",
			"least-m no-room miss-staying"},
		{puzzle.LetterBoard, "1 3 1 ABA ABA", "least-n", "revisit answer-one"},
		{puzzle.LetterBoard, "1 4 1 ABCZ AB", "answer-one", "letter-z"},
		{puzzle.LetterBoard, "1 2 1 AB ABC", "lacks-last-letter", "answer-zero least-n lacks-first-letter"},
		{puzzle.LetterBoard, "1 2 1 AB AAC", "", "lacks-last-letter"},
		{puzzle.LetterBoard, "1 6 5 ACCCCB AB", "jump-right-at-left jump-right-at-top",
			"jump-left-at-left jump-up-at-top most-k"},
		{puzzle.LetterBoard, largest(strings.Repeat("A", 80), cell{99, 99}, cell{99, 98}, cell{99, 50}),
			"ends-bottom-right", "longest-word all-most"}, // 2 at any length
		{puzzle.LetterBoard, largest(strings.Repeat("A", 80), cell{99, 99}, cell{94, 99}, cell{94, 94}), "",
			"ends-top-left ends-bottom-left"},
		{puzzle.LetterBoard, largest(strings.Repeat("A", 79)+"C", cell{0, 0}, cell{0, 1}), "lacks-last-letter",
			"starts-top-left longest-word all-most"},
		{puzzle.Unicorn, "3 3 1 AA AAA AAA AAA", "miss-two-two no-room answer-zero",
			"least-l miss-same-line multiple-of-modulus"},
		{puzzle.Unicorn, "4 4 1 AA AAAA AAAA AAAA AAAA", "shortest-jumps least-l miss-same-line",
			"no-room far-past-modulus"},
		{puzzle.Unicorn, "4 4 1 " + strings.Repeat("A", 50) + " AAAA AAAA AAAA AAAA", "revisit longest-word",
			"all-most"},
		{puzzle.Unicorn, "3 4 2 AZ ABBA AAAA BBBB", "letter-past-l lacks-last-letter", "letter-z"},
	} {
		reader := puzzle.Reader{Kind: c.kind}
		reading, err := reader.Parse(t.Context(), []byte(c.text), "")
		if err != nil {
			t.Fatal(err)
		}
		reached := reachedNames(t, reading.Puzzle)
		for want, names := range map[bool]string{true: c.yes, false: c.no} {
			for _, name := range strings.Fields(names) {
				isKnown := slices.ContainsFunc(Of(c.kind), func(b Boundary) bool { return b.Name == name })
				if !isKnown || slices.Contains(reached, name) != want {
					t.Errorf("%.30q: %s is not %v in %v", c.text, name, want, reached)
				}
			}
		}
	}
}

func TestChosenAnswersAreExact(t *testing.T) {
	for _, c := range []struct {
		kind   puzzle.Kind
		recipe recipe
		want   int64
	}{
		{puzzle.LetterBoard, withWalks(1<<31 - 1), 1<<31 - 1},
		{puzzle.Unicorn, withRemainder(1_000_000_006), 1_000_000_006},
	} {
		p, err := group{recipe: c.recipe}.draw(t.Context(), new(dp.Solver), c.kind, NewDice(1, 0))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := p.Problem().CountReference(t.Context()); err != nil || got.Int64() != c.want {
			t.Errorf("%v: got %v, %v; want %d", c.kind, got, err, c.want)
		}
	}
}
