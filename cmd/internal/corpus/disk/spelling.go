package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/batch/batch/cmd/internal/console/text"
)

// batch never takes one name for another. These find the name that was probably meant, for a message.

// FilesLike returns the files whose paths differ from a file's at most in their spelling.
func (t *Tree) FilesLike(file File) (files []File) {
	for _, folder := range t.FoldersLike(file.Folder) {
		for _, name := range folder.namesLike(file.Base) {
			files = append(files, File{folder, name})
		}
	}
	return files
}

// FoldersLike returns the folder if it exists, and otherwise those that are spelled like it.
func (t *Tree) FoldersLike(folder *Folder) []*Folder {
	if alike, known := t.alike[folder]; known {
		return alike
	}
	var alike []*Folder
	if entry := t.File(folder.Absolute); entry.Base == "" || entry.Exists() {
		alike = append(alike, folder)
	} else {
		for _, other := range t.FilesLike(entry) {
			alike = append(alike, t.Nearby(other.Path()))
		}
	}
	t.alike[folder] = alike
	return alike
}

func (c *Contents) namesLike(name string) []string {
	if c.bySpelling == nil {
		entries, _ := c.Entries() // what cannot be listed gives no hint
		c.bySpelling = make(map[string][]string, len(entries))
		for entry := range entries {
			key := text.SpellingKey(entry)
			c.bySpelling[key] = append(c.bySpelling[key], entry)
			slices.Sort(c.bySpelling[key])
		}
	}
	if len(c.bySpelling) == 0 {
		return nil
	}
	return c.bySpelling[text.SpellingKey(name)]
}

// SpellingHint ends the message about a path or a glob that matches nothing. It is empty unless
// something would match but for its spelling.
func SpellingHint(typed string) string {
	tree, err := NewTree()
	if err != nil {
		return ""
	}
	typed = filepath.ToSlash(typed)
	for _, pattern := range slices.Concat([]string{typed}, expandBraces(classes.Replace(typed))) {
		var meant string
		cause := text.SpellingCause(func(respell func(string) string) bool {
			search := looseSearch{tree, respell}
			found := cmp.Or(search.first("", strings.Split(pattern, "/")), search.first("", strings.Split(strings.ReplaceAll(pattern, `\`, respell(`\`)), "/")))
			meant = cmp.Or(found, meant)
			return found != ""
		})
		if cause != "" {
			return fmt.Sprintf("; there is %s, which differs only in %s", path.Clean(meant), cause)
		}
	}
	return ""
}

// A looseSearch is a glob's search that compares names once they are respelled.
type looseSearch struct {
	tree    *Tree
	respell func(string) string
}

// first returns a path that the parts of a pattern match in a folder. prefix is empty, or ends in a slash.
func (s looseSearch) first(prefix string, parts []string) string {
	if len(parts) == 0 {
		return prefix
	}
	part, rest := parts[0], parts[1:]
	if _, err := os.Lstat(cmp.Or(prefix+part, "/")); err == nil || part == "**" {
		if found := s.first(strings.TrimSuffix(prefix+part+"/", "**/"), rest); found != "" || part == "" {
			return found
		}
	}
	entries, _ := s.tree.Folder(prefix).Entries()
	pattern := s.respell(part)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var found string
		switch respelled := s.respell(name); {
		case name == part, name[0] == '.' && !strings.HasPrefix(part, "."), len(rest) > 0 && entries[name].IsRegular():
		case part == "**" && entries[name].IsDir():
			found = s.first(prefix+name+"/", parts)
		case respelled == pattern, IsGlob(part) && doublestar.MatchUnvalidated(pattern, respelled):
			found = s.first(prefix+name+"/", rest)
		}
		if found != "" {
			return found
		}
	}
	return ""
}

// A missingError says that there is nothing at a path. It looks for the cause only if it is shown.
type missingError struct {
	path  string
	cause error
}

func (e missingError) Error() string { return e.path + ": " + e.cause.Error() + SpellingHint(e.path) }

// CauseAt is Cause for an error in opening a path that somebody typed, with any SpellingHint.
func CauseAt(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w%s", Cause(err), SpellingHint(path))
	}
	return Cause(err)
}
