package filetree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// IsGlob reports whether a path has a wildcard or a brace.
func IsGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

// QuoteGlob returns a pattern that matches only the path itself.
func QuoteGlob(path string) string {
	quoter := strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]", `\`, `\\`)
	return quoter.Replace(filepath.ToSlash(path))
}

// Glob returns the paths that Bash with globstar would make of a pattern. It adds what stopped the
// search anywhere, such as a dangling link, which a shell passes over. It fails if the part of
// the pattern before the first wildcard does not exist.
func (t *Tree) Glob(pattern string) (matches []string, err error) {
	choices, err := t.choicesOf(pattern)
	if err != nil {
		return nil, err
	}
	for _, choice := range choices {
		if fixed := choice.start(); fixed != "" {
			_, err := os.Lstat(t.File(filepath.Clean(fixed)).Path())
			if errors.Is(err, fs.ErrNotExist) {
				return nil, fmt.Errorf("%s matches nothing: %s: %w", pattern, fixed, disk.Cause(err))
			}
		}
		for _, wild := range endingOnLinks(choice.wild) {
			found, err := t.match(choice.folders, wild)
			if err != nil {
				return nil, expansionError(pattern, err)
			}
			matches = append(matches, found...)
		}
	}
	return matches, nil
}

// A choice is a pattern without braces.
type choice struct {
	folders string // those that exist under the very names that were typed
	wild    string // the rest
}

// start returns the part of the pattern before the first name that has a wildcard.
func (c choice) start() string {
	wildcard := strings.IndexAny(c.wild, `*?[\`)
	if wildcard < 0 {
		return c.folders + c.wild
	}
	return c.folders + c.wild[:strings.LastIndexByte(c.wild[:wildcard], '/')+1]
}

func (t *Tree) choicesOf(pattern string) (choices []choice, err error) {
	start, rest := t.cutFolders(filepath.ToSlash(pattern))
	expanded, err := expandBraces(rest)
	if err != nil {
		return nil, expansionError(pattern, err)
	}
	for _, rest := range expanded {
		folders, wild := t.cutFolders(start + rest)
		choices = append(choices, choice{folders, wild})
	}
	return choices, nil
}

// StartsOf returns the folders in which a pattern's braces and wildcards begin.
func (t *Tree) StartsOf(pattern string) []*Folder {
	start, _ := t.cutFolders(filepath.ToSlash(pattern))
	starts := []*Folder{t.Folder(start)}
	choices, _ := t.choicesOf(pattern) // Glob reports the error
	for _, choice := range choices {
		starts = append(starts, t.Folder(choice.folders))
	}
	return starts
}

// expansionError keeps the library's words for the cause, which is nearly always one of its limits.
func expansionError(pattern string, cause error) error {
	return fmt.Errorf("cannot expand %s: %w (a glob is limited to 1,048,576 paths and 16 MiB of them, "+
		"but a folder is not)", puzzle.Excerpt(pattern, 200), cause)
}

// endingOnLinks makes up for the library, whose ** does not end on a link to a folder as Bash's does.
// It returns the pattern with each ** as it is and as **/*, in every combination.
func endingOnLinks(pattern string) []string {
	patterns := []string{""}
	previous := ""
	for part := range strings.SplitAfterSeq(pattern, "/") {
		if part == "**/" && previous == "**/" { // Bash takes the two for one
			continue
		}
		previous = part
		for i, start := range patterns {
			patterns[i] = start + part
			if part == "**/" {
				patterns = append(patterns, start+"**/*/")
			}
		}
	}
	return patterns
}

// match has the library match a pattern without braces, below some folders. The library asks for one
// folder at a time. So on a slow disk it goes as far as those that are listed, and again after the next.
func (t *Tree) match(folders, wild string) ([]string, error) {
	for {
		matches, unlisted, err := t.matchListed(folders, wild)
		if unlisted == nil {
			return matches, err
		}
		t.List(unlisted)
	}
}

// matchListed has all matches only if it returns no unlisted folder.
func (t *Tree) matchListed(folders, wild string) (matches []string, unlisted []*Folder, err error) {
	withHidden := namesHidden(wild) // the library lets ? and [!x] match a first dot
	readFolder := func(path string) ([]fs.DirEntry, error) {
		if err := t.Interrupted(); err != nil {
			return nil, err
		}
		dir := t.Folder(undoGlobName(path))
		if !dir.IsListed() && t.Disk.IsSlow() {
			unlisted = append(unlisted, dir)
			return nil, nil
		}
		t.List([]*Folder{dir})
		_, err := dir.Read()
		if err != nil && !errors.Is(err, syscall.ENOTDIR) && Exists(dir.Absolute) {
			matches = append(matches, dir.Path())
			return nil, nil
		}
		return dir.globEntries(withHidden), err
	}
	config := &expand.Config{GlobStar: true, NullGlob: true, ReadDir2: readFolder}
	parts := []syntax.WordPart{&syntax.SglQuoted{Value: folders}, &syntax.Lit{Value: globName(wild)}}
	found, err := expand.Fields(config, &syntax.Word{Parts: parts})
	for _, path := range found {
		matches = append(matches, undoGlobName(path))
	}
	return matches, unlisted, err
}

// namesHidden reports whether some part of a pattern starts with a dot, other than . and .. do.
func namesHidden(pattern string) bool {
	for part := range strings.SplitSeq(pattern, "/") {
		if part != "." && part != ".." && strings.HasPrefix(strings.TrimPrefix(part, `\`), ".") {
			return true
		}
	}
	return false
}

// cutFolders cuts off the folders that exist under the very names that were typed, such as "week [3]".
func (t *Tree) cutFolders(pattern string) (folders, rest string) {
	end := 0
	for {
		next := strings.IndexByte(pattern[end:], '/')
		if next < 0 || !Exists(t.Folder(pattern[:end+next+1]).Absolute) {
			return pattern[:end], pattern[end:]
		}
		end += next + 1
	}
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
func (l *Listing) globEntries(withHidden bool) []fs.DirEntry {
	entries := make([]fs.DirEntry, 0, len(l.entries))
	for i := range l.entries {
		shown := &l.entries[i]
		if name := globName(shown.name); name != shown.name {
			if _, isTaken := l.TypeOf(name); !isTaken {
				shown = &Entry{name, shown.mode}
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
func ExpandGlobs(ctx context.Context, arguments []string) (paths []string, err error) {
	t, err := New(ctx)
	if err != nil {
		return nil, err
	}
	for _, argument := range arguments {
		if !IsGlob(argument) || Exists(argument) {
			paths = append(paths, t.File(argument).Path())
			continue
		}
		matches, err := t.Glob(argument)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if len(matches) == 0 {
			paths = append(paths, argument)
		}
		slices.SortFunc(matches, Compare)
		for _, match := range slices.Compact(matches) {
			paths = append(paths, t.File(match).Path())
		}
	}
	return paths, ctx.Err()
}
