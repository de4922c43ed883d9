package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/batch/batch/pipeline/disk"
)

func isGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

// QuoteGlob returns a pattern that matches only the path itself.
func QuoteGlob(path string) string {
	quoter := strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]", `\`, `\\`)
	return quoter.Replace(filepath.ToSlash(path))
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
	hiddenPart := regexp.MustCompile(`(^|[/{,])\.[^./]`) // the library lets ? and [!x] match a first dot
	config := &expand.Config{GlobStar: true, NullGlob: true, ReadDir2: func(path string) ([]fs.DirEntry, error) {
		dir := t.folder(undoGlobName(path))
		_, err := dir.read()
		if err != nil && !errors.Is(err, syscall.ENOTDIR) && exists(dir.absolute) {
			matches, err = append(matches, dir.path()), nil
		}
		return dir.globEntries(hiddenPart.MatchString(rest)), err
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
			parts := []syntax.WordPart{&syntax.SglQuoted{Value: dir}, &syntax.Lit{Value: globName(wild)}}
			found, err := expand.Fields(config, &syntax.Word{Parts: parts})
			if err != nil {
				return nil, err
			}
			for _, path := range found {
				matches = append(matches, undoGlobName(path))
			}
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

// globEntries gives each entry its globName. Where a folder has two spellings of a name, each keeps its own.
func (l *listing) globEntries(withHidden bool) []fs.DirEntry {
	entries := make([]fs.DirEntry, 0, len(l.entries))
	for i := range l.entries {
		shown := &l.entries[i]
		if name := globName(shown.name); name != shown.name {
			if _, isTaken := l.typeOf(name); !isTaken {
				shown = &entry{name, shown.mode}
			}
		}
		if withHidden || !strings.HasPrefix(shown.name, ".") {
			entries = append(entries, shown)
		}
	}
	return entries
}

// privateUse plus a byte that is not UTF-8 stands for that byte. A pattern would take them all for the same one.
const privateUse = 0xf0000

// globName is a name, or a pattern, as the two are compared.
func globName(name string) string {
	if isASCII(name) {
		return name
	}
	var letters []rune
	for i, r := range name {
		if r == utf8.RuneError && !strings.HasPrefix(name[i:], string(r)) {
			r = privateUse + rune(name[i])
		}
		letters = append(letters, r)
	}
	return Key(string(letters))
}

func undoGlobName(name string) string {
	for b := utf8.RuneSelf; b <= 0xff && strings.Contains(name, "\xf3\xb0"); b++ { // as each such character starts
		name = strings.ReplaceAll(name, string(rune(privateUse+b)), string([]byte{byte(b)}))
	}
	return name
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
