//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func skipIfQuick(t *testing.T) {
	if quick() {
		t.Skip("takes seconds, so it needs BATCH_SWEEPS=1")
	}
}

func TestSlowScripts(t *testing.T) {
	skipIfQuick(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/sweep",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "puzzles": puzzles},
	})
}

func TestSolverDoesNotOutliveBatch(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorkspace(t)
			w.writeMany(1)
			command := w.command("batch", "check", "inputs", "--exec", "solver wait-for-child", "--timeout", "1h")
			w.check(command.Start())
			w.await("the child", func() bool { return w.matches("child.pid") != nil && w.read("child.pid") != "" })
			w.check(command.Process.Signal(signal))
			_ = command.Wait()
			pid, _ := strconv.Atoi(w.read("child.pid"))
			w.await("the child's end", func() bool {
				state, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
				return syscall.Kill(pid, 0) != nil || bytes.Contains(state, []byte(") Z "))
			})
		})
	}
}

// The solver answers only once batch has been suspended for longer than its timeout. A second
// try, which would hide a timeout, fails.
func TestSuspensionIsNoTimeout(t *testing.T) {
	skipIfQuick(t)
	w := newWorkspace(t)
	w.writeMany(1)
	const solver = "sh -c 'mkdir started || exit; until [ -e resumed ]; do sleep 0.05; done; echo 28'"
	command := w.command("batch", "check", "inputs", "--exec", solver, "--timeout", "4s")
	w.check(command.Start())
	w.await("the solver", func() bool { return w.matches("started") != nil })
	w.check(command.Process.Signal(syscall.SIGSTOP))
	time.Sleep(4500 * time.Millisecond)
	w.check(command.Process.Signal(syscall.SIGCONT))
	time.Sleep(200 * time.Millisecond)
	w.write("resumed", "")
	w.finish(command, 0)
}

func TestSlowInputIsNoTimeout(t *testing.T) {
	skipIfQuick(t)
	w := newWorkspace(t)
	command := w.command("batch", "check", "-", "--exec", "echo 28", "--timeout", "2s")
	input, err := command.StdinPipe()
	w.check(errors.Join(err, command.Start()))
	time.Sleep(3 * time.Second)
	_, err = io.WriteString(input, letterBoard28)
	w.check(errors.Join(err, input.Close()))
	w.finish(command, 0)
}

func TestBoundaryFilesRejectEachMistake(t *testing.T) {
	skipIfQuick(t)
	for name, c := range contestants {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t)
			// These are half of the default count, and must be enough.
			w.finish(w.command("batch", "gen", "tests", "--style", "boundary", "--puzzle", name, "--count", "50"), 0)
			arguments := []string{
				"judge",
				"tests",
				"--fail-fast",
				"--time-limit",
				"3s",
				"--format",
				"json",
				"--exec",
				"solver " + name,
			}
			for _, m := range c.mistakes {
				arguments = append(arguments, "--exec", "solver "+name+" "+m)
			}
			var report struct {
				Solvers []struct{ Solver, Verdict string }
			}
			w.check(json.Unmarshal([]byte(w.output(w.command("batch", arguments...), 1)), &report))
			if len(report.Solvers) != 1+len(c.mistakes) {
				t.Fatalf("the report has %v", report.Solvers)
			}
			for i, s := range report.Solvers {
				if isRight := i == 0; (s.Verdict == "ok") != isRight {
					t.Errorf("%s: %s", s.Solver, s.Verdict)
				}
			}
		})
	}
}

// The rare mistakes need more than the default count, which the default duration gives them. Here
// a fixed count stands in for it, so that the machine's speed does not matter.
func TestStressFindsEachMistake(t *testing.T) {
	skipIfQuick(t)
	for name, c := range contestants {
		for _, m := range slices.Concat(c.mistakes, c.rare) {
			t.Run(name+"/"+m, func(t *testing.T) {
				w := newWorkspace(t)
				count := "500"
				if slices.Contains(c.rare, m) {
					count = "2000"
				}
				shown := w.output(
					w.command(
						"batch",
						"stress",
						"--exec",
						"solver "+name+" "+m,
						"--puzzle",
						name,
						"--count",
						count,
						"--shrink-time",
						"0s",
					),
					1,
				)
				if isSlow := strings.HasSuffix(m, "o-memo"); strings.HasPrefix(shown, "timeout") != isSlow ||
					strings.HasPrefix(shown, "flaky") {
					t.Errorf("%.300s", shown)
				}
			})
		}
	}
}

// BenchmarkStressWithDefaultFlags gives the time to find and shrink each mistake.
func BenchmarkStressWithDefaultFlags(b *testing.B) {
	for name, c := range contestants {
		for _, m := range slices.Concat(c.mistakes, c.rare) {
			b.Run(name+"/"+m, func(b *testing.B) {
				for b.Loop() {
					command := exec.Command("batch", "stress", "--exec", "solver "+name+" "+m, "--puzzle", name)
					if err := command.Run(); command.ProcessState.ExitCode() != 1 {
						b.Fatalf("no failure was found: %v", err)
					}
				}
			})
		}
	}
}

// BenchmarkBusyMachine judges the manual's right solvers, in C++, Java and Python, beside eight
// busy processes. It does so under a limit on CPU time, and under the same limit on wall time.
func BenchmarkBusyMachine(b *testing.B) {
	dir := b.TempDir()
	if err := exec.Command("batch", "gen", dir, "--puzzle", "letterboard", "--style", "boundary", "--count",
		"37").Run(); err != nil {
		b.Fatal(err)
	}
	largest, _ := filepath.Glob(filepath.Join(dir, "*-0003?.txt"))
	for range 8 {
		busy := exec.CommandContext(b.Context(), "sh", "-c", "while :; do :; done")
		if err := busy.Start(); err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = busy.Wait() })
	}
	for _, limit := range []string{"--time-limit", "--timeout"} {
		b.Run(limit, func(b *testing.B) {
			runs, right := 0, 0
			for b.Loop() {
				arguments := []string{
					"judge",
					"--source",
					repository(b, "docs/recipes/submissions/accepted"),
					limit,
					"1s",
					"--repeat",
					"2",
					"-o",
					"-",
				}
				rows, _ := exec.Command("batch", append(arguments, largest...)...).Output()
				runs, right = runs+3*len(largest), right+bytes.Count(rows, []byte(".txt,ok,"))
			}
			b.ReportMetric(float64(runs), "verdicts")
			b.ReportMetric(float64(runs-right), "false-verdicts")
		})
	}
}
