package corpus

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns are the globs of --exclude. They are a flag's value.
type Patterns []string

// Set adds a pattern.
func (p *Patterns) Set(pattern string) error {
	clean := path.Clean(filepath.ToSlash(pattern))
	if !doublestar.ValidatePattern(clean) {
		return fmt.Errorf("%q is not a glob", pattern)
	}
	*p = append(*p, clean)
	return nil
}

func (p *Patterns) String() string { return strings.Join(*p, " ") }

// Type names the value in help.
func (*Patterns) Type() string { return "GLOB" }

// Match reports whether a pattern matches the file at a path, or a folder that it lies in.
func (p *Patterns) Match(path string) bool {
	t, err := newTree()
	return err == nil && p.match(t, t.file(path))
}

// match lets a relative pattern start at any part of the path, as rsync's do. Folders above the
// working folder are no such part, since their names are not the project's.
func (p *Patterns) match(t *tree, file File) bool {
	if len(*p) == 0 || file.IsZero() {
		return false
	}
	relative := file.folder.namePrefix + file.base
	if filepath.IsAbs(filepath.FromSlash(relative)) {
		if path, err := filepath.Rel(t.working, file.absolute()); err == nil {
			relative = filepath.ToSlash(path)
		}
	}
	return slices.ContainsFunc(*p, func(pattern string) bool {
		switch {
		case filepath.IsAbs(filepath.FromSlash(pattern)):
			return matchesPath(pattern, filepath.ToSlash(file.absolute()))
		case strings.HasPrefix(pattern, "../"):
			return matchesPath(pattern, relative)
		}
		isLiteral := strings.Contains("/"+Key(relative)+"/", "/"+Key(pattern)+"/") // as for "week [3]"
		return isLiteral || matchesPath("**/"+pattern, relative)
	})
}

func matchesPath(pattern, path string) bool {
	pattern, path = Key(pattern), Key(path)
	return doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
}
