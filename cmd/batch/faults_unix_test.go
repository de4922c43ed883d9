//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode"
)

// childAttributes can take a solver's child out of its process group, where batch can still find it.
func childAttributes(escape bool) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: escape && runtime.GOOS == "linux"}
}

// A workspace is a folder to run batch in.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T) workspace {
	t.Parallel()
	return workspace{t, t.TempDir()}
}

func (w workspace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) write(path, text string) { w.check(writeFile(filepath.Join(w.dir, path), text)) }

func (w workspace) read(path string) string {
	w.Helper()
	content, err := os.ReadFile(filepath.Join(w.dir, path))
	w.check(err)
	return string(content)
}

func (w workspace) writeMany(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("inputs/%d.txt", i))
		w.write(names[i], letterBoard28)
	}
	return names
}

// writeEndless writes a puzzle that takes hours.
func (w workspace) writeEndless(path string) {
	w.write(path, "700 700 50\n"+strings.Repeat(strings.Repeat("A", 700)+"\n", 700)+strings.Repeat("A", 10_000)+"\n")
}

func (w workspace) command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(w.Context(), program, arguments...)
	command.Dir, command.Env, command.Stderr = w.dir, environment(), new(bytes.Buffer)
	return command
}

// finish returns the standard error of a command, which must end with the code.
func (w workspace) finish(command *exec.Cmd, code int) string {
	w.Helper()
	if command.Process == nil {
		w.check(command.Start())
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != code {
		w.Fatalf("%.200s: %v, want exit code %d\n%s", command, err, code, command.Stderr)
	}
	return fmt.Sprint(command.Stderr)
}

func (w workspace) output(command *exec.Cmd, code int) string {
	w.Helper()
	var stdout bytes.Buffer
	command.Stdout = &stdout
	w.finish(command, code)
	return stdout.String()
}

func (w workspace) await(what string, happened func() bool) {
	w.Helper()
	for start := time.Now(); !happened(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			w.Fatal("still waiting for " + what)
		}
	}
}

func (w workspace) matches(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(w.dir, pattern))
	return paths
}

func (w workspace) column(table string, i int) (cells []string) {
	w.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	w.check(err)
	for _, row := range rows[1:] {
		cells = append(cells, row[i])
	}
	return cells
}

type junitReport struct {
	Skipped int `xml:"skipped,attr"`
	Cases   []struct {
		Name string `xml:"name,attr"`
	} `xml:"testsuite>testcase"`
}

func (w workspace) junit(path string) (report junitReport) {
	w.Helper()
	w.check(xml.Unmarshal([]byte(w.read(path)), &report))
	return report
}

func TestInterruptKeepsFinishedRows(t *testing.T) {
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorkspace(t)
			w.writeMany(4)
			w.writeEndless("inputs/2.txt")
			w.write("outputs/0.out", "28\n")
			command := w.command("batch", "check", "-j", "1", "inputs", "-o", "rows.csv", "--junit", "report.xml")
			stdout, err := command.StdoutPipe()
			w.check(errors.Join(err, command.Start()))
			_, err = bufio.NewReader(stdout).ReadString('\n') // that 1.out is missing
			w.check(errors.Join(err, command.Process.Signal(signal)))
			w.finish(command, code)
			if got := w.column(w.read("rows.csv"), 1); !slices.Equal(got, []string{"ok", "missing", "skipped", "skipped"}) {
				t.Errorf("the statuses are %v", got)
			}
			if report := w.junit("report.xml"); len(report.Cases) != 4 || report.Skipped != 2 {
				t.Errorf("the report is %+v", report)
			}
		})
	}
}

func TestInterruptedUpdatePrunesNothing(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(1)
	w.writeEndless("inputs/1.txt")
	w.write("outputs/gone.out", "1\n")
	command := w.command("batch", "update", "--prune", "inputs")
	w.check(command.Start())
	w.await("the first file", func() bool { return w.matches("outputs/0.out") != nil })
	w.check(command.Process.Signal(syscall.SIGINT))
	if w.finish(command, 130); w.read("outputs/gone.out") != "1\n" {
		t.Error("the orphan has changed")
	}
}

// startBlocked starts a check whose standard output is full and never read.
func (w workspace) startBlocked() *exec.Cmd {
	w.writeMany(3000)
	command := w.command("batch", "check", "inputs", "-o", "rows.csv")
	stdout, err := command.StdoutPipe()
	w.check(errors.Join(err, command.Start()))
	_, err = stdout.Read(make([]byte, 1))
	w.check(err)
	return command
}

func TestInterruptGivesUpOnBlockedStreams(t *testing.T) {
	w := newWorkspace(t)
	command := w.startBlocked()
	w.check(command.Process.Signal(syscall.SIGTERM))
	if w.finish(command, 143); len(w.column(w.read("rows.csv"), 0)) != 3000 {
		t.Error("the CSV is not complete")
	}

	command = w.command("batch", "run", "inputs/0.txt", "-")
	_, stdinErr := command.StdinPipe()
	stdout, err := command.StdoutPipe()
	w.check(errors.Join(stdinErr, err, command.Start()))
	_, err = stdout.Read(make([]byte, 1))
	w.check(errors.Join(err, command.Process.Signal(syscall.SIGINT)))
	w.finish(command, 130)
}

func TestSecondSignalEndsAtOnce(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(1)
	w.check(syscall.Mkfifo(filepath.Join(w.dir, "never-read"), 0o666))
	command := w.command("batch", "check", "inputs", "-o", "rows.csv", "--junit", "never-read")
	w.check(command.Start())
	w.await("the temporary file", func() bool { return w.matches(".batch-*") != nil })
	w.check(errors.Join(command.Process.Signal(syscall.SIGINT), command.Process.Signal(syscall.SIGTERM)))
	_ = command.Wait()
	// After one signal, batch would have waited a moment for the pipe, and then tidied up.
	if code := command.ProcessState.ExitCode(); code != 130 && code != 143 || w.matches(".batch-*") == nil {
		t.Errorf("exit code %d, with the temporary files %v", code, w.matches(".batch-*"))
	}
}

func (w workspace) wantWholeAnswers(count int) (updated int) {
	w.Helper()
	for i := range count {
		switch text := w.read(fmt.Sprintf("outputs/%d.out", i)); text {
		case "28\n":
			updated++
		case "1234567\n":
		default:
			w.Fatalf("expected file %d holds %q", i, text)
		}
	}
	return updated
}

func (w workspace) writeStale(count int) {
	w.writeMany(count)
	for i := range count {
		w.write(fmt.Sprintf("outputs/%d.out", i), "1234567\n")
	}
}

func TestKillLeavesEveryFileWhole(t *testing.T) {
	const count = 400
	w := newWorkspace(t)
	w.writeStale(count)
	w.write("rows.csv", "old\n")
	for reached := 0; reached < count; reached += count / 8 {
		command := w.command("batch", "update", "inputs", "-o", "rows.csv")
		w.check(command.Start())
		w.await("a write", func() bool { return w.read(fmt.Sprintf("outputs/%d.out", reached)) != "1234567\n" })
		_ = command.Process.Kill()
		_ = command.Wait()
		if w.wantWholeAnswers(count); w.read("rows.csv") != "old\n" && len(w.column(w.read("rows.csv"), 0)) != count {
			t.Fatal("the CSV is torn")
		}
	}
	w.finish(w.command("batch", "update", "."), 0)
	if summary := w.finish(w.command("batch", "check", "."), 0); !strings.HasPrefix(summary, fmt.Sprint(count, " files")) {
		t.Error(summary)
	}
}

func TestTwoUpdatesAtOnce(t *testing.T) {
	const count = 200
	w := newWorkspace(t)
	w.writeStale(count)
	first, second := w.command("batch", "update", "inputs"), w.command("batch", "update", "inputs")
	w.check(errors.Join(first.Start(), second.Start()))
	w.await("every file", func() bool { return w.wantWholeAnswers(count) == count })
	w.finish(first, 0)
	if w.finish(second, 0); w.matches("outputs/.*") != nil {
		t.Error("temporary files are left")
	}
}

// A limit of 0 on the size of files fails each write, as a full disk does.
func TestFullDiskKeepsOldFiles(t *testing.T) {
	w := newWorkspace(t)
	w.writeStale(3)
	w.write("rows.csv", "old\n")
	for _, arguments := range []string{"update inputs", "run inputs -o rows.csv", "check inputs --junit rows.csv", "run inputs >new.csv"} {
		if message := w.finish(w.command("sh", "-c", "ulimit -f 0; batch "+arguments), 2); !strings.Contains(message, "file too large") {
			t.Errorf("%s: %s", arguments, message)
		}
	}
	if w.wantWholeAnswers(3) != 0 || w.read("rows.csv") != "old\n" || w.matches(".*") != nil || w.matches("*/.*") != nil {
		t.Error("an old file has changed, or a temporary one is left")
	}
}

// unprivileged returns a batch command that permissions bind, as they do not bind root.
func (w workspace) unprivileged(arguments ...string) *exec.Cmd {
	command := w.command("batch", arguments...)
	if os.Geteuid() != 0 {
		return command
	}
	const nobody = 65534
	copied := filepath.Join(w.dir, "batch")
	w.check(errors.Join(w.command("cp", command.Path, copied).Run(), os.Chmod(copied, 0o755), os.Chmod(w.dir, 0o755), os.Chmod(filepath.Dir(w.dir), 0o755)))
	command.Path, command.SysProcAttr = copied, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return command
}

func TestPermissions(t *testing.T) {
	w := newWorkspace(t)
	w.writeStale(2)
	w.write("inputs/closed/a.txt", letterBoard28)
	w.writeEndless("endless/inputs/a.txt")
	for path, mode := range map[string]os.FileMode{"inputs/1.txt": 0, "inputs/closed": 0, "outputs": 0o555, "endless": 0o555} {
		w.check(os.Chmod(filepath.Join(w.dir, path), mode))
		t.Cleanup(func() { w.check(os.Chmod(filepath.Join(w.dir, path), 0o755)) })
	}
	rows := w.output(w.unprivileged("run", "inputs"), 1)
	if !slices.Equal(w.column(rows, 1), []string{"ok", "error", "error"}) || strings.Count(rows, "permission denied") != 2 {
		t.Error(rows)
	}
	// The puzzle would take hours, so these end only if the output is tried first.
	for _, arguments := range [][]string{{"update", "endless"}, {"run", "endless", "-o", "outputs/rows.csv"}, {"check", "endless", "--junit", "outputs/a.xml"}} {
		if message := w.finish(w.unprivileged(arguments...), 2); !strings.Contains(message, "permission denied") {
			t.Errorf("%v: %s", arguments, message)
		}
	}
}

func TestClosedOutputEndsQuietly(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(3000)
	command := w.command("batch", "check", "inputs", "-o", "rows.csv")
	stdout, err := command.StdoutPipe()
	w.check(errors.Join(err, command.Start(), stdout.Close()))
	if message := w.finish(command, 141); message != "" || w.matches(".batch-*") != nil {
		t.Errorf("it said %q, or left a temporary file", message)
	}
}

func TestManyFilesWithFewDescriptors(t *testing.T) {
	w := newWorkspace(t)
	count := 20_000
	if testing.Short() {
		count = 2000
	}
	names := w.writeMany(count)
	rows := w.output(w.command("sh", append([]string{"-c", `ulimit -n 32; exec batch run -j 64 "$@"`, "sh"}, names...)...), 0)
	if !slices.Equal(w.column(rows, 0), names) {
		t.Error("the rows are not the arguments")
	}
	w.finish(w.command("sh", "-c", "ulimit -n 32; exec batch check -j 64 --exec 'echo 28' inputs/1?.txt inputs/2?.txt"), 0)

	// A long list is solved before it is known to hold only files, and must still mean the same.
	if rows := w.output(w.command("batch", slices.Concat([]string{"run"}, names[:1500], []string{"missing.txt"})...), 2); rows != "" {
		t.Errorf("it printed %.100q", rows)
	}
	w.writeEndless("endless.txt")
	w.finish(w.command("batch", slices.Concat([]string{"run", "-j", "1", "endless.txt"}, names[:1500], []string{"missing.txt"})...), 2)
	w.write("folder.txt/a.in", letterBoard28)
	rows = w.output(w.command("batch", slices.Concat([]string{"run", "folder.txt"}, names[:1500], []string{"inputs/1*.txt"})...), 0)
	if files := w.column(rows, 0); files[0] != "folder.txt/a.in" || files[1501] != "inputs/1500.txt" {
		t.Errorf("the rows start with %v", files[:3])
	}
}

func TestSolversTreeIsKilled(t *testing.T) {
	for name, code := range map[string]int{"leave-child": 0, "timeout": 1, "interrupt": 130} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t)
			w.writeMany(1)
			solver, timeout := "solver wait-for-child", "1h"
			switch name {
			case "leave-child":
				solver = "solver leave-child"
			case "timeout":
				timeout = "5s"
			}
			command := w.command("batch", "check", "inputs", "--exec", solver, "--timeout", timeout)
			w.check(command.Start())
			w.await("the child", func() bool { return w.matches("child.pid") != nil && w.read("child.pid") != "" })
			if name == "interrupt" {
				w.check(command.Process.Signal(syscall.SIGINT))
			}
			w.finish(command, code)
			pid, _ := strconv.Atoi(w.read("child.pid"))
			w.await("the child's end", func() bool {
				state, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
				return syscall.Kill(pid, 0) != nil || bytes.Contains(state, []byte(") Z "))
			})
		})
	}
}

func TestOddNamesStayText(t *testing.T) {
	w := newWorkspace(t)
	var want []string
	for _, name := range []string{"\ttab", "\rcr", "\x1b[31mred", "+1", "-1", "=1+1", "@a", "[a]{b}", "a\nb", `a "b", 'c'`, "a;=1", "a<&>", `a\nb`, "한글"} {
		w.write(name+".txt", letterBoard28)
		if strings.ContainsAny(name[:1], "\t\r+-=@") {
			name = "./" + name
		}
		want = append(want, name+".txt")
	}
	if got := w.column(w.output(w.command("batch", "run", "."), 0), 0); !slices.Equal(got, want) {
		t.Errorf("the CSV has %q", got)
	}
	lines := json.NewDecoder(strings.NewReader(w.output(w.command("batch", "run", "--format", "jsonl", "."), 0)))
	for _, name := range want {
		var row struct{ File string }
		if err := lines.Decode(&row); err != nil || row.File != name {
			t.Errorf("JSONL has %q for %q, %v", row.File, name, err)
		}
	}

	failures := w.output(w.command("batch", "check", ".", "--junit", "report.xml", "-o", "rows.csv"), 1)
	names := map[string]bool{}
	for _, test := range w.junit("report.xml").Cases {
		names[test.Name] = true
		failures += test.Name
	}
	if len(names) != len(want) || !names["한글.txt"] || strings.Count(failures, "\n") != len(want) ||
		strings.ContainsFunc(failures, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("the cases are %v, and the failures %q", names, failures)
	}
	if merged := w.output(w.command("batch", "merge", "rows.csv", "--inputs", "."), 1); merged != w.read("rows.csv") {
		t.Errorf("merge changed the rows to %q", merged)
	}

	// Each command that check suggests makes its file.
	var script bytes.Buffer
	for _, message := range w.column(w.read("rows.csv"), 13) {
		_, command, _ := strings.Cut(message, "run: ")
		_, _ = io.WriteString(&script, command+"\n")
	}
	w.finish(w.command("bash", "-ec", script.String()), 0)
	w.finish(w.command("batch", "check", "."), 0)
}
