// Package raw reads regular files with as few system calls as will do. It never waits for a pipe.
package raw

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
)

// ErrNotRegular is the refusal of a folder, a pipe or a device.
var ErrNotRegular = errors.New("not a regular file")

// OpenFolder opens a folder to list it. Tests replace it, to imitate a slow disk.
var OpenFolder = os.Open

// ReadStart returns up to limit bytes of a regular file.
func ReadStart(ctx context.Context, path string, limit int64) ([]byte, error) {
	file, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var short [256]byte
	if content := file.PeekWhole(short[:]); content != nil {
		return bytes.Clone(content[:min(int64(len(content)), limit)]), nil
	}
	size, err := file.RegularSize()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	content := make([]byte, min(size, limit))
	_, err = io.ReadFull(file, content)
	return content, err
}
