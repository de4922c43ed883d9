package show

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/page/browsertest"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// writePage records some nights of a job with 200 files, and returns the path of their page.
// event may change a night's rows, or return none for a night that is killed.
func writePage(t *testing.T, nights int, label string, event func(h *history.History, night int, rows []pipeline.Row) []pipeline.Row) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	h, noise, limit := &history.History{Dir: "runs"}, rand.New(rand.NewPCG(3, 4)), 10.0
	t.Chdir(t.TempDir())
	for night := 1; night <= nights; night++ {
		rows, sizes, busy := make([]pipeline.Row, 200), rand.New(rand.NewPCG(1, 2)), math.Exp(0.03*noise.NormFloat64())
		for i := range rows {
			side, letters, kind := 3+sizes.IntN(3+i/2), 1+sizes.IntN(50), []string{"unicorn", "letterboard"}[i%2]
			took := (2000 + float64(side*side*letters*(1+2*(i%2)))) * busy * math.Exp(0.1*noise.NormFloat64())
			rows[i] = pipeline.Row{
				File: fmt.Sprintf("inputs/%s-%05d.txt", kind, i+1), Status: pipeline.OK, Answer: "28", Solve: time.Duration(took),
				Puzzle: kind, Move: []string{"unicorn", "rook:2"}[i%2], Rows: side, Cols: side, WordLength: letters,
			}
		}
		rows = event(h, night, rows)
		recording, err := history.Expect(t.Context(), history.Options{
			Dir: h.Dir, MaxSlowdown: &limit, Time: time.Date(2026, 3, night, 3, 17, 0, 0, time.UTC), Label: label, Machine: "build-3", Version: "v1", Kernel: "avx2",
		})
		if err == nil {
			err = recording.Begin(t.Context())
		}
		if check(err); rows != nil {
			_, err = recording.Finish(t.Context(), results.CSV(rows), rows)
			check(err)
		}
	}
	v, err := load(h.Dir, 0)
	check(err)
	html, err := v.page()
	check(err)
	path := filepath.Join(t.TempDir(), "report.html")
	check(os.WriteFile(path, html, 0o666))
	return path
}

func troubledNights(t *testing.T) func(*history.History, int, []pipeline.Row) []pipeline.Row {
	return func(h *history.History, night int, rows []pipeline.Row) []pipeline.Row {
		for i := range rows {
			if night >= 9 {
				rows[i].Solve = rows[i].Solve * 3 / 2
			}
			if night >= 22 {
				rows[i].Solve = time.Duration(float64(rows[i].Solve) * math.Pow(1.06, float64(night-21)))
			}
		}
		switch night {
		case 12:
			if _, err := h.Accept(t.Context(), "the new checks cost time"); err != nil {
				t.Fatal(err)
			}
		case 15:
			return nil
		case 18, 25:
			rows[40].Fail(pipeline.Crash, "signal: segmentation fault")
		}
		if night >= 28 {
			rows[7].Answer = "29"
		}
		if night >= 29 {
			rows = rows[:198]
		}
		return rows
	}
}

func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	count := func(page *browsertest.Page, selector string) int {
		return browsertest.Eval[int](page, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
	}
	wantCounts := func(page *browsertest.Page, counts map[string]int) {
		t.Helper()
		for selector, want := range counts {
			if got := count(page, selector); got != want {
				t.Errorf("there are %d of %s, want %d", got, selector, want)
			}
		}
	}

	calm := browser.Open(t, writePage(t, 14, "", func(_ *history.History, _ int, rows []pipeline.Row) []pipeline.Row { return rows }), browsertest.Screen{})
	calm.Screenshot("history-calm.png")
	if title := calm.Text("h1"); !strings.HasPrefix(title, "✓ GREEN: run 14") {
		t.Error(title)
	}
	wantCounts(calm, map[string]int{".strip li.good": 14, "#findings h2": 0, ".grid": 0, ".plot path.time": 2, ".plot path.slower": 0, ".plot path.puzzle-1": 1})

	troubled := browser.Open(t, writePage(t, 30, "", troubledNights(t)), browsertest.Screen{})
	wantCounts(troubled, map[string]int{
		".strip li.warning": 1, "#findings h2": 4, ".event.accepted": 2, ".event.slowdown": 4, ".plot path.noise": 2, ".plot path.limit": 2, ".plot path.baseline": 2,
		".grid tbody tr": 4, ".grid td[title=crash]": 2, ".grid td[title=changed]": 3, ".grid td[title=vanished]": 4,
	})
	backgrounds := map[string]bool{}
	for name, screen := range map[string]browsertest.Screen{
		"history.png": {Width: 1000, Height: 1720}, "history-phone.png": {Width: 390, Height: 2700, Touch: true, Dark: true},
	} {
		troubled.SetScreen(screen)
		troubled.Screenshot(name)
		backgrounds[browsertest.Eval[string](troubled, "getComputedStyle(document.body).backgroundColor")] = true
		if width := browsertest.Eval[int](troubled, "document.documentElement.scrollWidth"); int64(width) > screen.Width {
			t.Errorf("%s: the page is %d wide", name, width)
		}
	}
	if len(backgrounds) != 2 {
		t.Errorf("light and dark are both %v", backgrounds)
	}

	// The keyboard opens the table of runs, and then reaches that and the grid.
	troubled.Do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Tab))
	wantCounts(troubled, map[string]int{"details[open] tbody tr": 30, ".grid:focus": 1})

	const hostile = `"><img src=x><script>alert(1)</script>`
	odd := browser.Open(t, writePage(t, 2, hostile, func(_ *history.History, night int, rows []pipeline.Row) []pipeline.Row {
		rows[0].File, rows[0].Answer, rows[0].Puzzle = hostile, fmt.Sprint(night), "a"+hostile
		return rows
	}), browsertest.Screen{})
	wantCounts(odd, map[string]int{"img, script": 0})
	if name := odd.Text(".grid tbody th"); !strings.HasPrefix(name, hostile) {
		t.Error(name)
	}
}
