package program

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"syscall"
	"unsafe"
)

// spawn starts a program in a process group of its own, to be killed if this process dies.
//
// It forks for real. Go's own way lends the child the parent's whole memory until exec, and
// Linux then counts all of it, code included, into the child's peak. A fork passes on only
// the supervisor's small heap.
func spawn(path string, words []string, files [3]uintptr) (pid int, err error) {
	program, pathErr := syscall.BytePtrFromString(path)
	arguments, wordsErr := syscall.SlicePtrFromStrings(words)
	environment, environmentErr := syscall.SlicePtrFromStrings(os.Environ())
	if err := errors.Join(pathErr, wordsErr, environmentErr); err != nil {
		return 0, err
	}
	failures, report, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer failures.Close()
	child, errno := forkAndExec(program, &arguments[0], &environment[0], files, report.Fd())
	_ = report.Close()
	if errno != 0 {
		return 0, errno
	}
	// The pipe closes at exec, so anything that comes through it is the reason why that failed.
	if failure, _ := io.ReadAll(failures); len(failure) > 0 {
		_, _ = syscall.Wait4(int(child), nil, 0, nil)
		return 0, syscall.Errno(binary.NativeEndian.Uint32(failure))
	}
	return int(child), nil
}

// forkAndExec's child has lost the runtime's other threads, so it may make only raw system calls.
//
//go:nosplit
//go:norace
func forkAndExec(program *byte, arguments, environment **byte, files [3]uintptr, report uintptr) (uintptr, syscall.Errno) {
	child, _, errno := syscall.RawSyscall(syscall.SYS_CLONE, uintptr(syscall.SIGCHLD), 0, 0)
	if child != 0 || errno != 0 {
		return child, errno
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_SETPGID, 0, 0, 0)
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_PDEATHSIG, uintptr(syscall.SIGKILL), 0)
	for standard := uintptr(0); standard < uintptr(len(files)) && errno == 0; standard++ {
		_, _, errno = syscall.RawSyscall(syscall.SYS_DUP3, files[standard], standard, 0)
	}
	if errno == 0 {
		_, _, errno = syscall.RawSyscall(syscall.SYS_EXECVE,
			uintptr(unsafe.Pointer(program)), uintptr(unsafe.Pointer(arguments)), uintptr(unsafe.Pointer(environment)))
	}
	failure := uint32(errno)
	_, _, _ = syscall.RawSyscall(syscall.SYS_WRITE, report, uintptr(unsafe.Pointer(&failure)), unsafe.Sizeof(failure))
	for {
		_, _, _ = syscall.RawSyscall(syscall.SYS_EXIT_GROUP, 1, 0, 0)
	}
}
