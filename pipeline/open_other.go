//go:build !unix

package pipeline

import (
	"context"
	"os"
)

type osFile struct{ *os.File }

func openFile(_ context.Context, path string) (osFile, error) {
	file, err := os.Open(path)
	return osFile{file}, err
}

func (osFile) peekWhole([]byte) []byte { return nil }

func (f osFile) regularSize() (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errNotRegular
	}
	return info.Size(), nil
}
