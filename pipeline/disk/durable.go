package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// A file's name is part of its folder, so it outlasts a power cut only once that is synced too.

// WriteDurably is Write for a file that must outlast a power cut even if it is new.
func WriteDurably(path string, content []byte) error {
	err := MakeFolderDurably(filepath.Dir(path))
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return writeError(path, err)
	}
	f, err := Create(path)
	if err != nil {
		return err
	}
	f.synced = true
	err = f.commitWith(content)
	if err != nil || f.isStream() {
		return err
	}
	return f.failure(syncFolder(filepath.Dir(f.target)))
}

// MakeFolderDurably makes a folder, and any missing above it, that will outlast a power cut. It
// fails with fs.ErrExist if the folder is there, so of two callers only one succeeds.
func MakeFolderDurably(path string) error {
	parent := filepath.Dir(filepath.Clean(path))
	err := os.Mkdir(path, 0o777)
	if errors.Is(err, fs.ErrNotExist) && parent != path {
		err = MakeFolderDurably(parent)
		if err == nil || errors.Is(err, fs.ErrExist) {
			err = os.Mkdir(path, 0o777)
		}
	}
	if err != nil {
		return err
	}
	return syncFolder(parent)
}

// syncFolder is replaced in tests, which cannot cut the power.
var syncFolder = func(path string) error {
	folder, err := os.Open(path)
	if err == nil {
		err = errors.Join(folder.Sync(), folder.Close())
	}
	// No more can be done on Windows, on some network file systems, or in a folder that may not be read.
	if runtime.GOOS == "windows" || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) ||
		errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}
