//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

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
	w.write("report.xml", "old\n")
	for _, arguments := range []string{"update inputs", "run inputs -o rows.csv", "check inputs --junit report.xml", "run inputs >new.csv"} {
		if message := w.finish(w.command("sh", "-c", "ulimit -f 0; batch "+arguments), 2); !strings.Contains(message, "file too large") {
			t.Errorf("%s: %s", arguments, message)
		}
	}
	if w.wantWholeAnswers(3) != 0 || w.read("rows.csv")+w.read("report.xml") != "old\nold\n" || w.matches(".*") != nil || w.matches("*/.*") != nil {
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
	if quick() {
		count = 2000
	}
	names := w.writeMany(count)
	rows := w.output(w.command("sh", append([]string{"-c", `ulimit -n 32; exec batch run -j 64 "$@"`, "sh"}, names...)...), 0)
	if !slices.Equal(w.column(rows, 0), names) {
		t.Error("the rows are not the arguments")
	}
	w.finish(w.command("sh", "-c", "ulimit -n 32; exec batch check -j 64 --exec 'echo 28' inputs/1?.txt inputs/2?.txt"), 0)

	// A long list of paths means the same as a short one.
	if rows := w.output(w.command("batch", slices.Concat([]string{"run"}, names[:1500], []string{"missing.txt"})...), 2); rows != "" {
		t.Errorf("it printed %.100q", rows)
	}
	w.writeEndless("endless.txt")
	w.finish(w.command("batch", slices.Concat([]string{"run", "-j", "1", "endless.txt"}, names[:1500], []string{"missing.txt"})...), 2)
	w.check(syscall.Mkfifo(filepath.Join(w.dir, "pipe.txt"), 0o666))
	go func() { _ = os.WriteFile(filepath.Join(w.dir, "pipe.txt"), []byte(letterBoard28), 0) }()
	w.finish(w.command("batch", slices.Concat([]string{"run"}, names[:1500], []string{"pipe.txt"})...), 0)
	if message := w.finish(w.command("batch", append([]string{"explain"}, names[:65]...)...), 2); !strings.Contains(message, "received 65") {
		t.Error(message)
	}
	w.write("folder.txt/a.in", letterBoard28)
	rows = w.output(w.command("batch", slices.Concat([]string{"run", "folder.txt"}, names[:1500], []string{"inputs/1*.txt"})...), 0)
	if files := w.column(rows, 0); files[0] != "folder.txt/a.in" || files[1501] != "inputs/1500.txt" {
		t.Errorf("the rows start with %v", files[:3])
	}
}
