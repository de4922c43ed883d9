package explain

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the pages in")

type browser struct {
	*testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) browser {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the browser")
	}
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	if program == "" && os.Getenv("BATCH_REQUIRE_BROWSER") == "" {
		t.Skip("no Chromium on the PATH, so the page is not tested")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1240, 1060),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b browser, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b browser) load(name string, p dp.Problem) (size int) {
	b.Helper()
	reading, err := (&puzzle.Reader{}).Parse(b.Context(), []byte("1 1 1\nA\nA\n"), "unicorn.txt")
	var solver dp.Solver
	e, explainErr := explainProblem(b.Context(), &solver, name, reading, p, 3)
	page, renderErr := renderPage(b.Context(), &solver, e, p)
	path := filepath.Join(b.TempDir(), "page.html")
	if err := errors.Join(err, explainErr, checkPageSize(p), renderErr, os.WriteFile(path, page, 0o644)); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	return len(page)
}

func (b browser) wantText(id, want string) {
	b.Helper()
	if got := evaluate[string](b, fmt.Sprintf("document.getElementById(%q).textContent", id)); !strings.Contains(got, want) {
		b.Errorf("#%s says %q, want %q", id, got, want)
	}
}

// pointAt moves the mouse to a cell, and waits for its count.
func (b browser) pointAt(r, c int) {
	b.Helper()
	at := evaluate[[]float64](b, fmt.Sprintf(
		"(box => [box.left + %d.5 * cellSize(), box.top + %d.5 * cellSize()])(overlay.getBoundingClientRect())", c, r))
	b.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
	settled := fmt.Sprintf(`/^Row %d, column %d:[^…]*$/.test(document.getElementById("pointer").textContent)`, r+1, c+1)
	for !evaluate[bool](b, settled) {
		time.Sleep(10 * time.Millisecond)
	}
}

func (b browser) screenshot(name string) {
	b.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err := errors.Join(err, os.WriteFile(filepath.Join(*screenshots, name), picture, 0o644)); err != nil {
		b.Fatal(err)
	}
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

// liveCell returns the last cell that walks reach at a letter, and its count.
func liveCell(t *testing.T, p dp.Problem, index int) (row, col int, count string) {
	t.Helper()
	err := p.Trace(t.Context(), func(plane *dp.Plane) error {
		for r, c := range cellsOf(p.Board, p.Word[plane.Index()]) {
			if plane.Index() == index && plane.Reached(r, c) {
				row, col, count = r, c, plane.Count(r, c).String()
			}
		}
		return nil
	})
	if err != nil || count == "" {
		t.Fatalf("%v has no live cell: %v", p.Move, err)
	}
	return row, col, count
}

func TestPage(t *testing.T) {
	shared := openBrowser(t)

	t.Run("controls", func(t *testing.T) {
		b, p := browser{t, shared.ctx}, randomProblem(10, 12, 3, 8)
		b.load("unicorn.txt", p)
		b.wantText("position", "Letter 1 of 8")
		b.do(chromedp.KeyEvent(kb.ArrowLeft + strings.Repeat(kb.ArrowRight, 4)))
		b.do(chromedp.Focus("#step"), chromedp.KeyEvent(kb.ArrowLeft))
		b.wantText("position", "Letter 4 of 8")
		r, c, count := liveCell(t, p, 3)
		b.pointAt(r, c)
		b.wantText("pointer", "Ways to get here: "+count+" ")
		b.screenshot("small.png")

		b.do(chromedp.Click("#finish"))
		r, c, count = liveCell(t, backwards(p), 4)
		b.pointAt(r, c)
		b.wantText("pointer", "Ways to finish from here: "+count+" ")

		const inked = `overlay.getContext("2d").getImageData(0, 0, overlay.width, overlay.height).data.some(x => x)`
		b.do(chromedp.MouseEvent("mouseMoved", 1, 1))
		withPath := evaluate[bool](b, inked)
		b.do(chromedp.Focus("#path"), chromedp.KeyEvent(kb.End))
		if !withPath || evaluate[bool](b, inked) {
			t.Error("the path is not drawn exactly while one is chosen")
		}
	})

	t.Run("every move counts as dp does", func(t *testing.T) {
		b, p := browser{t, shared.ctx}, randomProblem(7, 9, 1, 20)
		for i, name := range []string{"unicorn", "king", "knight", "rook", "rook:2", "bishop", "bishop:2", "queen", "queen:3", "leaper:0,3", "leaper:2,2"} {
			p.Move, _ = dp.ParseMove(name)
			p.Modulus = []uint64{0, 7, dp.MaxModulus}[i%3]
			b.load(name, p)
			b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 19) + strings.Repeat(kb.ArrowLeft, 5)))
			r, c, count := liveCell(t, p, 14)
			inReach := 0
			for cell := range 7 * 9 {
				if p.Move.Reaches(cell/9-r, cell%9-c) {
					inReach++
				}
			}
			b.pointAt(0, 0)
			b.pointAt(r, c)
			b.wantText("pointer", "here: "+count)
			b.wantText("pointer", fmt.Sprint("in reach: ", inReach))
		}
	})

	t.Run("shades ignore the modulus", func(t *testing.T) {
		b, p := browser{t, shared.ctx}, randomProblem(6, 6, 1, 12)
		var pictures []string
		for _, p.Modulus = range []uint64{0, 1} {
			b.load("a", p)
			first := evaluate[string](b, `document.getElementById("heat").toDataURL()`)
			b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 11)))
			pictures = append(pictures, first, evaluate[string](b, `document.getElementById("heat").toDataURL()`))
		}
		if pictures[0] == pictures[1] || pictures[1] != pictures[3] {
			t.Error("the shades do not follow the true counts")
		}
	})

	t.Run("names stay text", func(t *testing.T) {
		const name = `</title></script><img src=x onerror="document.title='run'">&amp;.txt`
		b := browser{t, shared.ctx}
		b.load(name, randomProblem(1, 1, 1, 2))
		if got := evaluate[string](b, `document.images.length + document.querySelector("h1").textContent + performance.getEntriesByType("resource").length`); got != "0"+name+"0" {
			t.Errorf("images, heading and requests: %q", got)
		}
		b.wantText("position", "Letter 1 of 2")
	})

	t.Run("largest", func(t *testing.T) {
		b, p := browser{t, shared.ctx}, randomProblem(300, 300, 1, 50)
		if size := b.load("unicorn-largest.txt", p); size > 15_000_000 {
			t.Errorf("the page has %d bytes", size)
		}
		b.do(chromedp.Focus("#step"), chromedp.KeyEvent(kb.End))
		r, c, count := liveCell(t, p, 49)
		b.pointAt(r, c)
		b.wantText("pointer", "here: "+count+" ")
		b.do(chromedp.MouseEvent("mouseMoved", 1, 1))
		b.screenshot("large.png")
	})
}
