package disk

import (
	"errors"
	"fmt"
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
	if errors.Is(err, syscall.EWOULDBLOCK) { // a file server holds a lease, and has been asked to give it up
		file, err = os.Open(path)
	}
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

// ReadFile returns the whole of a file, which may be a pipe. It fails past limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	return ReadAll(file, limit)
}

// ReadAll returns the whole of a stream. It fails past limit bytes.
func ReadAll(stream io.Reader, limit int64) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("it is past the limit of %d MiB", limit>>20)
	}
	return content, Cause(err)
}
