package output

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// ReadStart returns up to limit bytes of a regular file. It refuses anything else, without
// waiting for a pipe's writer.
func ReadStart(path string, limit int64) ([]byte, error) {
	if content := peekShort(path); content != nil {
		return content[:min(int64(len(content)), limit)], nil
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	content := make([]byte, min(info.Size(), limit))
	_, err = io.ReadFull(file, content)
	return content, Cause(err)
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
