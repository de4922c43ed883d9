package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File takes the place of its path on Commit.
type File struct {
	file   *os.File
	path   string // as the user gave it
	target string // what to rename to; empty when the path is written through
	// synced makes Commit wait until the content is on the disk. That is slow, so it is done only for a file
	// that replaces another, or that a history needs. A power cut can then lose only a new file.
	synced bool
}

// Create starts a file beside path, or beside the file that path links to, and makes its folder
// if that is missing. A device or a pipe cannot be replaced, so it is opened itself.
func Create(path string) (*File, error) {
	f := &File{path: path}
	err := f.open()
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = f.open()
		}
	}
	if err != nil {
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
	replaces := err == nil
	f.synced = replaces
	target, isDescriptor := Resolve(f.path)
	if isDescriptor || replaces && !old.Mode().IsRegular() {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	folder, _ := filepath.Split(target)
	f.target = target
	temporary := folder + temporaryPrefix + rand.Text() + temporarySuffix
	f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil || !replaces {
		return err
	}
	keepOwner(f.file, old)
	return f.file.Chmod(old.Mode().Perm())
}

// isStream reports whether the file is written through.
func (f *File) isStream() bool { return f.target == "" }

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.failure(err)
}

// Commit closes the file and puts it in place.
func (f *File) Commit() error {
	defer f.Discard()
	if f.isStream() {
		return f.failure(f.file.Close())
	}
	if f.synced {
		if err := f.file.Sync(); err != nil {
			return f.failure(err)
		}
	}
	if err := f.file.Close(); err != nil {
		return f.failure(err)
	}
	finished := f.file.Name()
	f.file = nil
	if err := os.Rename(finished, f.target); err != nil {
		return fmt.Errorf("%w; its new content is kept in %s", f.failure(err), f.keep(finished))
	}
	return nil
}

// keep gives a finished file that could not be put in place a name that people can see. The
// old file may be open in a spreadsheet, or mounted into a container.
func (f *File) keep(finished string) (path string) {
	visible := f.target + ".new-" + rand.Text()[:8]
	if err := os.Rename(finished, visible); err != nil {
		return finished
	}
	return visible
}

// Discard leaves the old file as it was. It does nothing after Commit.
func (f *File) Discard() {
	if f.file == nil {
		return
	}
	// A temporary file that cannot be removed is harmless: it is never read.
	_ = f.file.Close()
	if !f.isStream() {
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

// Write replaces a file's content.
func Write(path string, content []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	return f.commitWith(content)
}

func (f *File) commitWith(content []byte) error {
	if _, err := f.Write(content); err != nil {
		f.Discard()
		return err
	}
	return f.Commit()
}

// CheckWritable finds out, without touching anything, whether a file could be written, or
// a folder could be made and written in.
func CheckWritable(path string) error {
	nearest := path
	for {
		info, err := os.Stat(nearest)
		if err == nil {
			err = access(nearest)
		}
		if err == nil && info.Mode().IsRegular() && info.Mode()&0o222 == 0 { // the system would let root through
			err = errors.New("it is read-only")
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
