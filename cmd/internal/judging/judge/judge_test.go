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
	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/cmd/internal/output/page/browsertest"
	"github.com/batch/batch/pipeline"
)

func newReport(files int) *report {
	r := &report{total: files, rules: kattis.Rules{Margin: 2}}
	for i := range files {
		r.files = append(r.files, fmt.Sprintf("tests/unicorn-%05d.txt", i+1))
	}
	return r
}

// enter adds a solver that takes the same time on each file, and fails those that are listed.
func (r *report) enter(path string, cpu time.Duration, status pipeline.Status, failing ...int) *scorecard {
	spec := program.Spec{Source: path}
	s := &scorecard{entrant: &entrant{Name: path, Spec: spec, Expected: kattis.Named(path)}}
	for i := range r.files {
		result := judgedRow{Row: pipeline.Row{File: r.files[i], Status: pipeline.OK, CPU: cpu, PeakKiB: 3500}}
		switch {
		case !slices.Contains(failing, i):
		case status == pipeline.Skipped:
			result.Row = pipeline.Row{Status: status}
		case status == pipeline.Crash:
			result.Fail(status, "on one line")
			result.brief, result.stderr = "<b>the cause</b>", []string{"Traceback:", "  File <a>", "IndexError"}
		default:
			result.Fail(status, "<b>the cause</b>")
		}
		s.add(&result)
	}
	r.scorecards = append(r.scorecards, s)
	return s
}

func TestIntervalCoversTheTrueRatio(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials, files, truth = 400, 30, 1.5
	covered, narrow := 0, 0
	for range trials {
		var base, runs []run
		for file := range files {
			timed := func(factor float64) run {
				return run{
					status: pipeline.OK,
					cpu:    time.Duration(factor * float64(file+1) * 1e6 * math.Exp(0.1*random.NormFloat64())),
				}
			}
			base, runs = append(base, timed(1)), append(runs, timed(truth))
		}
		base, runs = append(base, base[0]), append(runs, run{status: pipeline.Timeout, cpu: time.Hour})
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

func TestSuggestedLimitKeepsItsMargins(t *testing.T) {
	for right := 300 * time.Microsecond; right < time.Minute; right = (right * 13 / 10).Round(time.Microsecond) {
		for _, percent := range []time.Duration{103, 299, 301, 400, 100_000} {
			r, slow := newReport(1), right*percent/100
			r.enter("a.cpp", right, pipeline.OK)
			if alone := r.suggestLimit().limit; alone < 2*right || alone > max(4*right, 100*time.Millisecond) {
				t.Errorf("%v for %v alone", alone, right)
			}
			r.enter("time_limit_exceeded/b.cpp", slow, pipeline.OK)
			if got := r.suggestLimit().limit; percent < 300 && got != 0 ||
				percent > 300 && (got < 2*right || 3*got > 2*slow) {
				t.Errorf("%v for %v and %v", got, right, slow)
			}
		}
	}
}

func TestReasonForTheLimitIsTrue(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		path   string
		cpu    time.Duration
		status pipeline.Status
		want   string
	}{
		{"fast.cpp", 10 * ms, pipeline.OK, "limit: 1s, since the slowest solver that may not time out (slow.py)"},
		{"fast.cpp", 10 * ms, pipeline.OK, "must be too slow (time_limit_exceeded/b.cpp) needs 3s."},
		{"right.py", 800 * ms, pipeline.OK, "limit: 2s, "},
		{"right.py", 1100 * ms, pipeline.OK, "No time limit fits"},
		{"wrong.py", 1100 * ms, pipeline.Wrong, "limit: 1s, "},
		{"wrong.py", 1100 * ms, pipeline.Wrong, "leaves out wrong.py"},
		{"stopped.py", 100 * ms, pipeline.Timeout, "No time limit can be suggested, since stopped.py"},
		{"cut.py", 100 * ms, pipeline.Skipped, "leaves out cut.py"},
		{"time_limit_exceeded/c.cpp", 1200 * ms, pipeline.Timeout, "try --time-limit 3s"},
		{"time_limit_exceeded/c.cpp", 40 * ms, pipeline.Crash, "limit: 1s, "},
		{"brute_force/a.py", 500 * ms, pipeline.Timeout, "limit: 1s, "},
		{"brute_force/a.py", 5000 * ms, pipeline.Crash, "limit: 1s, "},
		{"partially_accepted/a.py", 5000 * ms, pipeline.OK, "limit: 1s, "},
		{"wrong_answer/a.py", 900 * ms, pipeline.Wrong, "limit: 2s, "},
		{"wrong_answer/a.py", 900 * ms, pipeline.Wrong, "(wrong_answer/a.py) needs 900ms,"},
		{"wrong_answer/a.py", 2500 * ms, pipeline.Wrong, "No time limit fits"},
	} {
		r := newReport(2)
		r.enter("slow.py", 460*ms, pipeline.OK)
		r.enter("time_limit_exceeded/a.cpp", 9000*ms, pipeline.Timeout, 1)
		r.enter("time_limit_exceeded/b.cpp", 3000*ms, pipeline.OK)
		r.enter(c.path, c.cpu, c.status, 0)
		if got := r.suggestLimit().reason; !strings.Contains(got, c.want) {
			t.Errorf("with %s: got %q, want %q", c.path, got, c.want)
		}
	}
}

func TestSuggestedLimitIsAMultipleOfTheResolution(t *testing.T) {
	const newer = "problem_format_version: 2025-09\n"
	for manifest, step := range map[string]time.Duration{
		newer: time.Second,
		newer + "limits: {time_resolution: 0.03}": 30 * time.Millisecond,
		newer + "limits: {time_resolution: 2.5}":  2500 * time.Millisecond,
	} {
		writeFiles(t, map[string]string{"problem.yaml": manifest, "data/1.in": ""})
		rules := readRules(t, kattis.Flags{}, "data/1.in")
		if rules.Unfollowed != nil {
			t.Error(rules.Unfollowed)
		}
		for right := time.Millisecond; right < time.Minute; right = right * 13 / 10 {
			r := newReport(1)
			r.rules = rules
			r.enter("a.cpp", right, pipeline.OK)
			if got := r.suggestLimit().limit; got%step != 0 || got < 2*right || got > max(4*right, shortestLimit)+step {
				t.Errorf("%v for %v alone, in steps of %v", got, right, step)
			}
			r.enter("time_limit_exceeded/b.cpp", 6*right, pipeline.OK)
			got, canFit := r.suggestLimit().limit, (4*right).Truncate(step) >= 2*right
			if got%step != 0 || canFit != (got > 0) || canFit && (got < 2*right || got > 4*right) {
				t.Errorf("%v for %v and six times that, in steps of %v", got, right, step)
			}
		}
	}
}

func TestWallTimeIsNotTakenForTheSolversSpeed(t *testing.T) {
	for _, path := range []string{"time_limit_exceeded/b.cpp", "accepted/b.cpp"} {
		for cpu, isByWall := range map[time.Duration]bool{900 * time.Millisecond: true, 1010 * time.Millisecond: false} {
			r := newReport(2)
			r.rules.Limits = program.Limits{CPU: time.Second, Wall: 10 * time.Second}
			r.enter("a.cpp", 400*time.Millisecond, pipeline.OK)
			r.enter(path, cpu, pipeline.Timeout, 1)
			got := r.suggestLimit().reason
			if strings.Contains(got, path+" was stopped after 10s of wall time") != isByWall {
				t.Errorf("%s, stopped at %v: %s", path, cpu, got)
			}
		}
	}
}

func TestGridTellsWhyASolverDidNotRun(t *testing.T) {
	r := newReport(1)
	r.enter("skipped.c", 0, pipeline.Skipped, 0)
	r.enter("broken.c", 0, pipeline.Error, 0).entrant.Unbuilt = &program.BuildError{}
	r.enter("a.kt", 0, pipeline.Error, 0).entrant.Unbuilt = &program.BuildError{SetUp: "no kotlinc"}
	symbols := map[string]bool{}
	for i, cell := range r.gridRow(rejection{}).Cells {
		symbols[cell.Symbol] = true
		if want := []string{"not run", "compile error", "no compiler"}[i]; cell.Label != want || len(symbols) != i+1 {
			t.Errorf("got %+v, want %s with a symbol of its own", cell, want)
		}
	}
}

func TestSolverThatPassesNothingSetsNoLimit(t *testing.T) {
	for _, path := range []string{"b.py", "wrong_answer/b.py", "time_limit_exceeded/b.py"} {
		r := newReport(2)
		r.enter(path, time.Second, pipeline.Wrong, 0, 1)
		if g := r.suggestLimit(); g != nil {
			t.Errorf("%s alone: %s", path, g.reason)
		}
		r.enter("a.cpp", 10*time.Millisecond, pipeline.OK)
		if g := r.suggestLimit(); g.limit != shortestLimit {
			t.Errorf("%s: %s", path, g.reason)
		}
	}
}

func TestLooseLimitIsToldFromWeakTests(t *testing.T) {
	for slow, want := range map[time.Duration]string{250: "too weak", 900: "too loose"} {
		r := newReport(1)
		r.rules.Limits.CPU = time.Minute
		r.enter("a.cpp", 100*time.Millisecond, pipeline.OK)
		s := r.enter("time_limit_exceeded/b.cpp", slow*time.Millisecond, pipeline.OK)
		if got := r.surpriseOf(s); !strings.Contains(got, want) {
			t.Errorf("%d ms: %s", slow, got)
		}
	}
}

func TestCorpusIsNotBlamedWhereALimitMayBe(t *testing.T) {
	for _, folder := range []string{"run_time_error", "brute_force", "rejected"} {
		r := newReport(1)
		r.enter("a.cpp", time.Second, pipeline.OK)
		got := r.surpriseOf(r.enter(folder+"/b.cpp", time.Second, pipeline.OK))
		if strings.Contains(got, "too weak") || !strings.Contains(got, "memory") {
			t.Errorf("%s: %s", folder, got)
		}
	}
}

func TestAcceptedSolversKeepThePackagesMargin(t *testing.T) {
	const newer = "problem_format_version: 2025-09\n"
	for manifest, most := range map[string]time.Duration{
		newer + "limits: {time_limit: 1}":                                          500 * time.Millisecond,
		newer + "limits: {time_limit: 1, time_multipliers: {ac_to_time_limit: 4}}": 250 * time.Millisecond,
		"limits: {time_limit: 1}":                                                  200 * time.Millisecond,
		"limits: {time_limit: 1, time_multiplier: 2.5}":                            400 * time.Millisecond,
	} {
		writeFiles(t, map[string]string{"problem.yaml": manifest, "data/1.in": ""})
		r := newReport(1)
		r.rules = readRules(t, kattis.Flags{}, "data/1.in")
		r.enter("accepted/a.py", most, pipeline.OK)
		r.enter("mine.py", time.Second, pipeline.OK)
		if !r.isGreen() || r.suggestLimit().limit < time.Second*time.Second/most {
			t.Errorf("%s: %s", manifest, r.text(console.Screen{}, false))
		}
		wrong := r.enter("wrong_answer/c.py", most+time.Millisecond, pipeline.Wrong, 0)
		if r.isAsExpected(wrong) == strings.HasPrefix(manifest, newer) {
			t.Errorf("%s: a wrong solver must keep the margin in a newer package, and only there", manifest)
		}
		if r.isAsExpected(r.enter("accepted/b.py", most+time.Millisecond, pipeline.OK)) {
			t.Errorf("%s: more than %v is green", manifest, most)
		}
		r.rules = readRules(t, kattis.Flags{Limits: r.rules.Limits, HasCPU: true}, "data/1.in")
		if !r.isGreen() {
			t.Errorf("%s: the margin holds for --time-limit", manifest)
		}
	}
}

func TestLongNumbersStayApart(t *testing.T) {
	r := newReport(1)
	s := r.enter("a.py", time.Second, pipeline.Wrong, 0)
	s.runs[0].message = "expected " + strings.Repeat("1", 700) + ", got " + strings.Repeat("2", 600)
	detail := r.gridRow(rejection{}).Cells[0].Detail
	if !strings.Contains(detail, "1 (700 digits), got 2") || !strings.HasSuffix(detail, "2 (600 digits)") {
		t.Error(detail)
	}
	half := strings.Repeat("1", 300)
	s.runs[0].message = "expected " + half + "2" + half + ", got " + half + "3" + half
	if detail := r.gridRow(rejection{}).Cells[0].Detail; !strings.Contains(detail, "differ from digit 301 on: 31") {
		t.Error(detail)
	}
}

func TestNarrowTerminalLosesNoColumn(t *testing.T) {
	r := newReport(3)
	r.enter("submissions/accepted/a-long-name.cpp", 20*time.Millisecond, pipeline.Crash, 0)
	r.enter("submissions/time_limit_exceeded/search.java", time.Millisecond/2, pipeline.Timeout, 1)
	r.scorecards[0].runs[0].message = strings.Repeat("a b ", 50)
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

func startBrowser(t *testing.T) browsertest.Browser {
	if quick() {
		t.Skip("starts a browser, so it needs BATCH_SWEEPS=1")
	}
	return browsertest.Start(t)
}

func writePage(t *testing.T, r *report) string {
	content, err := r.page()
	path := filepath.Join(t.TempDir(), "board.html")
	if err != nil || os.WriteFile(path, content, 0o666) != nil {
		t.Fatal(err)
	}
	return path
}

func TestPageCountsOnlyWhatRan(t *testing.T) {
	r := newReport(3)
	r.total, r.interrupted = 10, true
	r.enter("a.cpp", time.Millisecond, pipeline.Skipped, 2)
	r.enter("wrong_answer/b.cpp", time.Millisecond, pipeline.Wrong, 1)
	page := startBrowser(t).Open(t, writePage(t, r), browsertest.Screen{})
	page.WantText("#verdict.warning", "Unfinished: 2 solvers on 3 of 10 files, interrupted")
	page.WantText("#solvers", "2/10 (8 not run)")
	page.WantText("#files", "Files that reject a solver: 1 of 3 that were run. No solver got to the other 7.")
	page.WantText(".legend", "not run")
	if got := page.Text("#files"); strings.Contains(got, "no other file") || r.isAsExpected(r.scorecards[0]) ||
		r.isAsExpected(r.scorecards[1]) {
		t.Errorf("the page claims what it cannot know: %s", got)
	}
}

func TestPage(t *testing.T) {
	r := newReport(60)
	r.started, r.rules.Limits = time.Date(
		2026,
		3,
		4,
		5,
		6,
		0,
		0,
		time.UTC,
	), program.Limits{
		CPU:    2 * time.Second,
		Memory: 128 << 20,
	}
	r.enter("accepted/풀이.cpp", 20*time.Millisecond, pipeline.OK)
	r.enter(`accepted/<img src=x onerror="throw 1">.py`, 400*time.Millisecond, pipeline.Crash, 3, 4, 5)
	r.enter("wrong_answer/short.cpp", 20*time.Millisecond, pipeline.Wrong, 41)
	r.enter(
		"time_limit_exceeded/"+strings.Repeat("very_long_", 9)+"search.java",
		2*time.Second,
		pipeline.Timeout,
		4,
		58,
	)
	unbuilt := r.enter("broken.rs", 0, pipeline.OK)
	unbuilt.passed, unbuilt.runs = 0, slices.Repeat([]run{{status: pipeline.Error}}, r.total)
	unbuilt.entrant.Unbuilt = &program.BuildError{Output: []string{"error: </pre><script>throw 1</script>"}}
	path := writePage(t, r)

	browser := startBrowser(t)
	backgrounds := map[string]bool{}
	phone := browsertest.Screen{Width: 390, Height: 844, Touch: true, Dark: true}
	for name, screen := range map[string]browsertest.Screen{"desktop": {}, "phone": phone} {
		page := browser.Open(t, path, screen)
		page.Screenshot("judge-" + name + ".png")
		page.WantText("#verdict", "Failed: 5 solvers on 60 files, 2 not as expected")
		page.WantText("#solvers", `<img src=x onerror="throw 1">.py`)
		page.WantText("#notes", "<b>the cause</b>")
		page.WantText("#notes pre", "Traceback:\n  File <a>\nIndexError")
		page.WantText("#notes ul:last-child pre", "</pre><script>")
		page.WantText(
			"#verdict",
			"Limits: 2s of CPU time, none on wall time, and 128 MiB of memory. "+
				"The run began on 2026-03-04 at 05:06 UTC.",
		)
		page.WantText(".grid thead", "short.cpp")
		page.WantText("#files", "Files that reject a solver: 5 of 60")
		page.WantText(".grid tbody th", "tests/unicorn-00042.txt\nno other file rejects wrong_answer/short.cpp")
		page.WantText(".grid tbody tr:nth-child(2)", "✓\tC\t✓\tT")
		if browsertest.Eval[bool](page, "document.documentElement.scrollWidth > innerWidth") {
			t.Errorf("%s: the page is wider than the screen", name)
		}
		const isHidden = `[...document.querySelectorAll("#solvers td")].some(cell =>
			cell.getBoundingClientRect().right > innerWidth || getComputedStyle(cell).position == "sticky")`
		if browsertest.Eval[bool](page, isHidden) {
			t.Errorf("%s: a part of the solvers' table can be out of sight", name)
		}
		backgrounds[browsertest.Eval[string](page, "getComputedStyle(document.body).backgroundColor")] = true
		page.Do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.ArrowDown))
		page.WaitFor("document.querySelector('.grid').scrollTop > 0")
		page.Do(chromedp.KeyEvent(kb.Tab))
		page.WantText("td:focus .detail", "<b>the cause</b>")
		if browsertest.Eval[bool](page, "document.querySelector('.grid thead th').getBoundingClientRect().top < 0") {
			t.Errorf("%s: the grid's headings are off the screen", name)
		}
		page.Screenshot("judge-" + name + "-grid.png")
		page.Do(chromedp.Click(".grid td[title^=crash]"))
		page.WantText("td:focus .detail", "crash: tests/unicorn-00005.txt")
		page.WantText("td:focus .detail pre", "Traceback:\n  File <a>\nIndexError")
		page.Screenshot("judge-" + name + "-detail.png")
	}
	if len(backgrounds) != 2 {
		t.Errorf("light and dark have the backgrounds %v", backgrounds)
	}
}
