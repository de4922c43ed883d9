//go:build unix && !linux

package program

import (
	"os"
	"syscall"
)

// Without Linux's /proc, a tree is only its process group, and is measured only when it has ended.

func (*tree) sample(Limits) usage { return usage{} }
func descendants() []int          { return nil }
func adoptOrphans()               {}

const addressLimit = syscall.RLIMIT_DATA // not every BSD has RLIMIT_AS

func ownProgram() (string, error) { return os.Executable() }

func namelessFile() (*os.File, error) {
	file, err := os.CreateTemp("", "batch-input-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

// spawn starts a program in a process group of its own.
func spawn(path string, words, variables []string, files [3]uintptr) (pid int, err error) {
	ownGroup := &syscall.SysProcAttr{Setpgid: true}
	return syscall.ForkExec(path, words, &syscall.ProcAttr{Env: variables, Files: files[:], Sys: ownGroup})
}
