//go:build !unix

package pipeline

import (
	"io/fs"
	"os"
)

func openRegular(path string) (file *os.File, size int64, err error) {
	if file, err = os.Open(path); err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		return file, info.Size(), nil
	}
	if err == nil {
		err = &fs.PathError{Op: "open", Path: path, Err: errNotRegular}
	}
	_ = file.Close() // the first error is the cause
	return nil, 0, err
}
