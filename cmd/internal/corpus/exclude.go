package corpus

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/batch/batch/cmd/internal/corpus/disk"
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

// Match reports whether a pattern matches the file or a folder above it. A relative pattern
// may start at any part of the file's name in reports, as rsync's do.
func (p *Patterns) Match(file disk.File) bool {
	return slices.ContainsFunc(*p, func(pattern string) bool { return matches(pattern, file, asSpelled) })
}

func asSpelled(name string) string { return name }

func matches(pattern string, file disk.File, respell func(string) string) bool {
	pattern = respell(pattern)
	names := []string{filepath.ToSlash(filepath.Clean(file.Path()))}
	if filepath.IsAbs(filepath.FromSlash(pattern)) {
		names = append(names, filepath.ToSlash(file.Absolute()))
	} else if !strings.HasPrefix(pattern, "../") {
		pattern, names[0] = "**/"+pattern, strings.TrimPrefix(path.Clean(file.Name()), "/")
	}
	return slices.ContainsFunc(names, func(name string) bool {
		name = respell(name)
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
	})
}
