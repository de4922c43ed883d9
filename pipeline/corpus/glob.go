package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/batch/batch/pipeline/disk"
)

func isGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

// QuoteGlob returns a pattern that matches only the path itself.
func QuoteGlob(path string) string {
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]", `\`, `\\`).Replace(filepath.ToSlash(path))
}

// glob returns the paths that Bash with globstar would make of a pattern. It adds what stopped the
// search anywhere, such as a dangling link, which a shell passes over. It fails if the part of
// the pattern before the first wildcard does not exist.
func (t *tree) glob(pattern string) (matches []string, err error) {
	start, rest := t.cutFolders(filepath.ToSlash(pattern))
	choices, err := expandBraces(rest)
	if err != nil {
		return nil, err
	}
	config := &expand.Config{GlobStar: true, NullGlob: true, ReadDir2: func(path string) ([]fs.DirEntry, error) {
		entries, err := t.folder(path).read()
		if err != nil && !errors.Is(err, syscall.ENOTDIR) && exists(path) {
			matches, err = append(matches, path), nil
		}
		return withKeysAsNames(entries), err
	}}
	for _, choice := range choices {
		dir, wild := t.cutFolders(start + choice)
		if fixed := dir + fixedStart(wild); fixed != "" {
			if _, err := os.Lstat(t.file(filepath.Clean(fixed)).Path()); errors.Is(err, fs.ErrNotExist) {
				return nil, fmt.Errorf("%s: %w", fixed, disk.Cause(err))
			}
		}
		// Bash lets ** end on a link to a folder, and the library does not.
		for _, wild := range slices.Compact([]string{wild, strings.ReplaceAll(wild, "**/", "**/*/")}) {
			word := &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Value: dir}, &syntax.Lit{Value: Key(wild)}}}
			found, err := expand.Fields(config, word)
			if err != nil {
				return nil, err
			}
			matches = append(matches, found...)
		}
	}
	return matches, nil
}

// cutFolders cuts off the folders that exist under the very names that were typed, such as "week [3]".
func (t *tree) cutFolders(pattern string) (folders, rest string) {
	end := 0
	for {
		next := strings.IndexByte(pattern[end:], '/')
		if next < 0 || !exists(t.folder(pattern[:end+next+1]).absolute) {
			return pattern[:end], pattern[end:]
		}
		end += next + 1
	}
}

// fixedStart returns the parts of a pattern before the first that has a wildcard.
func fixedStart(pattern string) string {
	wildcard := strings.IndexAny(pattern, `*?[\`)
	if wildcard < 0 {
		return pattern
	}
	return pattern[:strings.LastIndexByte(pattern[:wildcard], '/')+1]
}

// expandBraces returns a pattern for each choice among its {a,b} and {1..9}. It fails past a million.
func expandBraces(pattern string) (choices []string, err error) {
	word := &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: pattern}}}
	syntax.SplitBraces(word)
	for choice, err := range expand.BracesSeq(nil, word) {
		if err != nil {
			return nil, err
		}
		choices = append(choices, choice.Lit())
	}
	return choices, nil
}

type renamedEntry struct {
	fs.DirEntry
	name string
}

func (e renamedEntry) Name() string { return e.name }

// withKeysAsNames lets a pattern match a name in either spelling. Where a folder has both, each keeps its own.
func withKeysAsNames(entries []fs.DirEntry) []fs.DirEntry {
	renamed := slices.Clone(entries)
	for i, entry := range entries {
		if key := Key(entry.Name()); key != entry.Name() && !hasEntry(entries, key) {
			renamed[i] = renamedEntry{entry, key}
		}
	}
	return renamed
}

func hasEntry(sorted []fs.DirEntry, name string) bool {
	_, found := slices.BinarySearchFunc(sorted, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	return found
}

// ExpandGlobs is for arguments that are no puzzles, in shells that leave globs alone. What
// matches nothing is left to fail when it is read.
func ExpandGlobs(arguments []string) (paths []string, err error) {
	t, err := newTree()
	if err != nil {
		return nil, err
	}
	for _, argument := range arguments {
		var matches []string
		if !exists(argument) {
			matches, _ = t.glob(argument)
		}
		if len(matches) == 0 {
			paths = append(paths, argument)
		}
		slices.SortFunc(matches, Compare)
		for _, match := range slices.Compact(matches) {
			paths = append(paths, t.file(match).Path())
		}
	}
	return paths, nil
}
