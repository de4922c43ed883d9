package judge

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output/page/browsertest"
	"github.com/batch/batch/pipeline"
)

func newReport(files int) *report {
	r := &report{total: files}
	for i := range files {
		r.files = append(r.files, fmt.Sprintf("tests/unicorn-%05d.txt", i+1))
	}
	return r
}

// enter adds a solver that takes the same time on each file, and fails those that are listed.
func (r *report) enter(path string, cpu time.Duration, status pipeline.Status, failing ...int) *standing {
	spec := program.Spec{Source: path}
	s := &standing{Entrant: &Entrant{Name: path, Spec: spec}, expected: expectationOf(spec)}
	rows := make([]pipeline.Row, len(r.files))
	for i := range rows {
		rows[i] = pipeline.Row{File: r.files[i], Status: pipeline.OK, CPU: cpu, PeakKiB: 3500}
	}
	for _, i := range failing {
		rows[i].Fail(status, "<b>the cause</b>")
	}
	for i := range rows {
		s.add(&rows[i])
	}
	r.standings = append(r.standings, s)
	return s
}

func TestIntervalCoversTheTrueRatio(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials, files, truth = 400, 30, 1.5
	covered, narrow := 0, 0
	for range trials {
		var base, runs []pipeline.Row
		for file := range files {
			timed := func(factor float64) pipeline.Row {
				return pipeline.Row{Status: pipeline.OK, CPU: time.Duration(factor * float64(file+1) * 1e6 * math.Exp(0.1*random.NormFloat64()))}
			}
			base, runs = append(base, timed(1)), append(runs, timed(truth))
		}
		base, runs = append(base, base[0]), append(runs, pipeline.Row{Status: pipeline.Timeout, CPU: time.Hour})
		r := ratioOf(runs, base)
		if r.Low < truth && truth < r.High {
			covered++
		}
		if r.High/r.Low < 1.25 {
			narrow++
		}
	}
	if covered < trials*90/100 || narrow < trials*99/100 {
		t.Errorf("of %d intervals, %d cover the ratio and %d are narrow", trials, covered, narrow)
	}
}

func TestSuggestedLimitLiesInTheGap(t *testing.T) {
	for low := 300 * time.Microsecond; low < time.Minute; low = low * 13 / 10 {
		for _, percent := range []time.Duration{103, 150, 400, 100_000} {
			if high, got := low*percent/100, roundBetween(low, low*percent/100); got <= low || got >= high {
				t.Errorf("%v is not between %v and %v", got, low, high)
			}
		}
	}
	r := newReport(2)
	r.enter("fast.cpp", 10*time.Millisecond, pipeline.OK)
	r.enter("slow.py", 400*time.Millisecond, pipeline.OK)
	r.enter("wrong_answer/slower.py", time.Second, pipeline.Wrong, 0)
	r.enter("time_limit_exceeded/a.cpp", 9*time.Second, pipeline.Timeout, 1)
	r.enter("time_limit_exceeded/b.cpp", 3*time.Second, pipeline.OK)
	if g := r.gap(); g.limit != time.Second || g.right.Name != "slow.py" || g.tooSlow.Name != "time_limit_exceeded/b.cpp" {
		t.Errorf("got %v", g)
	}
	r.enter("time_limit_exceeded/c.cpp", 300*time.Millisecond, pipeline.OK)
	if g := r.gap(); !strings.HasPrefix(g.String(), "No time limit fits") {
		t.Errorf("got %v", g)
	}
}

func TestNarrowTerminalLosesNoColumn(t *testing.T) {
	r := newReport(3)
	r.enter("submissions/accepted/a-long-name.cpp", 20*time.Millisecond, pipeline.Crash, 0)
	r.enter("submissions/time_limit_exceeded/search.java", time.Millisecond/2, pipeline.Timeout, 1)
	r.standings[0].runs[0].Message = strings.Repeat("a b ", 50)
	shown := r.text(console.Screen{Width: 80}, false)
	for line := range strings.SplitSeq(shown, "\n") {
		if utf8.RuneCountInString(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, column := range r.table().Columns {
		if !strings.Contains(shown, column.Title) {
			t.Errorf("%s is missing:\n%s", column.Title, shown)
		}
	}
}

func TestPage(t *testing.T) {
	r := newReport(60)
	r.enter("accepted/풀이.cpp", 20*time.Millisecond, pipeline.OK)
	r.enter(`accepted/<img src=x onerror="throw 1">.py`, 400*time.Millisecond, pipeline.Crash, 3, 4, 5)
	r.enter("wrong_answer/short.cpp", 20*time.Millisecond, pipeline.Wrong, 41)
	r.enter("time_limit_exceeded/search.java", 2*time.Second, pipeline.Timeout, 4, 58)
	unbuilt := r.enter("broken.rs", 0, pipeline.OK)
	unbuilt.passed, unbuilt.runs = 0, slices.Repeat([]pipeline.Row{{Status: pipeline.Error}}, r.total)
	unbuilt.Unbuilt = &program.BuildError{Output: []string{"error: </pre><script>throw 1</script>"}}
	content, err := r.page()
	path := filepath.Join(t.TempDir(), "board.html")
	if err != nil || os.WriteFile(path, content, 0o666) != nil {
		t.Fatal(err)
	}

	browser := browsertest.Start(t)
	backgrounds := map[string]bool{}
	for name, screen := range map[string]browsertest.Screen{"desktop": {}, "phone": {Width: 390, Height: 844, Touch: true, Dark: true}} {
		page := browser.Open(t, path, screen)
		page.Screenshot("judge-" + name + ".png")
		page.WantText("#verdict", "Failed: 5 solvers on 60 files, 2 not as expected")
		page.WantText("#solvers", `<img src=x onerror="throw 1">.py`)
		page.WantText("#notes", "<b>the cause</b>")
		page.WantText("#notes pre", "</pre><script>")
		page.WantText("#files", "Files that reject a solver: 5 of 60")
		page.WantText(".grid tbody th", "tests/unicorn-00042.txt\nno other file rejects wrong_answer/short.cpp")
		page.WantText(".grid tbody tr:nth-child(2)", "✓\tC\t✓\tT")
		if browsertest.Eval[bool](page, "document.documentElement.scrollWidth > innerWidth") {
			t.Errorf("%s: the page is wider than the screen", name)
		}
		if browsertest.Eval[bool](page, "document.querySelector('#solvers td + td').getBoundingClientRect().right > innerWidth") {
			t.Errorf("%s: the verdicts are off the screen", name)
		}
		backgrounds[browsertest.Eval[string](page, "getComputedStyle(document.body).backgroundColor")] = true
		page.Do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.ArrowDown))
		page.WaitFor("document.querySelector('.grid').scrollTop > 0")
		page.Do(chromedp.KeyEvent(kb.Tab))
		page.WantText("td:focus .detail", "<b>the cause</b>")
		page.Screenshot("judge-" + name + "-grid.png")
	}
	if len(backgrounds) != 2 {
		t.Errorf("light and dark have the backgrounds %v", backgrounds)
	}
}
