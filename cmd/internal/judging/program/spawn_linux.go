package program

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// spawn starts a program in a process group of its own, to be killed if this process dies.
//
// It forks for real. Go's own way lends the child the parent's whole memory until exec, and
// Linux then counts all of it, code included, into the child's peak. A fork passes on only
// the supervisor's small heap.
func spawn(path string, words, variables []string, files [3]uintptr) (pid int, err error) {
	program, pathErr := syscall.BytePtrFromString(path)
	arguments, wordsErr := syscall.SlicePtrFromStrings(words)
	environment, environmentErr := syscall.SlicePtrFromStrings(variables)
	if err := errors.Join(pathErr, wordsErr, environmentErr); err != nil {
		return 0, err
	}
	failures, report, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer failures.Close()
	noHangUp, noInterrupt := signal.Ignored(syscall.SIGHUP), signal.Ignored(syscall.SIGINT) // as under nohup
	child, errno := forkAndExec(program, &arguments[0], &environment[0], files, report.Fd(), noHangUp, noInterrupt)
	_ = report.Close()
	if errno != 0 {
		return 0, errno
	}
	// The pipe closes at exec, so anything that comes through it is the reason why that failed.
	failure, _ := io.ReadAll(failures)
	if len(failure) > 0 {
		_, _ = syscall.Wait4(int(child), nil, 0, nil)
		return 0, syscall.Errno(binary.NativeEndian.Uint32(failure))
	}
	return int(child), nil
}

// signals is how many signals the kernel has.
var signals = func() uintptr {
	if strings.HasPrefix(runtime.GOARCH, "mips") {
		return 128
	}
	return 64
}()

// A signalSet has a bit for each signal.
type signalSet [2]uint64

//go:nosplit
//go:norace
func setSignalMask(mask, old *signalSet) {
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK,
		uintptr(unsafe.Pointer(mask)), uintptr(unsafe.Pointer(old)), signals/8, 0, 0)
}

// forkAndExec's child has lost the runtime's other threads, so it may make only raw system calls.
// Nor may it run the runtime's signal handlers, so signals are blocked until it has dropped those.
//
//go:nosplit
//go:norace
func forkAndExec(
	program *byte, arguments, environment **byte, files [3]uintptr, report uintptr, noHangUp, noInterrupt bool,
) (uintptr, syscall.Errno) {
	all, mask := signalSet{math.MaxUint64, math.MaxUint64}, signalSet{}
	setSignalMask(&all, &mask)
	child, _, errno := syscall.RawSyscall(syscall.SYS_CLONE, uintptr(syscall.SIGCHLD), 0, 0)
	if child != 0 || errno != 0 {
		setSignalMask(&mask, nil)
		return child, errno
	}
	var defaultAction [5]uint64 // all zeros, in the layout of any system
	for s := syscall.Signal(1); uintptr(s) <= signals; s++ {
		if isIgnored := s == syscall.SIGHUP && noHangUp || s == syscall.SIGINT && noInterrupt; !isIgnored {
			_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION,
				uintptr(s), uintptr(unsafe.Pointer(&defaultAction)), 0, signals/8, 0, 0)
		}
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_SETPGID, 0, 0, 0)
	setSignalMask(&mask, nil)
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
