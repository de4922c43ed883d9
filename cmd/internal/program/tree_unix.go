//go:build unix

package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// A tree is a solver and the processes that it started: a process group of their own.
type tree struct{ leader int }

func startTree(command *exec.Cmd) (tree, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return tree{}, err
	}
	return tree{command.Process.Pid}, nil
}

// killRunning also finds descendants that left the group, while their parents still show the way.
func (t tree) killRunning() {
	var family []int
	for next := []int{t.leader}; len(next) > 0; next = next[1:] {
		_ = syscall.Kill(next[0], syscall.SIGSTOP) // so that it starts no more
		family, next = append(family, next[0]), append(next, children(next[0])...)
	}
	for _, pid := range family {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may be gone already
	}
	t.killLeftovers()
}

func (t tree) killLeftovers() { _ = syscall.Kill(-t.leader, syscall.SIGKILL) }

func (tree) release() {}

// children finds none on systems without Linux's /proc.
func children(pid int) (pids []int) {
	lists, _ := filepath.Glob("/proc/" + strconv.Itoa(pid) + "/task/*/children")
	for _, path := range lists {
		list, _ := os.ReadFile(path)
		for _, field := range strings.Fields(string(list)) {
			if child, err := strconv.Atoi(field); err == nil {
				pids = append(pids, child)
			}
		}
	}
	return pids
}
