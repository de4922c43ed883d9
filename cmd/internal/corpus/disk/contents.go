package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// listAfter is how many names are asked for one by one, before the whole folder is listed.
const listAfter = 32

// Contents is what a folder holds. All spellings of the folder share it.
type Contents struct {
	Real string // absolute, without links

	asked   int
	listed  bool
	types   map[string]fs.FileMode
	listErr error

	bySpelling map[string][]string // the names, by their text.SpellingKey
}

// Entries returns the type of each name in the folder. Links are not followed.
func (c *Contents) Entries() (map[string]fs.FileMode, error) {
	if !c.listed {
		c.listed = true
		c.types, c.listErr = list(c.Real)
	}
	return c.types, c.listErr
}

// Type returns the type of the file of exactly that name, and whether there is one.
// Links are not followed.
func (c *Contents) Type(name string) (fs.FileMode, bool) {
	if c.asked++; c.listed || c.asked > listAfter {
		if types, err := c.Entries(); err == nil || errors.Is(err, fs.ErrNotExist) {
			mode, exists := types[name]
			return mode, exists
		}
	}
	info, err := os.Lstat(filepath.Join(c.Real, name))
	if err != nil {
		return 0, false
	}
	return info.Mode().Type(), true
}

// Exists reports whether there is anything of the file's name, even a dangling link.
func (f File) Exists() bool {
	_, exists := f.Folder.Type(f.Base)
	return exists
}
