//go:build unix

package disk

import (
	"bytes"
	"syscall"
)

// peekShort returns a short file that ends in a newline, or else nil, in three system calls. Through
// os.File, reading an expected file takes as long as reading and solving a small puzzle.
func peekShort(path string) []byte {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil
	}
	var buffer [256]byte
	n, err := syscall.Pread(fd, buffer[:], 0) // which fails on a pipe or a folder
	_ = syscall.Close(fd)                     // nothing was written
	if err != nil || n == 0 || n == len(buffer) || buffer[n-1] != '\n' {
		return nil
	}
	return bytes.Clone(buffer[:n])
}
