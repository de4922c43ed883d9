package safefile

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// ErrNotRegular is the error for a folder, a pipe or a device.
var ErrNotRegular = errors.New("not a regular file")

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
		return nil, ErrNotRegular
	}
	content := make([]byte, min(info.Size(), limit))
	_, err = io.ReadFull(file, content)
	return content, Cause(err)
}
