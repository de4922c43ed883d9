package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/batch/batch/cmd/internal/console/text"
)

// doublestar matches the names, but the search is our own: its search goes through io/fs, which
// refuses names that are not UTF-8, and it follows either every link or none.

// IsGlob reports whether a path holds any of a glob's special characters.
func IsGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

// Glob returns, in natural order, the paths that Bash with globstar would make of a pattern. It
// adds what stopped the search anywhere, such as a dangling link, which a shell passes over.
// It fails if the part of the pattern before the first wildcard does not exist.
func (t *Tree) Glob(pattern string) ([]string, error) {
	pattern = classes.Replace(filepath.ToSlash(pattern))
	if !doublestar.ValidatePattern(pattern) {
		return nil, doublestar.ErrBadPattern
	}
	g := globber{tree: t}
	for _, alternative := range expandBraces(pattern) {
		fixed, rest := alternative, ""
		if wildcard := strings.IndexAny(alternative, wildcards); wildcard >= 0 {
			cut := strings.LastIndexByte(alternative[:wildcard], '/') + 1
			fixed, rest = alternative[:cut], alternative[cut:]
		}
		if _, err := os.Lstat(filepath.Clean(fixed)); errors.Is(err, fs.ErrNotExist) {
			return nil, missingError{fixed, Cause(err)}
		}
		if rest == "" {
			g.matches = append(g.matches, fixed)
		} else {
			g.match(fixed, strings.Split(rest, "/"))
		}
	}
	slices.SortFunc(g.matches, text.CompareNaturally)
	return slices.Compact(g.matches), nil
}

// QuoteGlob returns a pattern that matches only the path itself.
func QuoteGlob(path string) string {
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]", `\`, `\\`).Replace(filepath.ToSlash(path))
}

const wildcards = `*?[\`

var classes = strings.NewReplacer("[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "0-9a-zA-Z")

type globber struct {
	tree    *Tree
	matches []string
}

// match adds what the parts of a pattern match in a folder. prefix is empty, or ends in a slash.
func (g *globber) match(prefix string, parts []string) {
	part, rest := parts[0], parts[1:]
	if !strings.ContainsAny(part, wildcards) {
		if _, err := os.Lstat(prefix + part); err == nil || errors.Is(err, fs.ErrPermission) {
			g.descend(prefix+part, rest)
		}
		return
	}
	if part == "**" {
		g.matchAnyDepth(prefix, rest)
		return
	}
	part = distinctBytes(part)
	for name, mode := range g.entries(prefix) {
		hidden := name[0] == '.' && part[0] != '.'
		if !hidden && (len(rest) == 0 || !mode.IsRegular()) && doublestar.MatchUnvalidated(part, distinctBytes(name)) {
			g.descend(prefix+name, rest)
		}
	}
}

// entries makes a match of a folder that cannot be listed, so that it is reported.
func (g *globber) entries(prefix string) map[string]fs.FileMode {
	entries, err := g.tree.Folder(prefix).Entries()
	if err != nil {
		g.matches = append(g.matches, filepath.Clean(prefix))
	}
	return entries
}

// matchAnyDepth lets ** match a linked folder, but nothing below one, since links could loop.
// A folder that it also meets under its real name keeps that name.
func (g *globber) matchAnyDepth(prefix string, rest []string) {
	root := g.tree.Folder(prefix)
	asSpelled := func(path string) string { return prefix + filepath.ToSlash(strings.TrimPrefix(path, root.pathPrefix)) }
	var links []string
	walker := Walker{Tree: g.tree, Visit: func(File, error) {}, Skip: func(entry File) bool {
		mode, _ := entry.Folder.Type(entry.Base)
		if !mode.IsDir() {
			links = append(links, asSpelled(entry.Path()))
		}
		return !mode.IsDir()
	}}
	walker.Walk(root)
	for _, folder := range walker.Entered {
		path := asSpelled(folder.pathPrefix)
		g.entries(path) // which reports a folder that cannot be listed
		if len(rest) == 0 {
			g.match(path, []string{""})
			g.match(path, []string{"*"})
		} else {
			g.match(path, rest)
		}
	}
	for _, link := range links {
		if !walker.entered[g.tree.Folder(link).Contents] {
			g.descend(link, rest)
		}
	}
}

// descend goes on from a path that has matched so far.
func (g *globber) descend(path string, rest []string) {
	if len(rest) == 0 {
		g.matches = append(g.matches, path)
		return
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		g.matches = append(g.matches, path)
	case info.IsDir():
		g.match(path+"/", rest)
	}
}

// distinctBytes gives each byte that is not UTF-8 a character of its own, from a private plane.
// doublestar would take them all for the same one.
func distinctBytes(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	var distinct strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 {
			r = 0xf0000 + rune(name[0])
		}
		distinct.WriteRune(r)
		name = name[size:]
	}
	return distinct.String()
}
