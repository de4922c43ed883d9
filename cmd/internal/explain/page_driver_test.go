package explain

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/batch/batch/cmd/internal/output/page/browsertest"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline/puzzle"
)

var (
	phone   = browsertest.Screen{Width: 390, Height: 740, Touch: true}
	laptop  = browsertest.Screen{Width: 1024, Height: 768}
	desktop = browsertest.Screen{Width: 1920, Height: 1080}
)

// A pageDriver uses the page of a problem as a person would. Rows and columns count from 0.
type pageDriver struct {
	*browsertest.Page
	t *testing.T
}

func openPage(t *testing.T, browser browsertest.Browser, screen browsertest.Screen, name string, p dp.Problem) pageDriver {
	t.Helper()
	reading, err := new(puzzle.Reader).Parse(t.Context(), []byte("1 1 1\nA\nA\n"), "unicorn.txt")
	var solver dp.Solver
	e, explainErr := explainProblem(t.Context(), &solver, name, reading, p, 3)
	page, renderErr := renderPage(t.Context(), &solver, e, p)
	path := filepath.Join(t.TempDir(), "page.html")
	if err := errors.Join(err, explainErr, checkPageSize(p), renderErr, os.WriteFile(path, page, 0o644)); err != nil {
		t.Fatal(err)
	}
	return pageDriver{browser.Open(t, path, screen), t}
}

// centreOf returns where a cell is in the window.
func (d pageDriver) centreOf(row, col int) (x, y float64) {
	d.t.Helper()
	point := browsertest.Eval[[2]float64](d.Page, fmt.Sprintf(
		`((box, point) => [box.left + point.x, box.top + point.y])(viewport.getBoundingClientRect(), view.centreOf({row: %d, col: %d}))`, row, col))
	return point[0], point[1]
}

func (d pageDriver) pointAt(row, col int) {
	d.t.Helper()
	x, y := d.centreOf(row, col)
	d.Do(chromedp.MouseEvent("mouseMoved", x, y))
}

func (d pageDriver) click(row, col int) {
	d.t.Helper()
	d.pointAt(row, col)
	d.Do(chromedp.MouseClickXY(d.centreOf(row, col)))
}

func (d pageDriver) press(keys string) {
	d.t.Helper()
	d.Do(chromedp.KeyEvent(keys))
}

func (d pageDriver) goToLetter(index int) {
	d.t.Helper()
	d.Do(chromedp.Click(fmt.Sprintf("#word span:nth-child(%d)", index+1)))
	d.awaitCounts()
}

func (d pageDriver) awaitCounts() {
	d.t.Helper()
	d.WaitFor(`step.counts !== undefined && !frameRequest`)
}

// wantCell checks that a card names a cell, and holds some text about it.
func (d pageDriver) wantCell(card string, row, col int, text string) {
	d.t.Helper()
	d.awaitCounts()
	d.WantText(card, fmt.Sprintf("Row %d, column %d: ", row+1, col+1))
	d.WantText(card, text)
}

func (d pageDriver) want(what, condition string) {
	d.t.Helper()
	if !browsertest.Eval[bool](d.Page, condition) {
		d.t.Errorf("expected that %s", what)
	}
}

// wantInView checks that some elements are all whole in the window, which has no need to scroll sideways.
func (d pageDriver) wantInView(ids ...string) {
	d.t.Helper()
	d.want("the page is no wider than the window", `document.documentElement.scrollWidth <= visualViewport.width`)
	for _, id := range ids {
		d.want("#"+id+" is in view", fmt.Sprintf(
			`(box => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)(document.getElementById(%q).getBoundingClientRect())`, id))
	}
}

func (d pageDriver) marks() string {
	d.t.Helper()
	return browsertest.Eval[string](d.Page, `document.getElementById("marks").toDataURL()`)
}

// countsAfter returns dp's count for each cell, by row and column, after a letter.
func countsAfter(t *testing.T, p dp.Problem, index int) (counts [][]*big.Int) {
	t.Helper()
	p.Word = p.Word[:index+1]
	err := p.Trace(t.Context(), func(plane *dp.Plane) error {
		for r := 0; r < p.Board.Rows() && plane.Index() == index; r++ {
			counts = append(counts, nil)
			for c := range p.Board.Cols() {
				counts[r] = append(counts[r], plane.Count(r, c))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return counts
}
