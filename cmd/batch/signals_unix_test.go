//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
)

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

func TestInterruptEndsBlockedStreams(t *testing.T) {
	w := newWorkspace(t)
	command := w.startBlocked()
	w.check(errors.Join(command.Process.Signal(syscall.SIGINT), command.Process.Signal(syscall.SIGTERM)))
	if _ = command.Wait(); !slices.Contains([]int{130, 143}, command.ProcessState.ExitCode()) || w.matches("rows.csv") != nil {
		t.Errorf("%v, and a part of the CSV may be in place", command.ProcessState)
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
	// One signal does not end the wait for the pipe.
	if code := command.ProcessState.ExitCode(); code != 130 && code != 143 || w.matches(".batch-*") == nil {
		t.Errorf("exit code %d, with the temporary files %v", code, w.matches(".batch-*"))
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
