//go:build unix

package pipeline

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"syscall"
)

// A descriptor is a bare open file. An os.File's poller and finalizer work costs more than
// solving a small puzzle.
type descriptor int

func openFile(ctx context.Context, path string) (descriptor, error) {
	// O_NONBLOCK keeps a named pipe from waiting for a writer. To a regular file it matters
	// only if a file server holds a lease on it, and then it is right to wait.
	file, err := open(path, syscall.O_NONBLOCK)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return openLeased(ctx, path)
	}
	return file, err
}

// openLeased waits until the lease is given up, or the system breaks it, or the context ends.
func openLeased(ctx context.Context, path string) (descriptor, error) {
	type outcome struct {
		file descriptor
		err  error
	}
	opened := make(chan outcome)
	go func() {
		file, err := open(path, 0)
		select {
		case opened <- outcome{file, err}:
		case <-ctx.Done():
			if err == nil {
				file.Close()
			}
		}
	}()
	select {
	case o := <-opened:
		return o.file, o.err
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func open(path string, flags int) (descriptor, error) {
	fd, err := retrying(func() (int, error) {
		return syscall.Open(path, flags|syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NOCTTY, 0)
	})
	if err != nil {
		return 0, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return descriptor(fd), nil
}

// peekWhole returns the whole of a small file after one system call, or nil if it is not sure
// to have it. pread fails on a pipe, a terminal or a folder. On a file it stops short only at
// the end, or at a block that cannot be read.
func (d descriptor) peekWhole(buffer []byte) []byte {
	const block = 512
	n, err := syscall.Pread(int(d), buffer, 0)
	if err != nil || n == len(buffer) || n%block == 0 || buffer[n-1] != '\n' {
		return nil
	}
	return buffer[:n]
}

func (d descriptor) regularSize() (int64, error) {
	var info syscall.Stat_t
	_, err := retrying(func() (int, error) { return 0, syscall.Fstat(int(d), &info) })
	if err == nil && info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		err = errNotRegular
	}
	return info.Size, err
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
