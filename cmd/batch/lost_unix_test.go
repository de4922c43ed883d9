//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// pause runs batch with a pipe among its inputs, and calls meanwhile when batch is waiting for it.
func (w workspace) pause(meanwhile func(), code int, arguments ...string) (stderr string) {
	pipe := filepath.Join(w.dir, "pipe")
	w.check(syscall.Mkfifo(pipe, 0o666))
	command := w.command("batch", append(arguments, "pipe")...)
	w.check(command.Start())
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	w.check(err)
	meanwhile()
	_, err = writer.WriteString(letterBoard28)
	w.check(err)
	w.check(writer.Close())
	return w.finish(command, code)
}

func TestPruneSparesAnInputThatCameBack(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(1)
	w.write("outputs/back.out", "28\n")
	w.write("outputs/gone.out", "28\n")
	w.pause(func() { w.write("inputs/back.txt", letterBoard28) }, 0, "update", "--prune", "inputs")
	if w.matches("outputs/back.out") == nil || w.matches("outputs/gone.out") != nil {
		t.Error(w.matches("outputs/*"))
	}
}

func TestResultsOutliveAFailedRename(t *testing.T) {
	w := newWorkspace(t)
	w.write("pipe.out", "28\n")
	message := w.pause(func() { w.write("rows.csv/in-the-way", "") }, 2, "check", "-o", "rows.csv", "--junit", "report.xml")
	_, kept, _ := strings.Cut(strings.TrimSpace(message), "kept in ")
	if !strings.Contains(w.read(kept), "pipe,ok,28") || !strings.Contains(w.read("report.xml"), `<testcase name="pipe"`) ||
		!strings.Contains(w.read("report.xml"), "<error") {
		t.Error(message)
	}
}

func TestLinkIntoAClosedFolderIsAnError(t *testing.T) {
	w := newWorkspace(t)
	w.writeMany(1)
	w.write("closed/set/1.txt", letterBoard28)
	w.check(os.Symlink("../closed/set", filepath.Join(w.dir, "inputs/set.v2")))
	w.check(os.Chmod(filepath.Join(w.dir, "closed"), 0))
	t.Cleanup(func() { w.check(os.Chmod(filepath.Join(w.dir, "closed"), 0o755)) })
	for _, path := range []string{"inputs", "inputs/*", "inputs/**/*.txt", "inputs/*/*.txt"} {
		if rows := w.output(w.unprivileged("run", path), 1); !strings.Contains(rows, "inputs/set.v2,error") {
			t.Errorf("%s: %s", path, rows)
		}
	}
}
