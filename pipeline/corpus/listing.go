package corpus

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A listing is what a folder holds, read when it is first needed. All spellings of the folder share
// it. Thousands of files share a few folders, so this saves a system call or more for each.
type listing struct {
	real string // absolute, without links

	isRead  bool
	entries []entry
	err     error
	types   map[string]fs.FileMode
	// The names, by their Key and by their caseKey.
	byKey, byCaseKey map[string]string
}

// An entry is a name in a folder. It takes a quarter of the memory of the system's own.
type entry struct {
	name string
	mode fs.FileMode
}

func (e entry) Name() string               { return e.name }
func (e entry) Type() fs.FileMode          { return e.mode }
func (e entry) IsDir() bool                { return e.mode.IsDir() }
func (e entry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

// openFolder is replaced in tests, which imitate a slow disk.
var openFolder = os.Open

// read returns the entries in no order. Sorting them, as os.ReadDir does, is a third of its time.
func (l *listing) read() ([]entry, error) {
	if l.isRead {
		return l.entries, l.err
	}
	l.isRead = true
	dir, err := openFolder(l.real + separator) // the separator keeps a pipe from being opened
	if err == nil {
		defer dir.Close()
	}
	for err == nil {
		var some []fs.DirEntry
		some, err = dir.ReadDir(1024)
		for _, found := range some {
			l.entries = append(l.entries, entry{found.Name(), found.Type()})
		}
	}
	if !errors.Is(err, io.EOF) {
		l.err = err
	}
	return l.entries, l.err
}

// typeOf returns the type of the file of exactly that name, and whether there is one. Links are not followed.
func (l *listing) typeOf(name string) (fs.FileMode, bool) {
	entries, err := l.read()
	if errors.Is(err, fs.ErrPermission) { // its files may still be open to us
		info, err := os.Lstat(filepath.Join(l.real, name))
		if err != nil {
			return 0, false
		}
		return info.Mode().Type(), true
	}
	if l.types == nil {
		l.types = make(map[string]fs.FileMode, len(entries))
		for _, entry := range entries {
			l.types[entry.Name()] = entry.Type()
		}
	}
	mode, exists := l.types[name]
	return mode, exists
}

// spelling returns the name on the disk that is the same as this one, or else this one.
func (l *listing) spelling(name string) string { return l.spellingBy(Key, &l.byKey, name) }

// spellingInAnyCase is spelling for names that may also differ in letter case.
func (l *listing) spellingInAnyCase(name string) string {
	return l.spellingBy(caseKey, &l.byCaseKey, name)
}

func (l *listing) spellingBy(key func(string) string, names *map[string]string, name string) string {
	if _, exists := l.typeOf(name); exists {
		return name
	}
	if *names == nil {
		*names = make(map[string]string, len(l.entries))
		for _, entry := range l.entries {
			k := key(entry.Name())
			(*names)[k] = max((*names)[k], entry.Name()) // whatever the order
		}
	}
	return cmp.Or((*names)[key(name)], name)
}
