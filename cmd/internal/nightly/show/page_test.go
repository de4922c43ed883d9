package show

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/page/browsertest"
	"github.com/batch/batch/pipeline"
)

var desktop, phone = browsertest.Screen{}, browsertest.Screen{Width: 390, Height: 844, Touch: true, Dark: true}

// A tab is a history's page in the browser.
type tab struct {
	*browsertest.Page
	t *testing.T
}

// each returns what a JavaScript expression of e gives for the elements that a selector matches.
func each[T any](p tab, selector, expression string) []T {
	p.t.Helper()
	return browsertest.Eval[[]T](p.Page, fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => %s)", selector, expression))
}

func (p tab) wantCounts(counts map[string]int) {
	p.t.Helper()
	for selector, want := range counts {
		if got := len(each[int](p, selector, "0")); got != want {
			p.t.Errorf("there are %d of %s, want %d", got, selector, want)
		}
	}
}

func (p tab) wantEach(selector, expression string, want ...string) {
	p.t.Helper()
	if got := each[string](p, selector, expression); !slices.Equal(got, want) {
		p.t.Errorf("%s of %s is %q, want %q", expression, selector, got, want)
	}
}

// reading returns the one value that a chart or the strip shows.
func (p tab) reading(within string) string {
	p.t.Helper()
	shown := slices.DeleteFunc(each[string](p, within+" label > span", `e.checkVisibility() ? e.innerText : ""`), func(s string) bool { return s == "" })
	if len(shown) != 1 {
		p.t.Fatalf("%s shows %q", within, shown)
	}
	return shown[0]
}

func (p tab) wantReading(within, pattern string) {
	p.t.Helper()
	if got := p.reading(within); !regexp.MustCompile(pattern).MatchString(got) {
		p.t.Errorf("%s reads %q, want %s", within, got, pattern)
	}
}

// tap touches an element at some fraction of its width, and a little below its top.
func (p tab) tap(selector string, across float64) {
	p.t.Helper()
	at := browsertest.Eval[[2]float64](p.Page, fmt.Sprintf(`e = document.querySelector(%q); e.scrollIntoView({block: "center", inline: "center"});
		r = e.getBoundingClientRect(); [r.x + %g*r.width, r.y + 5]`, selector, across))
	p.Do(browsertest.Swipe(at[0], at[1], 0, 0))
}

// heights returns where a chart draws its points, in percent from its top.
func (p tab) heights(chart string) []float64 {
	return each[float64](p, chart+" label", `+e.style.getPropertyValue("--y")`)
}

// slowdowns returns the runs that a chart marks as the start of a slowdown.
func (p tab) slowdowns(chart string) []int {
	return each[int](p, chart+" .event.slowdown line", `+[...e.closest("figure").querySelectorAll("label")]
		.find(l => l.style.getPropertyValue("--x") == e.getAttribute("x1")).textContent.match(/\d+/)`)
}

// gridMarks is a row of the grid, with a symbol for each run.
const gridMarks = `[...e.querySelectorAll("td")].map(c => c.innerText.trim()[0].repeat(c.colSpan)).join("")`

func TestPage(t *testing.T) {
	if os.Getenv("BATCH_SWEEPS") == "" {
		t.Skip("drives a browser, so it needs BATCH_SWEEPS=1")
	}
	browser := browsertest.Start(t)
	for name, test := range map[string]func(*testing.T, opener){
		"calm": testCalm, "troubled": testTroubled, "keyboard": testKeyboard, "phone": testPhone, "long numbers": testLongNumbers,
		"absent files": testAbsentFiles, "night of failures": testNightOfFailures, "machines": testMachines, "accepted": testAccepted,
		"drift": testDrift, "one measure": testOneMeasure, "slower files": testSlowerFiles, "since": testSince, "format 1": testFormat1,
		"all": testAll, "hostile text": testHostileText,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(path string, screen browsertest.Screen) tab { return tab{browser.Open(t, path, screen), t} })
		})
	}
}

type opener func(path string, screen browsertest.Screen) tab

func testCalm(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 14, func(*night) {}), false), desktop)
	p.WantText("h1", "✓ GREEN: run 14")
	p.wantCounts(map[string]int{".strip .good": 14, "#findings h2": 0, ".grid": 0, ".plot path.time": 2, ".slower, .partial, .event, .left-out": 0})
	p.wantEach(".total text.x", "e.textContent", "5", "10")

	// A point lies where its reading and the ticks say that it should.
	ticks := each[[2]float64](p, ".total text.y", `[parseFloat(e.textContent), parseFloat(e.getAttribute("y"))]`)
	low, high := ticks[0], ticks[len(ticks)-1]
	drawn := low[0] + (high[0]-low[0])*(p.heights(".total")[13]-low[1])/(high[1]-low[1])
	p.wantReading(".total", fmt.Sprintf(`^run 14 \(2026-03-14 03:17\): %.0fms, [01]\.\d\d× the baseline's \d+ms\.`, drawn))
}

func testTroubled(t *testing.T, open opener) {
	v := record(t, 30, troubledMonth)
	p := open(writePage(t, v, false), desktop)
	p.wantCounts(map[string]int{".strip .warning": 1, ".total .event.accepted": 1, ".plot path.noise": 2, ".total .plot path.limit": 1, ".total .plot path.baseline": 1})
	p.wantEach(".grid tbody tr:has([title^=crash])", gridMarks, "✓✓✓✓✓✓✓✓✓✓✓✓✓✓·✓✓C✓✓✓✓✓✓C✓✓✓✓✓")
	p.wantEach(".grid [title^=changed], .grid [title^=vanished]", "e.innerText + e.colSpan", "Δ3", "∅2", "∅2")
	backgrounds := map[string]bool{}
	for name, screen := range map[string]browsertest.Screen{
		"history.png": {Width: 1000, Height: 2450}, "history-dark.png": {Width: 1000, Height: 3400, Dark: true}, "history-phone.png": {Width: 390, Height: 4000, Touch: true, Dark: true},
	} {
		p := open(writePage(t, v, false), screen)
		p.Screenshot(name)
		backgrounds[browsertest.Eval[string](p.Page, "getComputedStyle(document.body).backgroundColor")] = true
		if width := browsertest.Eval[int64](p.Page, "document.documentElement.scrollWidth"); width > screen.Width {
			t.Errorf("%s: the page is %d wide", name, width)
		}
		// All run from old to new, with the newest run in view.
		for _, selector := range []string{".strip b", ".grid thead th + th", ".total input"} {
			edges := each[float64](p, selector, "e.getBoundingClientRect().right")
			if len(edges) != 30 || !slices.IsSorted(edges) || edges[29] > float64(screen.Width) {
				t.Errorf("%s: the runs of %s end at %.0f", name, selector, edges)
			}
		}
		p.wantEach(".strip label:last-child small, .grid thead th:last-child", "e.innerText", "30", "30")
	}
	if len(backgrounds) != 2 {
		t.Errorf("light and dark are both %v", backgrounds)
	}
}

func testKeyboard(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 30, troubledMonth), false), desktop)
	press := func(keys ...string) {
		for _, key := range keys {
			p.Do(chromedp.KeyEvent(key))
		}
	}
	press(kb.Tab, kb.ArrowLeft, kb.ArrowLeft)
	p.wantReading(".strip", `^run 28 .* on build-3 is red\. Findings: 1 changed`)
	press(kb.Tab, kb.Enter, kb.Tab)
	p.wantCounts(map[string]int{"details[open] :focus tbody tr": 30})
	press(kb.Tab, kb.ArrowLeft)
	p.wantReading(".total", `^run 29 .*: \d+ms, 1\.\d\d× .* slower since`)
	press(kb.Tab, kb.ArrowRight)
	p.wantReading(".typical", `^run 1 .*: \d+µs, 1\.00×`)
	for i := 0; i < 5 && len(each[int](p, "a:focus", "0")) == 0; i++ {
		press(kb.Tab)
	}
	press(kb.Tab, kb.Tab)
	p.WantText("td:focus .detail", "run 28 (2026-03-28 03:17) to run 30 (2026-03-30 03:17): 28 → 29")
}

func testPhone(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 30, troubledMonth), false), phone)
	p.tap(".strip label:nth-child(11) b", 0.5)
	p.wantReading(".strip", `^run 11 .* is green\. .*accepted: the new checks cost time`)
	p.wantEach(".strip label:has(:checked) span", `(r = e.getBoundingClientRect(), String(r.left >= 0 && r.right <= innerWidth))`, "true")
	p.tap(".total .plot > svg", 13.5/30)
	p.wantReading(".total", `^run 14 .*: \d+ms`)
	p.tap(".total .points", 0.95)
	p.wantReading(".total", `^run 15 .*: it is unfinished`)
	p.tap(".total .points", 0.05)
	p.tap(".total .points", 0.05)
	p.wantReading(".total", `^run 13 `)
	p.Screenshot("history-phone-chart.png")
	p.tap(".grid [title^=crash]", 0.5)
	p.WantText("td:focus .detail", "run 18 (2026-03-18 03:17): crash: signal: segmentation fault")
	p.Screenshot("history-phone-grid.png")

	// The open detail covers a table's first heading.
	const topmost = `(e.scrollIntoView({block: "end"}), scrollBy(0, -innerHeight/3), r = e.getBoundingClientRect(),
		String(document.elementFromPoint(r.x + 5, r.bottom - 10).closest(".detail") != null))`
	p.wantEach("#latest ~ .scroll th:first-child", topmost, "true")
}

func testLongNumbers(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 2, func(n *night) {
		n.rows[0].Answer = strings.Repeat(strconv.Itoa(n.id), 60)
		n.rows[1].Answer = strings.Repeat(strconv.Itoa(n.id+2), 5000)
		if n.id == 2 {
			n.rows[2].Status, n.rows[2].Expected, n.rows[2].Answer = pipeline.Wrong, strings.Repeat("5", 900), strings.Repeat("6", 900)
			n.rows[3].Status, n.rows[3].Expected = pipeline.Wrong, "77"
		}
	}), false), desktop)
	// Each file's numbers have one digit each, so a number with two was spliced.
	for _, selector := range []string{"#findings", ".grid tbody"} {
		text := each[string](p, selector, "e.textContent")[0]
		numbers := regexp.MustCompile(`\d{9,}(\s*…\s*\d+)?`).FindAllString(text, -1)
		digits := ""
		for _, number := range numbers {
			if strings.Trim(number, " …"+number[:1]) != "" {
				t.Errorf("%s has the number %s", selector, number)
			}
			digits += number[:1]
		}
		for _, pair := range []string{"12", "34", "56"} {
			if !strings.Contains(digits, pair) || !regexp.MustCompile(`77\D+28`).MatchString(text) {
				t.Errorf("%s lacks the numbers of %s: %s", selector, pair, text)
			}
		}
	}
}

func testAbsentFiles(t *testing.T, open opener) {
	record(t, 6, func(n *night) {
		n.accepted = n.id == 4
		if n.id == 6 {
			n.rows[0].Answer = "29"
		}
		if n.id >= 4 {
			n.rows = n.rows[:199]
		}
		if n.id <= 2 {
			n.rows = n.rows[1:]
		}
	})
	must(t, os.WriteFile("runs/000002/results.csv", []byte("file,status,answer\n"), 0o666))
	v, err := load(t.Context(), "runs", 0)
	must(t, err)
	open(writePage(t, v, false), desktop).wantEach(".grid tbody tr", gridMarks, "–·✓✓✓Δ", "✓·✓∅––")
}

func testNightOfFailures(t *testing.T, open opener) {
	v := record(t, 12, func(n *night) {
		for i := 100; i < 200 && (n.id == 6 || n.id == 12); i++ {
			n.rows[i].Fail(pipeline.Crash, "signal: killed")
		}
		if n.id == 9 {
			n.rows = n.rows[:100]
		}
	})
	p := open(writePage(t, v, false), desktop)
	p.Screenshot("history-failures.png")
	p.wantCounts(map[string]int{".total .plot .partial": 3, ".typical .plot .partial": 3})
	p.wantReading(".total", `^run 12 .* scaled to the 200 files of run 11, from [\d.]+ms for the 100 `)
	totals := each[string](p, "details tbody td:nth-child(6)", "e.textContent")
	readings := each[float64](p, ".total label", `parseFloat(e.textContent.split("): ")[1])`)
	for i, total := range totals {
		id := 12 - i
		isPartial := id >= 6 && id%3 == 0
		if want := fmt.Sprintf("%gms", readings[id-1]); !isPartial && !strings.Contains(total, want) ||
			strings.HasSuffix(total, "for 100 of 200 files") != isPartial || math.Abs(readings[id-1]/readings[0]-1) > 0.1 {
			t.Errorf("run %d has the total %s, and is drawn at %s beside the first run's %gms", id, total, want, readings[0])
		}
	}
	v, err := load(t.Context(), "runs", 1)
	must(t, err)
	if got := v.text(console.Screen{}, Options{Last: 1}); !strings.Contains(got, totals[0]) {
		t.Error(got)
	}
}

func testMachines(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 12, func(n *night) {
		for i := 0; i < len(n.rows) && n.id <= 4; i++ {
			n.rows[i].CPU = 0
		}
		if n.id%2 == 0 {
			n.Machine = "laptop"
			slow(n.rows, 3)
		}
	}), false), desktop)
	p.wantEach(".series h2", "e.innerText", "The CPU time on laptop", "The CPU time on build-3", "The wall time on laptop", "The wall time on build-3")
	p.wantEach(".total", `[...e.querySelectorAll("label")].map(l => l.textContent.match(/\d+/)).join()`, "8,10,12", "7,9,11", "2,4,6", "1,3,5")
	p.wantReading("#chart-2-1", "^run 11 ")
}

func testAccepted(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 3, func(n *night) {
		if n.accepted = n.id == 3; n.id >= 2 {
			n.rows[0].Answer = "29"
		}
	}), false), desktop)
	p.WantText("h1", "GREEN: run 3")
	p.wantEach(".strip b", "e.className + e.textContent", "good✓1", "bad✗2", "good✓★3")
	p.wantEach("details tbody td:nth-child(3)", "e.className + e.textContent", "goodgreen", "badred", "goodgreen")
}

func testDrift(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 36, func(n *night) { slow(n.rows, math.Pow(1.03, max(0, float64(n.id-22)))) }), false), desktop)
	firstRed := each[int](p, ".strip .bad small", "+e.textContent")[0]
	for _, chart := range []string{".total", ".typical"} {
		if began := p.slowdowns(chart); len(began) != 1 || began[0] < 22 || began[0] > 24 || firstRed < 26 {
			t.Errorf("%s has a drift from run 23, which is red from %d, begin in %v", chart, firstRed, began)
		}
	}
}

func testOneMeasure(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 14, func(n *night) {
		if slow(n.rows[:1], 10_000); n.id >= 10 {
			slow(n.rows[:1], 2)
		}
	}), false), desktop)
	if began := p.slowdowns(".total"); !slices.Equal(began, []int{10}) {
		t.Errorf("the slowdown began in %v", began)
	}
	p.wantCounts(map[string]int{".typical .slowdown, .typical .slower": 0})
}

func testSlowerFiles(t *testing.T, open opener) {
	v := record(t, 16, func(n *night) {
		slow(n.rows, 20)
		for i := 180; i < 195 && n.id >= 10; i++ {
			slow(n.rows[i:i+1], 3)
		}
		if n.id == 5 {
			n.rows[189].Fail(pipeline.Crash, "")
		}
		if n.id == 6 {
			n.rows = slices.Delete(n.rows, 189, 190)
		}
	})
	p := open(writePage(t, v, false), phone)
	p.wantCounts(map[string]int{".file": 12, ".grid [title^=slower]": 15})
	p.WantText(".left-out", "3 more slower files")
	const costliest = "#chart-1-3"
	p.WantText(costliest+" h3", "inputs/letterboard-00190.txt")
	p.wantReading(costliest, `^run 16 .*: \d+ms, (2\.[6-9]|3\.[0-3])\d× the baseline's 2\d\dms, slower since run 10\.$`)
	if began := p.slowdowns(costliest); !slices.Equal(began, []int{10}) {
		t.Errorf("the slowdown began in %v", began)
	}
	for id, want := range map[float64]string{4: `^run 4 .*: 2\d\dms, (0\.9|1\.0)\d×`, 5: "status was crash", 6: "not in the run"} {
		p.tap(costliest+" .plot > svg", (id-0.5)/16)
		p.wantReading(costliest, want)
	}
	open(writePage(t, v, true), desktop).wantCounts(map[string]int{".file": 15, ".left-out": 0})
}

func testSince(t *testing.T, open opener) {
	p := open(writePage(t, record(t, 5, func(n *night) {
		if n.id == 2 || n.id == 3 {
			n.rows[0].Fail(pipeline.Crash, "signal: killed")
		} else if n.id > 3 {
			n.rows[0].Status, n.rows[0].Expected = pipeline.Wrong, "77"
		}
	}), false), desktop)
	p.WantText("#findings h2", "1 file, since run 2")
	p.wantEach(".grid tbody tr", gridMarks, "✓CCWW")
}

func testFormat1(t *testing.T, open opener) {
	v, err := load(t.Context(), "../../../batch/testdata/history-1", 0)
	must(t, err)
	p := open(writePage(t, v, false), desktop)
	p.wantEach(".grid tbody tr", `e.querySelector("th").firstChild.data + " " + `+gridMarks, "b.txt ✓✓✓·Δ", "d.txt ––✓·∅", "a.txt ✓✓C·✓", "old.txt ✓∅–·–")
	p.wantEach(".strip b", "e.textContent", "✓1", "✓★2", "✗3", "?4", "✗5")
	p.wantReading(".total", `^run 5 .*2\.50×.* slower since run 5`)
}

func testAll(t *testing.T, open opener) {
	v := record(t, 6, func(n *night) {
		n.Machine = fmt.Sprint("node-", n.id)
		for i := 0; i < 230 && n.id == 6; i++ {
			n.rows = append(n.rows, pipeline.Row{File: fmt.Sprint("broken-", i), Status: pipeline.Crash})
		}
	})
	const failures = "#findings ul:first-of-type li:not(.faint)"
	p := open(writePage(t, v, false), desktop)
	p.wantCounts(map[string]int{failures: 20, ".grid tbody tr": 200, ".series": 6})
	p.wantEach(".left-out", "e.innerText", "The page leaves out 30 more files, which --all shows.")
	open(writePage(t, v, true), desktop).wantCounts(map[string]int{failures: 230, ".grid tbody tr": 230, ".series": 6, ".left-out": 0})
}

func testHostileText(t *testing.T, open opener) {
	const hostile = `"><img src=x><script>alert(1)</script>`
	p := open(writePage(t, record(t, 2, func(n *night) {
		n.Label, n.Machine = hostile, hostile
		n.rows[0].File, n.rows[0].Answer, n.rows[0].Puzzle = hostile, fmt.Sprint(n.id), "a"+hostile
	}), false), desktop)
	p.wantCounts(map[string]int{"img, script": 0})
	p.WantText(".grid tbody th", hostile)
	p.WantText(".series h2", hostile)
}
