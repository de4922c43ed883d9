package filetree

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/batch/batch/pipeline/internal/raw"
)

// A Listing is what a folder holds, read when it is first needed. All spellings of the folder share
// it. Thousands of files share a few folders, so this saves a system call or more for each.
type Listing struct {
	Real string // absolute, without links

	isRead  bool
	entries []Entry
	err     error
	types   map[string]fs.FileMode
	// The names, by their Key and by their caseKey.
	byKey, byCaseKey map[string]string
}

// An Entry is a name in a folder. It takes a quarter of the memory of the system's own.
type Entry struct {
	name string
	mode fs.FileMode
}

// Name is as in fs.DirEntry.
func (e Entry) Name() string { return e.name }

// Type is as in fs.DirEntry.
func (e Entry) Type() fs.FileMode { return e.mode }

// IsDir is false for a link to a folder.
func (e Entry) IsDir() bool { return e.mode.IsDir() }

// Info always fails, since no glob needs it.
func (e Entry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

// Read returns the entries in no order. Sorting them, as os.ReadDir does, is a third of its time.
func (l *Listing) Read() ([]Entry, error) {
	if l.isRead {
		return l.entries, l.err
	}
	l.isRead = true
	dir, err := raw.OpenFolder(l.Real + Separator) // the separator keeps a pipe from being opened
	if err == nil {
		defer dir.Close()
	}
	for err == nil {
		var some []fs.DirEntry
		some, err = dir.ReadDir(1024)
		for _, found := range some {
			l.entries = append(l.entries, Entry{found.Name(), found.Type()})
		}
	}
	if !errors.Is(err, io.EOF) {
		l.err = err
	}
	return l.entries, l.err
}

// TypeOf returns the type of the file of exactly that name, and whether there is one. Links are not followed.
func (l *Listing) TypeOf(name string) (fs.FileMode, bool) {
	entries, err := l.Read()
	if errors.Is(err, fs.ErrPermission) { // its files may still be open to us
		info, err := os.Lstat(filepath.Join(l.Real, name))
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
func (l *Listing) spelling(name string) string { return l.spellingBy(Key, &l.byKey, name) }

// SpellingInAnyCase is spelling for names that may also differ in letter case.
func (l *Listing) SpellingInAnyCase(name string) string {
	return l.spellingBy(CaseKey, &l.byCaseKey, name)
}

func (l *Listing) spellingBy(key func(string) string, names *map[string]string, name string) string {
	if _, exists := l.TypeOf(name); exists {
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

// IsListed reports whether the folder has been read, or that has been tried.
func (l *Listing) IsListed() bool { return l.isRead }
