//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

type shownHistory struct {
	Runs []struct {
		ID      int
		Verdict string
		Commit  string
	}
	Findings []struct {
		Kind, File string
		Since      int
	}
}

// show returns the history in the folder runs, which must open.
func (w workspace) show() (shown shownHistory) {
	w.Helper()
	command := w.command("batch", "history", "show", "runs", "--format", "json")
	output, _ := command.Output()
	if err := json.Unmarshal(output, &shown); err != nil {
		w.Fatalf("%v: %s", err, command.Stderr)
	}
	return shown
}

func (h shownHistory) String() string {
	var words []string
	for _, run := range h.Runs {
		words = append(words, run.Verdict)
	}
	for _, finding := range h.Findings {
		if finding.Kind != "slower" { // which real times may be
			words = append(words, fmt.Sprintf("%s:%s@%d", finding.Kind, finding.File, finding.Since))
		}
	}
	return strings.Join(words, " ")
}

func TestKilledNightsAreNamed(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(2)
	w.writeEndless("endless.txt")
	w.finish(w.command("batch", "run", "inputs", "--history", "runs"), 0)
	for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		night := w.command("batch", "run", "inputs", "endless.txt", "--history", "runs")
		w.check(night.Start())
		w.await("the night's start", func() bool { return len(w.matches("runs/*/started.json")) == i+2 })
		w.check(night.Process.Signal(signal))
		_ = night.Wait()
	}
	w.finish(w.command("batch", "run", "inputs", "--history", "runs"), 0)
	if got, want := w.show().String(), "green unfinished unfinished green unfinished:@3 unfinished:@2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHistoryOpensAfterAKillOrAFullDisk(t *testing.T) {
	w := newWorkspace(t)
	w.write("base.csv", "file,status,answer,solve_us\na,ok,1,5\n")
	w.finish(w.command("batch", "history", "add", "runs", "base.csv"), 0)
	rows := "file,status,answer,solve_us\na,ok,2,5\n"
	for i := range 25 {
		rows += fmt.Sprintf("new-%d,ok,1,5\n", i)
		w.write("night.csv", rows)
		night := w.command("batch", "history", "add", "runs", "night.csv")
		w.check(night.Start())
		time.Sleep(time.Duration(i*i) * 100 * time.Microsecond)
		_ = night.Process.Kill()
		_ = night.Wait()
	}
	for _, blocks := range []string{"0", "1"} { // the second leaves room for some of the files
		w.finish(w.command("sh", "-c", "ulimit -f "+blocks+"; exec batch history add runs night.csv"), 2)
	}
	w.finish(w.command("batch", "history", "add", "runs", "night.csv"), 1)
	if got := w.show().String(); !strings.Contains(got, "red changed:a@") || strings.Contains(got, "damaged") {
		t.Error(got)
	}
}

func TestWritersAtOnceGetARunEach(t *testing.T) {
	const writers = 6
	w := newWorkspace(t)
	var commands []*exec.Cmd
	for i := range writers {
		w.write(fmt.Sprint(i, ".csv"), fmt.Sprintf("file,status,answer\nshared,ok,1\nonly-%d,ok,1\n", i))
		commands = append(commands, w.command("batch", "history", "add", "runs", fmt.Sprint(i, ".csv")))
		w.check(commands[i].Start())
	}
	for _, command := range commands {
		if err := command.Wait(); command.ProcessState.ExitCode() > 1 {
			t.Fatal(err, command.Stderr)
		}
	}
	// The first to finish is the baseline, and each of the others lacks its file.
	got := w.show()
	if len(got.Runs) != writers || strings.Count(got.String(), "green") != 1 || strings.Count(got.String(), "vanished:only-") != 1 {
		t.Error(got)
	}
}

func TestFlakyLastsTwentyRuns(t *testing.T) {
	w := newWorkspace(t)
	w.write("good.csv", "file,status,answer\na,ok,1\nb,ok,1\n")
	w.write("bad.csv", "file,status,answer\na,crash,\nb,skipped,\n")
	w.finish(w.command("batch", slices.Concat([]string{"history", "add", "runs", "good.csv", "bad.csv"}, slices.Repeat([]string{"good.csv"}, 18))...), 0)
	if got := w.show().String(); !strings.HasSuffix(got, "green flaky:a@2") {
		t.Error(got)
	}
	w.finish(w.command("batch", "history", "add", "runs", "good.csv"), 0)
	if got := w.show(); len(got.Findings) > 0 {
		t.Error(got)
	}
}

func TestRunKnowsItsCommit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	w := newWorkspace(t)
	w.writeMany(1)
	w.check(os.Mkdir(filepath.Join(w.dir, "runs"), 0o777))
	commit := w.output(w.command("sh", "-c", "git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a && git rev-parse HEAD"), 0)
	report := w.output(w.command("batch", "run", "inputs", "-o", "rows.csv", "--history", "runs"), 0)
	if got := w.show().Runs[0].Commit; got+"\n" != commit || !strings.Contains(report, "commit "+commit[:7]) {
		t.Errorf("got %s and %s, want %s", got, report, commit)
	}
	w.finish(w.command("git", "add", "inputs"), 0)
	const mark = "with uncommitted changes"
	if next := w.output(w.command("batch", "run", "inputs", "-o", "rows.csv", "--history", "runs"), 0); strings.Contains(report, mark) || !strings.Contains(next, mark) {
		t.Error(report, next)
	}
}

func TestTheManualsRecipeForDeletingRunsKeepsTheState(t *testing.T) {
	w := newWorkspace(t)
	_, recipe, _ := strings.Cut(manualPages(t)[repository(t, "docs/histories.md")], "```sh\noldest=")
	recipe, _, _ = strings.Cut(strings.ReplaceAll("oldest="+recipe, "90", "2"), "```")
	w.write("both.csv", "file,status,answer\na,ok,1\nb,ok,1\n")
	w.write("one.csv", "file,status,answer\na,ok,1\n")
	w.finish(w.command("batch", "history", "add", "runs", "one.csv", "one.csv", "both.csv"), 0)
	for range 3 {
		w.finish(w.command("batch", "run", "unmounted", "--history", "runs"), 2)
	}
	w.finish(w.command("sh", "-c", recipe), 0)
	w.finish(w.command("batch", "history", "add", "runs", "one.csv"), 1)
	if got := w.show(); got.Runs[0].ID != 2 || !strings.Contains(got.String(), "vanished:b@7") {
		t.Error(got)
	}
}

func TestACommitOfTheHistoryAloneIsNoChangeToTheCode(t *testing.T) {
	s := suite{workspace: newWorkspace(t)}
	night := func(status, commit string) string {
		s.write("night.csv", "file,status,answer\na,"+status+",1\n")
		return s.shell("batch history add kept/runs night.csv; git add " + commit +
			" && git -c user.name=a -c user.email=a@example.com commit -qm night && rm -f kept/runs/*/started.json")
	}
	s.shell("git init -q && mkdir kept && touch kept/code && git add kept && git -c user.name=a -c user.email=a@example.com commit -qm code")
	night("ok", "kept/runs")
	night("crash", "kept/runs")
	if report := night("ok", "kept/runs"); !strings.Contains(report, "flaky: 1 file") || strings.Contains(report, "uncommitted") {
		t.Error(report)
	}
	night("crash", "kept/runs night.csv")
	if report := night("ok", "kept/runs"); !strings.Contains(report, "fixed: 1 file") {
		t.Error(report)
	}
}

func TestGitsRefusalIsReported(t *testing.T) {
	s := suite{workspace: newWorkspace(t)}
	s.write("night.csv", "file,status,answer\na,ok,1\n")
	if report := s.shell("batch history add runs night.csv"); strings.Contains(report, "git") {
		t.Error(report)
	}
	s.shell("git init -q && echo '[broken' >.git/config")
	if report := s.shell("batch history add runs night.csv"); !strings.Contains(report, "git said: bad config line 1") {
		t.Error(report)
	}
}
