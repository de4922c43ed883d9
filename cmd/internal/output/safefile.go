// Package output writes files so that a crash, a full disk or a second writer leaves each
// one whole: either old or new.
package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const temporaryPrefix, temporarySuffix = ".batch-", ".tmp"

// IsTemporary reports whether a base name is one that a killed writer may have left.
func IsTemporary(name string) bool {
	return strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix)
}

// A File takes the place of its path on Commit.
type File struct {
	file     *os.File
	path     string // as the user gave it
	target   string // what to rename to; empty when the path is written through
	replaces bool
}

// Create starts a file beside path, or beside the file that path links to. A device or a
// pipe cannot be replaced, so it is opened itself.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		f.Discard()
		return nil, f.failure(err)
	}
	return f, nil
}

func (f *File) open() error {
	old, err := os.Stat(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.replaces = err == nil
	target, isDescriptor := Resolve(f.path)
	if isDescriptor || f.replaces && !old.Mode().IsRegular() {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	folder, _ := filepath.Split(target)
	f.target = target
	if f.file, err = os.OpenFile(folder+temporaryPrefix+rand.Text()+temporarySuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil || !f.replaces {
		return err
	}
	keepOwner(f.file, old)
	return f.file.Chmod(old.Mode().Perm())
}

// Resolve follows symbolic links to a file that need not exist. It stops at a name for an
// open descriptor, such as /dev/stdout, whose file belongs to whoever opened it.
func Resolve(path string) (target string, isDescriptor bool) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		if physical, err := filepath.EvalSymlinks(cmp.Or(folder, ".")); err == nil {
			path = filepath.Join(physical, name)
		}
		if strings.HasPrefix(path, "/proc/") || strings.HasPrefix(path, "/dev/fd/") {
			return path, true
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ = filepath.Split(path); filepath.IsAbs(link) {
			folder = ""
		}
		path = folder + link
	}
	return path, false
}

// IsStream reports whether the file is written through, so that a write may block.
func (f *File) IsStream() bool { return f.target == "" }

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.failure(err)
}

// Commit closes the file and puts it in place.
func (f *File) Commit() error {
	defer f.Discard()
	if f.IsStream() {
		return f.failure(f.file.Close())
	}
	// Syncing is slow, and a power cut can destroy only what was there before.
	if f.replaces {
		if err := f.file.Sync(); err != nil {
			return f.failure(err)
		}
	}
	if err := f.file.Close(); err != nil {
		return f.failure(err)
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		return f.failure(err)
	}
	f.file = nil
	return nil
}

// Discard leaves the old file as it was. It does nothing after Commit.
func (f *File) Discard() {
	if f.file == nil {
		return
	}
	// A temporary file that cannot be removed is harmless: it is never read.
	_ = f.file.Close()
	if !f.IsStream() {
		_ = os.Remove(f.file.Name())
	}
}

func (f *File) failure(err error) error {
	if err == nil {
		return nil
	}
	return writeError(f.path, err)
}

func writeError(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, Cause(err))
}

// Cause strips the operation and path from an error, for a message that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

// Write replaces a file's content, and makes its folder if that is missing.
func Write(path string, content []byte) error {
	f, err := Create(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return writeError(path, err)
		}
		f, err = Create(path)
	}
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.Commit()
}

// CheckWritable finds out, without touching anything, whether a file could be written, or
// a folder could be made and written in.
func CheckWritable(path string) error {
	nearest := path
	for {
		_, err := os.Stat(nearest)
		if err == nil {
			err = access(nearest)
		}
		if err == nil {
			return nil
		}
		if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(nearest) == nearest {
			return writeError(path, err)
		}
		nearest = filepath.Dir(nearest)
	}
}
