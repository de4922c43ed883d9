//go:build !unix

package raw

import (
	"context"
	"os"
)

// A File is an open file.
type File struct{ *os.File }

// Open opens a file for reading.
func Open(_ context.Context, path string) (File, error) {
	file, err := os.Open(path)
	return File{file}, err
}

// PeekWhole has no short cut here.
func (File) PeekWhole([]byte) []byte { return nil }

// RegularSize fails unless the file is a regular one.
func (f File) RegularSize() (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, ErrNotRegular
	}
	return info.Size(), nil
}
