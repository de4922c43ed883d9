package explain

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/batch/batch/cmd/internal/output/page/browsertest"
	"github.com/batch/batch/dp"
)

func TestPage(t *testing.T) {
	if quick() {
		t.Skip("starts a browser, so it needs BATCH_SWEEPS=1")
	}
	browser := browsertest.Start(t)
	for name, test := range map[string]func(*testing.T, browsertest.Browser){
		"keyboard":                testKeyboard,
		"touch":                   testTouch,
		"mouse":                   testMouse,
		"every move":              testEveryMove,
		"true digits":             testTrueDigits,
		"cells":                   testCells,
		"death of the last walk":  testDeath,
		"death in each direction": testDeathInEachDirection,
		"death in a long word":    testDeathInLongWord,
		"long counts":             testLongCounts,
		"arrows on controls":      testArrowsOnControls,
		"resting mouse":           testRestingMouse,
		"names stay text":         testNames,
		"largest board":           testLargestBoard,
		"screens and proportions": testScreens,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

func testKeyboard(t *testing.T, browser browsertest.Browser) {
	p := randomProblem(10, 12, 1, 8)
	d := openPage(t, browser, laptop, "unicorn.txt", p)
	d.press(kb.ArrowLeft + strings.Repeat(kb.ArrowRight, 4))
	d.WantText("#position", "Letter 5 of 8")
	d.press(kb.Tab + kb.ArrowLeft)
	d.WantText("#position", "Letter 4 of 8")

	d.press(kb.Tab)
	d.wantCell("#picked", 0, 0, fmt.Sprintf("Ways to get here: %v ", countsAfter(t, p, 3)[0][0]))
	d.press(kb.ArrowUp + kb.ArrowDown + kb.ArrowDown + kb.End + kb.ArrowRight + kb.ArrowLeft)
	d.Do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)))
	d.wantCell("#picked", 2, 10, fmt.Sprintf("Ways to get here: %v ", countsAfter(t, p, 4)[2][10]))

	d.press("+" + kb.PageDown + kb.Home)
	d.want("the zoomed board scrolled to the picked cell", `viewport.scrollTop > 0 && view.cellAt(view.centreOf(picked)) !== undefined`)
	d.Do(chromedp.Focus("#here"), chromedp.KeyEvent(kb.ArrowDown))
	d.wantCell("#picked", 9, 0, fmt.Sprintf("Ways to finish from here: %v ", countsAfter(t, backwards(p), 3)[9][0]))

	d.Do(chromedp.Focus("#viewport"), chromedp.KeyEvent("0"+kb.Escape))
	d.WantText("#picked", "Click or tap")
	withPath := d.marks()
	d.Do(chromedp.Focus("#path"), chromedp.KeyEvent(kb.End))
	if d.marks() == withPath {
		t.Error("the path is drawn although none is chosen")
	}
}

func testTouch(t *testing.T, browser browsertest.Browser) {
	p := randomProblem(10, 12, 1, 8)
	d := openPage(t, browser, phone, "unicorn.txt", p)
	d.Do(chromedp.Tap("#word span:nth-child(3)"))
	d.Do(chromedp.TapXY(d.centreOf(7, 2)))
	count := fmt.Sprintf("here: %v ", countsAfter(t, p, 2)[7][2])
	d.wantCell("#picked", 7, 2, count)
	d.wantInView("step", "board", "picked")

	x, y := d.centreOf(8, 8)
	d.Do(browsertest.Swipe(x, y, 0, -150))
	d.WaitFor(`scrollY > 0`)
	d.wantCell("#picked", 7, 2, count)

	d = openPage(t, browser, phone, "unicorn.txt", p)
	d.Do(chromedp.TapXY(d.centreOf(1, 1)))
	d.Do(chromedp.Tap("#zoom-in"))
	d.WaitFor(`!view.isFitted`)
	x, y = d.centreOf(2, 4)
	d.Do(browsertest.Swipe(x, y, -150, 0))
	d.WaitFor(`viewport.scrollLeft > 100`)
	d.wantCell("#picked", 1, 1, "here: 1 ")
}

func testMouse(t *testing.T, browser browsertest.Browser) {
	p := randomProblem(20, 20, 1, 8)
	counts := countsAfter(t, p, 2)
	d := openPage(t, browser, laptop, "unicorn.txt", p)
	d.click(0, 3)
	d.pointAt(5, 19)
	d.wantInView("step", "board", "picked", "pointed")
	d.goToLetter(2)
	d.wantCell("#picked", 0, 3, fmt.Sprintf("here: %v ", counts[0][3]))
	d.WantText("#pointed", "Point at a cell")

	d.Do(chromedp.Click("#zoom-in"))
	d.pointAt(2, 4)
	d.wantCell("#pointed", 2, 4, fmt.Sprintf("here: %v ", counts[2][4]))
	x, y := d.centreOf(2, 4)
	d.Do(browsertest.Wheel(x, y, 5*browsertest.Eval[float64](d.Page, "view.size")))
	d.WaitFor(`document.getElementById("pointed").textContent.startsWith("Row 8,")`)
	d.wantCell("#pointed", 7, 4, fmt.Sprintf("here: %v ", counts[7][4]))
	d.wantCell("#picked", 0, 3, fmt.Sprintf("here: %v ", counts[0][3]))
}

func testArrowsOnControls(t *testing.T, browser browsertest.Browser) {
	d := openPage(t, browser, laptop, "a", randomProblem(10, 12, 1, 8))
	for _, control := range []string{"#here", "#finish", "#path", "#zoom-in", "#step"} {
		const choices = `[finishing.checked, pathMenu.selectedIndex].join()`
		if control == "#finish" {
			d.Do(chromedp.Click(control))
		}
		before := browsertest.Eval[string](d.Page, choices)
		d.Do(chromedp.Focus(control), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight+kb.ArrowRight+kb.ArrowLeft))
		d.WantText("#position", "Letter 3 of 8")
		d.want("the arrows change nothing else on "+control, fmt.Sprintf("%s === %q", choices, before))
		d.press(kb.ArrowLeft + kb.ArrowLeft)
	}
	d.Do(chromedp.SendKeys("#col", "2"+kb.ArrowLeft+"1"+kb.ArrowRight))
	d.want("a field keeps the arrows for its caret", `colField.value === "12" && step.index === 0`)
}

func testRestingMouse(t *testing.T, browser browsertest.Browser) {
	d := openPage(t, browser, laptop, "a", randomProblem(10, 12, 1, 8))
	for name, chooseFirstCell := range map[string]browsertest.Action{
		"arrows": chromedp.Steps(chromedp.Focus("#viewport"), chromedp.KeyEvent(kb.PageUp+kb.Home)),
		"fields": chromedp.Steps(chromedp.SendKeys("#row", kb.End+kb.Backspace+"1"), chromedp.SendKeys("#col", kb.End+kb.Backspace+"1"+kb.Enter)),
	} {
		d.click(0, 0)
		d.Do(chromedp.MouseEvent("mouseMoved", 0, 0))
		withoutMouse := d.marks()
		d.click(5, 6)
		d.Do(chooseFirstCell)
		d.pointAt(5, 6) // where it is already
		if d.wantCell("#picked", 0, 0, ""); d.marks() != withoutMouse {
			t.Errorf("the resting mouse overrides the cell that the %s chose", name)
		}
		d.pointAt(5, 7)
		if d.wantCell("#pointed", 5, 7, ""); d.marks() == withoutMouse {
			t.Errorf("after the %s, the mouse moves and marks nothing", name)
		}
	}
}

// describeCells is what the page would say about each cell, row after row.
const describeCells = `Array.from(letters, (_, at) => describeCell(step, {row: Math.floor(at / cols), col: at % cols}))`

func testEveryMove(t *testing.T, browser browsertest.Browser) {
	const rows, cols = 7, 9
	p := randomProblem(rows, cols, 1, 20)
	for i, name := range moveNames {
		if quick() && i%8 != 0 { // the unicorn has boxes, and the queen has diagonals
			continue
		}
		p.Move, p.Modulus = moveNamed(t, name), []uint64{0, 7, dp.MaxModulus}[i%3]
		d := openPage(t, browser, laptop, name, p)
		d.goToLetter(19)
		d.goToLetter(14)
		d.WantText("#help", "The piece ("+name+") moves "+howItMoves(p.Move))
		counts := countsAfter(t, p, 14)
		for at, said := range browsertest.Eval[[]string](d.Page, describeCells) {
			inReach := 0
			for other := range rows * cols {
				if p.Move.Reaches(other/cols-at/cols, other%cols-at%cols) {
					inReach++
				}
			}
			want := fmt.Sprintf(` %d in reach\nWays to get here: %v( \(modulo|$)`, inReach, counts[at/cols][at%cols])
			if !regexp.MustCompile(want).MatchString(said) {
				t.Fatalf("%s: the page says %q, want %q", name, said, want)
			}
		}
	}
}

var fullCount = regexp.MustCompile(`In full: (?:between (\S+) and (\S+)|(\d+)|(\d+)…(\d+) \((\d+).digits\))$`)

// isTrueOf reports whether the page's words about a whole count are true.
func isTrueOf(said string, count *big.Int) bool {
	parts, digits := fullCount.FindStringSubmatch(said), count.String()
	switch {
	case parts == nil:
		return strings.Contains(said+" ", "here: "+digits+" ")
	case parts[1] != "":
		least, _ := new(big.Rat).SetString(parts[1])
		most, _ := new(big.Rat).SetString(parts[2])
		return least.Cmp(new(big.Rat).SetInt(count)) <= 0 && most.Cmp(new(big.Rat).SetInt(count)) >= 0
	case parts[3] != "":
		return parts[3] == digits
	}
	const longestWhole = 40 // only a longer count can be opened
	return len(digits) > longestWhole && parts[6] == fmt.Sprint(len(digits)) &&
		strings.HasPrefix(digits, parts[4]) && strings.HasSuffix(digits, parts[5])
}

func testTrueDigits(t *testing.T, browser browsertest.Browser) {
	const cols = 12
	exact := randomProblem(10, cols, 2, 40)
	exact.Modulus = 0
	p := exact
	p.Modulus = 7
	d := openPage(t, browser, laptop, "a", p)
	for _, index := range []int{0, 1, 2, 4, 9, 19, 29, 39} {
		d.goToLetter(index)
		counts := countsAfter(t, exact, index)
		whileCounting := strings.Replace(describeCells, "(step,", "({...step, counts: undefined},", 1)
		for _, expression := range []string{describeCells, whileCounting} {
			for at, said := range browsertest.Eval[[]string](d.Page, expression) {
				count := counts[at/cols][at%cols]
				if count.Sign() > 0 && (!isTrueOf(said, count) || expression == describeCells && strings.Contains(said, "between")) {
					t.Fatalf("letter %d: the page says %q of %v", index+1, said, count)
				}
			}
		}
	}
}

func testLongCounts(t *testing.T, browser browsertest.Browser) {
	p := randomProblem(10, 12, 1, 200)
	p.Modulus = 0
	counts, total := countsAfter(t, p, 199), new(big.Int)
	for _, count := range slices.Concat(counts...) {
		total.Add(total, count)
	}
	for _, screen := range []browsertest.Screen{phone, laptop} {
		d := openPage(t, browser, screen, "a", p)
		d.Do(chromedp.Focus("#step"), chromedp.KeyEvent(kb.End), chromedp.SendKeys("#row", "2"), chromedp.SendKeys("#col", "3"+kb.Enter))
		d.awaitCounts()
		d.Screenshot(fmt.Sprintf("long-counts-on-%d.png", screen.Width))
		for id, count := range map[string]*big.Int{"#answer": total, "#totals": total, "#picked": counts[1][2]} {
			digits := count.String()
			d.WantText(id, fmt.Sprintf("%s…%s (%d\u00a0digits)", digits[:12], digits[len(digits)-12:], len(digits)))
			d.Do(chromedp.Focus(id+"-whole summary"), chromedp.KeyEvent(kb.Enter))
			d.WantText(id+"-whole p", digits)
		}
		d.want("no text is cut off", `[...document.querySelectorAll("header, header *, .card, .card *, #totals, details p")].every(e => e.scrollHeight <= e.clientHeight + 1 || !e.clientHeight)`)
		d.wantInView()
		d.Screenshot(fmt.Sprintf("long-counts-whole-on-%d.png", screen.Width))
		d.Do(chromedp.Focus("#step"), chromedp.KeyEvent(kb.Home))
		d.want("short counts have nothing more to show", `document.querySelectorAll("aside details:not([hidden])").length === 0`)
	}
}

func testCells(t *testing.T, browser browsertest.Browser) {
	const textsDrawn = `(texts => {
		const pen = penFor(document.createElement("canvas"), view);
		pen.fillText = (text) => texts.push(text);
		step.heat.draw(pen, view, step.counts);
		return " " + texts.join(" ") + " ";
	})([])`
	p := randomProblem(6, 6, 1, 12)
	var shades []string
	for _, p.Modulus = range []uint64{0, 1} {
		d := openPage(t, browser, laptop, "a", p)
		for _, index := range []int{0, 3} {
			d.goToLetter(index)
			shades = append(shades, browsertest.Eval[string](d.Page, "step.heat.picture.toDataURL()"))
		}
		want := fmt.Sprintf(" %s ", strings.Trim(fmt.Sprint(countsAfter(t, p, 3)[2]), "[]"))
		if got := browsertest.Eval[string](d.Page, textsDrawn); !strings.Contains(got, want) {
			t.Errorf("the cells show %q, which lacks the third row's counts %q", got, want)
		}
	}
	if shades[0] == shades[1] || shades[1] != shades[3] {
		t.Error("the shades do not follow the true counts")
	}
}

func testDeath(t *testing.T, browser browsertest.Browser) {
	board, err := dp.BoardOf("ABX", "BCA")
	if err != nil {
		t.Fatal(err)
	}
	d := openPage(t, browser, laptop, "a", dp.Problem{Board: board, Word: "ABXCA", Move: dp.Rook(1)})
	d.WantText("#word #death:nth-child(4)", "C")
	d.goToLetter(3)
	d.WantText("#fate", "the last walk dies here")
	d.Screenshot("death.png")
	d.goToLetter(2)
	d.want("only that letter has the note", `document.getElementById("fate").textContent === ""`)
}

func testDeathInEachDirection(t *testing.T, browser browsertest.Browser) {
	board, err := dp.BoardOf("ABX", "BCA")
	if err != nil {
		t.Fatal(err)
	}
	const dies, cannotFinish, absent = "the last walk dies here", "no walk can finish from here", "not on the board"
	for word, notes := range map[string][2][]string{
		"ABXCA": {{"", "", "", dies, ""}, {"", "", cannotFinish, "", ""}},
		"ZAB":   {{absent, "", ""}, {cannotFinish, "", ""}},
		"ABZ":   {{"", "", dies}, {"", "", absent}},
		"ABC":   {{"", "", ""}, {"", "", ""}},
	} {
		d := openPage(t, browser, laptop, "a", dp.Problem{Board: board, Word: word, Move: dp.Rook(1)})
		for i, direction := range []string{"#here", "#finish"} {
			d.Do(chromedp.Click(direction))
			for index, note := range notes[i] {
				d.goToLetter(index)
				if got, red := d.Text("#fate"), browsertest.Eval[bool](d.Page, `document.querySelector(".current").id === "death"`); got != note || red != (note != "") {
					t.Errorf("letter %d of %s with %s: the note is %q and red is %v, want %q", index+1, word, direction, got, red, note)
				}
			}
		}
	}
}

func testDeathInLongWord(t *testing.T, browser browsertest.Browser) {
	const isVisible = `(letter => (box => document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2) === letter)(letter.getBoundingClientRect()))(document.querySelector(%q))`
	for _, size := range [][2]int{{80, 78}, {1000, 700}} {
		p := randomProblem(6, 6, 1, size[0])
		p.Word = p.Word[:size[1]] + "Z" + p.Word[size[1]+1:]
		for _, screen := range []browsertest.Screen{laptop, phone} {
			d := openPage(t, browser, screen, "a", p)
			for _, index := range []int{0, size[1] - 1, size[1], size[0] - 1, size[0] / 2} {
				d.Do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("goToLetter(%d)", index)))
				for _, letter := range []string{"#death", ".current"} {
					d.want(fmt.Sprintf("%s shows at letter %d of %d", letter, index+1, size[0]), fmt.Sprintf(isVisible, letter))
				}
			}
			d.wantInView("word", "board")
			d.Screenshot(fmt.Sprintf("death-in-%d-on-%d.png", size[0], screen.Width))
			if screen.Touch {
				d.Do(chromedp.Tap("span[id=death]"))
				d.WantText("#fate", "the last walk dies here")
			}
		}
	}
}

func testNames(t *testing.T, browser browsertest.Browser) {
	const name = `</title></script><img src=x onerror="document.title='run'">&amp;.txt`
	d := openPage(t, browser, laptop, name, randomProblem(1, 1, 1, 2))
	d.WantText("h1", name)
	d.WantText("#position", "Letter 1 of 2")
}

func testLargestBoard(t *testing.T, browser browsertest.Browser) {
	p := randomProblem(300, 300, 1, 50)
	d := openPage(t, browser, laptop, "unicorn-largest.txt", p)
	d.goToLetter(9)
	d.Do(chromedp.SendKeys("#row", "150"), chromedp.SendKeys("#col", "200"+kb.Enter))
	d.wantCell("#picked", 149, 199, fmt.Sprintf("here: %v ", countsAfter(t, p, 9)[149][199]))
	p.Modulus = 0
	if said, count := d.Text("#picked"), countsAfter(t, p, 9)[149][199]; !isTrueOf(said, count) {
		t.Errorf("the page says %q of %v", said, count)
	}

	d.Screenshot("largest.png")
	x, y := d.centreOf(149, 199)
	for range 5 {
		d.Do(chromedp.Click("#zoom-in"))
	}
	d.Do(chromedp.MouseEvent("mouseMoved", x, y))
	d.wantCell("#pointed", 149, 199, "here: ")
	d.Screenshot("largest-zoomed.png")
	d.Do(chromedp.SendKeys("#row", kb.Backspace+kb.Enter))
	d.want("the new cell is in view", `picked.row !== 149 && view.cellAt(view.centreOf(picked)) !== undefined`)
}

func testScreens(t *testing.T, browser browsertest.Browser) {
	manual := openPage(t, browser, browsertest.Screen{}, "unicorn.txt", randomProblem(10, 12, 3, 8))
	manual.goToLetter(3)
	manual.click(9, 0)
	manual.pointAt(6, 5)
	manual.wantInView("step", "board", "picked", "pointed", "legend")
	manual.Screenshot("manual.png")

	sizes := [][2]int{{10, 12}, {300, 300}, {1, 60}, {60, 2}}
	if quick() {
		sizes = sizes[:1]
	}
	for _, size := range sizes {
		d := openPage(t, browser, laptop, "unicorn.txt", randomProblem(size[0], size[1], 3, 8))
		d.goToLetter(3)
		d.click(size[0]*2/3, size[1]*2/3)
		for i, screen := range []browsertest.Screen{phone, laptop, desktop} {
			for _, screen.Dark = range []bool{false, true} {
				d.SetScreen(screen)
				d.awaitCounts()
				d.wantInView("step", "board", "picked")
				d.want(fmt.Sprintf("a board of %v fits screen %d", size, i), `viewport.scrollWidth <= view.width && viewport.scrollHeight <= view.height`)
				d.Screenshot(fmt.Sprintf("%dx%d-on-%d-dark-%v.png", size[0], size[1], screen.Width, screen.Dark))
			}
		}
	}
}
