package filetree

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// Patterns are the globs of --exclude. They are a flag's value.
type Patterns []string

// Set adds a pattern.
func (p *Patterns) Set(glob string) error {
	clean := path.Clean(filepath.ToSlash(glob))
	if isUnclosed(clean) {
		return fmt.Errorf("%q is not a glob: a [ or a { is never closed", glob)
	}
	if _, err := (Patterns{clean}).compile(); err != nil {
		return fmt.Errorf("%q is not a glob: %w", glob, err)
	}
	*p = append(*p, clean)
	return nil
}

// isUnclosed finds the slip that a shell would take for plain text, so that nothing would be excluded.
func isUnclosed(glob string) bool {
	escapesAndSets := regexp.MustCompile(`\\.|\[[!^]?\]?[^\]]*\]`)
	rest := escapesAndSets.ReplaceAllString(glob, "")
	return strings.Contains(rest, "[") || strings.Count(rest, "{") > strings.Count(rest, "}")
}

func (p *Patterns) String() string { return strings.Join(*p, " ") }

// Type names the value in help.
func (*Patterns) Type() string { return "GLOB" }

// Match reports whether a pattern matches the file at a path, or a folder that it lies in.
func (p *Patterns) Match(path string) bool {
	t, err := New(context.Background())
	if err != nil {
		return false
	}
	excluded, _ := t.Exclusions(*p) // Set has refused any that is no glob
	return excluded.Match(t.File(path))
}

// An exclusion is one choice among a pattern's braces, cut at its slashes.
type exclusion struct {
	isAbsolute bool
	parts      []namePattern
}

// A namePattern matches one name of a path.
type namePattern struct {
	typed     string
	wildcards *regexp.Regexp // nil if it has none
}

// Exclusions are some patterns, ready to be held against the files of a tree.
type Exclusions struct {
	Patterns Patterns
	compiled []exclusion
	tree     *Tree
}

// Exclusions fails if a pattern is no glob.
func (t *Tree) Exclusions(p Patterns) (Exclusions, error) {
	compiled, err := p.compile()
	return Exclusions{p, compiled, t}, err
}

func (p Patterns) compile() (all []exclusion, err error) {
	for _, glob := range p {
		choices, err := expandBraces(glob)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(choices, glob) { // a name may have braces in it
			choices = append(choices, glob)
		}
		for _, choice := range choices {
			e, err := compileExclusion(path.Clean(choice))
			if err != nil {
				return nil, err
			}
			all = append(all, e)
		}
	}
	return all, nil
}

// compileExclusion lets a relative pattern start at any part of a path, as rsync's do.
func compileExclusion(glob string) (exclusion, error) {
	e := exclusion{isAbsolute: filepath.IsAbs(filepath.FromSlash(glob))}
	if !e.isAbsolute && !strings.HasPrefix(glob, "../") {
		glob = "**/" + glob
	}
	for part := range strings.SplitSeq(globName(glob), "/") {
		name := namePattern{typed: part}
		if strings.ContainsAny(part, `*?[\`) {
			const mode = pattern.Filenames | pattern.EntireString | pattern.NoGlobStar | pattern.GlobLeadingDot
			expression, err := pattern.Regexp(part, mode)
			if err != nil {
				return e, err
			}
			name.wildcards, err = regexp.Compile(expression)
			if err != nil {
				return e, err
			}
		}
		e.parts = append(e.parts, name)
	}
	return e, nil
}

// Match goes by the path from the working folder, since the names of the folders above are not the project's.
func (all Exclusions) Match(file File) bool {
	if len(all.compiled) == 0 || file.IsZero() {
		return false
	}
	relative := file.Folder.NamePrefix + file.Base
	if filepath.IsAbs(filepath.FromSlash(relative)) {
		if path, err := filepath.Rel(all.tree.working, file.AbsolutePath()); err == nil {
			relative = path
		}
	}
	namesIn := func(path string) []string { return strings.Split(globName(filepath.ToSlash(path)), "/") }
	relativeNames := namesIn(relative)
	return slices.ContainsFunc(all.compiled, func(e exclusion) bool {
		if e.isAbsolute {
			return matchesStart(e.parts, namesIn(file.AbsolutePath()))
		}
		return matchesStart(e.parts, relativeNames)
	})
}

// matchesStart reports whether the parts match a path, or a folder that it lies in.
func matchesStart(parts []namePattern, names []string) bool {
	switch {
	case len(parts) == 0:
		return true
	case parts[0].typed == "**":
		return matchesStart(parts[1:], names) || len(names) > 0 && matchesStart(parts, names[1:])
	}
	return len(names) > 0 && parts[0].matches(names[0]) && matchesStart(parts[1:], names[1:])
}

// matches also takes a name that is spelled as the pattern is, such as "week [3]".
func (p namePattern) matches(name string) bool {
	return name == p.typed || p.wildcards != nil && p.wildcards.MatchString(name)
}
