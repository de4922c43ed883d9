package history

import (
	"fmt"
	"strings"
	"testing"

	"github.com/batch/batch/pipeline/csvread"
)

// A testJob records runs whose rows are given as in "a=1 b=1/2": a file, its answer, and the expected one if that differs.
type testJob struct {
	*testing.T
	history *History
}

func newTestJob(t *testing.T) testJob { return testJob{t, &History{Dir: t.TempDir()}} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// begin takes a commit, which ends with + if there are uncommitted changes.
func (j testJob) begin(commit string) *Recording {
	r := must(NewRecording(j.Context(), Options{Dir: j.history.Dir}))
	must(r, r.Begin(j.Context())).run.Code = Code{Commit: strings.TrimSuffix(commit, "+"), Uncommitted: strings.HasSuffix(commit, "+")}
	return r
}

func (j testJob) finish(r *Recording, rows, want string) {
	j.Helper()
	table := "file,status,answer,expected\n"
	for word := range strings.FieldsSeq(rows) {
		file, numbers, _ := strings.Cut(word, "=")
		if answer, expected, isWrong := strings.Cut(numbers, "/"); isWrong {
			table += file + ",wrong," + answer + "," + expected + "\n"
		} else {
			table += file + ",ok," + answer + "," + answer + "\n"
		}
	}
	j.expect(must(r.Finish(j.Context(), []byte(table), must(csvread.Parse([]byte(table))), nil)), want)
}

func (j testJob) latest() *Report {
	return must(j.history.Latest(j.Context(), must(j.history.Runs(j.Context()))))
}

func (j testJob) expect(report *Report, want string) {
	j.Helper()
	got := string(report.Verdict)
	for _, f := range report.Findings {
		got += fmt.Sprintf(" %s:%s@%d", f.Kind, f.File, f.Since)
	}
	if got != want {
		j.Errorf("got %s, want %s", got, want)
	}
}

func TestARunThatWasOvertakenTakesTheNextNumber(t *testing.T) {
	j := newTestJob(t)
	j.finish(j.begin(""), "a=1", "green")
	slow := j.begin("")
	j.finish(j.begin(""), "a=1 b=2", "green unfinished:@2 new:b@3")
	j.finish(slow, "a=1 b=2 c=3", "green")
	j.expect(j.latest(), "green")
	j.finish(j.begin(""), "a=1 c=3", "red vanished:b@5 new:c@5")
	if ids := fmt.Sprint(must(j.history.ids())); ids != "[1 3 4 5]" {
		t.Error(ids)
	}
}

func TestNoOverlappingRunsFailuresGoUnlisted(t *testing.T) {
	for since, failsFirst := range map[string]bool{"2": true, "4": false} {
		j := newTestJob(t)
		j.finish(j.begin(""), "a=1 b=2", "green")
		failing, passing := j.begin(""), j.begin("")
		if failsFirst {
			j.finish(failing, "a=1 b=7/2", "red failed:b@2")
			j.finish(passing, "a=1 b=2", "red failed:b@2")
		} else {
			j.finish(passing, "a=1 b=2", "green unfinished:@2")
			j.finish(failing, "a=1 b=7/2", "red failed:b@4")
		}
		j.expect(j.latest(), "red failed:b@"+since)
		if _, err := j.history.Accept(t.Context(), AcceptRequest{}); err == nil {
			t.Error("a failure was accepted")
		}
		j.finish(j.begin(""), "a=1 b=2", "green flaky:b@"+since)
	}
}

func TestALateRunIsComparedWithAnAcceptanceAndDoesNotUndoIt(t *testing.T) {
	j := newTestJob(t)
	j.finish(j.begin(""), "a=1", "green")
	slow := j.begin("")
	j.finish(j.begin(""), "a=5", "red changed:a@3 unfinished:@2")
	must(j.history.Accept(t.Context(), AcceptRequest{}))
	j.finish(slow, "a=1", "red changed:a@4")
	j.finish(j.begin(""), "a=5", "green flaky:a@4")
}

func TestUncommittedChangesAreAChangeToTheCode(t *testing.T) {
	for _, commits := range [][2]string{{"c1+", "c1"}, {"c1", "c1+"}, {"c1+", "c1+"}} {
		j := newTestJob(t)
		j.finish(j.begin("c1"), "a=1", "green")
		j.finish(j.begin(commits[0]), "a=2/1", "red failed:a@2")
		j.finish(j.begin(commits[1]), "a=1", "green fixed:a@3")
	}
}

func TestAFailureOnOneMachineNamesIt(t *testing.T) {
	j := newTestJob(t)
	on := func(machine string) *Recording {
		r := j.begin("")
		r.run.Machine = machine
		return r
	}
	j.finish(on("arm"), "a=1", "green")
	j.finish(on("arm"), "a=2/1", "red failed:a@2")
	for range 2 {
		j.finish(on("x86"), "a=1", "green elsewhere:a@2")
		elsewhere := j.latest().Findings[0].Detail
		j.finish(on("arm"), "a=2/1", "red failed:a@2")
		if here := j.latest().Findings[0].Detail; !strings.Contains(here, "only on arm") || !strings.Contains(elsewhere, "on arm") {
			t.Error(here, elsewhere)
		}
	}
	j.finish(on("x86"), "a=2/1", "red failed:a@7")
	j.finish(on("arm"), "a=2/1", "red failed:a@2")
	if here := j.latest().Findings[0].Detail; strings.Contains(here, "only on") {
		t.Error(here)
	}
}

func TestFixedOrFlaky(t *testing.T) {
	j := newTestJob(t)
	j.finish(j.begin("c1"), "a=1 b=2 c=3/4", "red failed:c@1")
	j.finish(j.begin("c2"), "a=9/1 b=8 c=3/4", "red failed:a@2 failed:c@1 changed:b@2")
	j.finish(j.begin("c2"), "a=1 b=8 c=3/4", "red failed:c@1 changed:b@2 flaky:a@2")
	j.finish(j.begin("c3"), "a=1 b=2 c=3", "green flaky:a@2 fixed:b@4 fixed:c@4")
	if got := j.latest().Findings[1].Detail; got != "bad in run 3 (commit c2), and good in run 4 (commit c3)" {
		t.Error(got)
	}
	j.finish(j.begin("c3"), "a=1 b=2 c=3", "green flaky:a@2")
}

func TestSinceIsTheFirstRunOfTheSpell(t *testing.T) {
	j := newTestJob(t)
	j.finish(j.begin(""), "a=1 b=2", "green")
	j.finish(j.begin(""), "a=5/1 b=5", "red failed:a@2 changed:b@2")
	j.finish(j.begin(""), "a=6/1 b=6", "red failed:a@2 changed:b@2")
	j.finish(j.begin(""), "z=1", "red vanished:a@4 vanished:b@4 new:z@4")
	j.finish(j.begin(""), "a=6/1 b=6", "red failed:a@2 changed:b@2")
}

func TestLongNumbersAreNotSpliced(t *testing.T) {
	j, half := newTestJob(t), strings.Repeat("1234567890", 30)
	j.finish(j.begin(""), "a="+half+"7"+half+"/"+half+"8"+half, "red failed:a@1")
	const ends = "123456789012…901234567890"
	if got := j.latest().Findings[0].Detail; got != "wrong: expected "+ends+" (601 digits), got "+ends+" (601 digits, which differ from digit 301 on: "+
		"712345678901… in place of 812345678901…)" {
		t.Error(got)
	}
}

func TestAnOvertakenRunDoesNotEndASlowdown(t *testing.T) {
	for name, rows := range map[string]string{"of the run": "a,ok,1,%d\n", "of one file": "a,ok,1,%d\nb,ok,1,900000\nc,ok,1,900000\nd,ok,1,900000\ne,ok,1,900000\n"} {
		j := newTestJob(t)
		finish := func(r *Recording, micros int, limit *float64) *Report {
			table := []byte("file,status,answer,solve_us\n" + fmt.Sprintf(rows, micros))
			r.run.MaxSlowdown = limit
			return must(r.Finish(j.Context(), table, must(csvread.Parse(table)), nil))
		}
		finish(j.begin(""), 2000, new(10.0))
		finish(j.begin(""), 6000, new(10.0))
		finish(j.begin(""), 6000, new(10.0))
		quick, unlimited := j.begin(""), j.begin("")
		finish(j.begin(""), 6000, new(10.0))
		for _, report := range []*Report{finish(quick, 2000, new(10.0)), finish(unlimited, 6000, nil), finish(j.begin(""), 6000, new(10.0))} {
			if f := report.Findings[0]; report.Verdict != Red || f.Kind != Slower || f.Since != 2 {
				t.Errorf("the slowdown %s, in run %d: %+v", name, report.Run.ID, report.Findings)
			}
		}
		j.expect(finish(j.begin(""), 2000, new(10.0)), "green")
	}
}
