//go:build unix

package pipeline

import (
	"io"
	"io/fs"
	"syscall"
)

// A descriptor is a bare open file. An os.File's poller and finalizer work costs more than
// solving a small puzzle.
type descriptor int

func openRegular(path string) (file descriptor, size int64, err error) {
	// O_NONBLOCK does nothing to a regular file, and keeps a FIFO from waiting for a writer.
	fd, err := retrying(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	})
	if err == nil {
		var info syscall.Stat_t
		_, err = retrying(func() (int, error) { return 0, syscall.Fstat(fd, &info) })
		if err == nil && info.Mode&syscall.S_IFMT == syscall.S_IFREG {
			return descriptor(fd), info.Size, nil
		}
		if err == nil {
			err = errNotRegular
		}
		_ = syscall.Close(fd) // the first error is the cause
	}
	return 0, 0, &fs.PathError{Op: "open", Path: path, Err: err}
}

func (d descriptor) Read(buffer []byte) (int, error) {
	n, err := retrying(func() (int, error) { return syscall.Read(int(d), buffer) })
	switch {
	case err != nil:
		return 0, &fs.PathError{Op: "read", Err: err}
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

func retrying(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err != syscall.EINTR { //nolint:errorlint // system calls wrap nothing
			return n, err
		}
	}
}
