//go:build unix

package raw

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"syscall"
	"time"
)

// A File is a bare descriptor. An os.File's poller and finalizer work costs more than
// solving a small puzzle.
type File int

// Open does not wait for the writer of a named pipe. It does wait for a file server to give
// up its lease on a file, which the first attempt asks for.
func Open(ctx context.Context, path string) (File, error) {
	const flags = syscall.O_RDONLY | syscall.O_NONBLOCK | syscall.O_CLOEXEC | syscall.O_NOCTTY
	for {
		fd, err := retrying(func() (int, error) { return syscall.Open(path, flags, 0) })
		if err == nil {
			return File(fd), nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return 0, &fs.PathError{Op: "open", Path: path, Err: err}
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

// PeekWhole returns the whole of a small file after one system call, or nil if it is not sure
// to have it. pread fails on a pipe, a terminal or a folder. On a file it stops short only at
// the end, or at a block that cannot be read.
func (d File) PeekWhole(buffer []byte) []byte {
	const block = 512
	n, err := syscall.Pread(int(d), buffer, 0)
	if err != nil || n == len(buffer) || n%block == 0 || buffer[n-1] != '\n' {
		return nil
	}
	return buffer[:n]
}

// RegularSize fails unless the file is a regular one.
func (d File) RegularSize() (int64, error) {
	var info syscall.Stat_t
	_, err := retrying(func() (int, error) { return 0, syscall.Fstat(int(d), &info) })
	if err == nil && info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		err = ErrNotRegular
	}
	return info.Size, err
}

func (d File) Read(buffer []byte) (int, error) {
	n, err := retrying(func() (int, error) { return syscall.Read(int(d), buffer) })
	switch {
	case err != nil:
		return 0, &fs.PathError{Op: "read", Err: err}
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

// Close closes the file.
func (d File) Close() error { return syscall.Close(int(d)) }

func retrying(call func() (int, error)) (int, error) {
	for {
		n, err := call()
		if err != syscall.EINTR { //nolint:errorlint // system calls wrap nothing
			return n, err
		}
	}
}
