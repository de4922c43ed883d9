package pipeline

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
)

var errNotRegular = errors.New("not a regular file")

// ReadStart returns up to limit bytes of a regular file, such as a puzzle's expected answer. Like
// [Worker.ReadFile], it refuses anything else without waiting, and is quick for a short file.
func ReadStart(ctx context.Context, path string, limit int64) ([]byte, error) {
	file, err := openFile(ctx, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var short [256]byte
	if content := file.peekWhole(short[:]); content != nil {
		return bytes.Clone(content[:min(int64(len(content)), limit)]), nil
	}
	size, err := file.regularSize()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	content := make([]byte, min(size, limit))
	_, err = io.ReadFull(file, content)
	return content, err
}
