// Package kattis reads what a package in the Kattis problem package format says about verdicts: what
// each folder of solvers must do (folders.go), its limits (package.go), and what batch does not
// follow (unfollowed.go). The format is that of github.com/Kattis/problem-package-format.
package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/judging/program"
)

// A problem is one package.
type problem struct {
	manifest string
	isNewer  bool // than the legacy format
	cpu      time.Duration
	memory   int64
	// unfollowed are the keys of the manifest that batch does not follow.
	unfollowed []string
}

// Packages are those that a command's tests and solvers lie in. The zero value has none.
type Packages struct {
	byFolder map[string]*problem // nil for a folder in no package
	problems []*problem
}

// Add reads the package of a file in its data or its submissions, if there is one.
func (ps *Packages) Add(path string) error {
	_, err := ps.of(filepath.Dir(path))
	return err
}

func (ps *Packages) of(folder string) (p *problem, err error) {
	if p, known := ps.byFolder[folder]; known {
		return p, nil
	}
	parent := filepath.Join(folder, "..") // which keeps a path relative, for messages
	absolute, err := filepath.Abs(folder)
	switch name := filepath.Base(absolute); {
	case err != nil || absolute == filepath.Dir(absolute):
	case (name == "data" || name == "submissions") && IsPackage(parent):
		p, err = ps.read(filepath.Join(parent, corpus.KattisManifest))
	default:
		p, err = ps.of(parent)
	}
	if ps.byFolder == nil {
		ps.byFolder = map[string]*problem{}
	}
	ps.byFolder[folder] = p
	return p, err
}

// IsPackage reports whether a folder is the root of a package.
func IsPackage(folder string) bool { return exists(filepath.Join(folder, corpus.KattisManifest)) }

func (ps *Packages) read(path string) (*problem, error) {
	if i := slices.IndexFunc(ps.problems, func(p *problem) bool { return disk.SameFile(p.manifest, path) }); i >= 0 {
		return ps.problems[i], nil
	}
	var manifest struct {
		Version string `yaml:"problem_format_version"`
		Limits  struct {
			Seconds   yaml.Node            `yaml:"time_limit"`
			Mebibytes yaml.Node            `yaml:"memory"`
			Others    map[string]yaml.Node `yaml:",inline"`
		}
		Others map[string]yaml.Node `yaml:",inline"`
	}
	if err := readYAML(path, &manifest); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	p := &problem{
		manifest: path, isNewer: manifest.Version != "" && !strings.HasPrefix(manifest.Version, "legacy"),
		unfollowed: unfollowedKeys(manifest.Others, manifest.Limits.Others),
	}
	seconds, timeErr := readLimit(manifest.Limits.Seconds, "time_limit", "seconds", 1e-6)
	mebibytes, memoryErr := readLimit(manifest.Limits.Mebibytes, "memory", "MiB", 1)
	if err := cmp.Or(timeErr, memoryErr); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	p.cpu, p.memory = time.Duration(seconds*float64(time.Second)).Round(time.Microsecond), int64(mebibytes*(1<<20))
	ps.problems = append(ps.problems, p)
	return p, nil
}

// readLimit is 0 for a limit that is not set. A number may be in quotes.
func readLimit(node yaml.Node, key, unit string, least float64) (float64, error) {
	const most = 1e9 // so that it fits in its type
	var word *string
	if err := node.Decode(&word); err == nil && word == nil {
		return 0, nil
	} else if err == nil {
		if limit, _ := strconv.ParseFloat(*word, 64); least <= limit && limit < most {
			return limit, nil
		}
	}
	return 0, fmt.Errorf("line %d: limits.%s is %s; expected a number of %s above 0, with no unit", node.Line, key, cmp.Or(node.Value, "no number"), unit)
}

func readYAML[T any](path string, into *T) error {
	const largest = 16 << 20
	content, err := disk.ReadStart(path, largest)
	if err == nil {
		err = yaml.Unmarshal(content, into)
	}
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok { // whose own message has several lines, and Go's types
		cause, _, _ := strings.Cut(mismatch.Errors[0], " into ")
		return errors.New(strings.Replace(cause, "cannot unmarshal", "this is no place for", 1))
	}
	return err
}

// Manifests returns the path of each problem.yaml.
func (ps *Packages) Manifests() (paths []string) {
	for _, p := range ps.problems {
		paths = append(paths, p.manifest)
	}
	return paths
}

// ExpectationOf goes by the last such folder in the source's path, or in the words of the command.
// The version of the format is that of the solver's own package, or else of the tests'.
func (ps *Packages) ExpectationOf(spec program.Spec) Expectation {
	e, isNamed := Named(spec.Words()...)
	isNewer := slices.ContainsFunc(ps.problems, func(p *problem) bool { return p.isNewer })
	for _, word := range spec.Words() {
		if p := ps.byFolder[filepath.Dir(word)]; p != nil {
			isNewer = p.isNewer
			if absolute, _ := filepath.Abs(word); !isNamed { // the command may run inside that folder
				e, isNamed = Named(absolute)
			}
		}
	}
	if isNewer {
		e.legacy = 0
	}
	return e
}

// AddSolver is Add for each path that may be the solver's.
func (ps *Packages) AddSolver(spec program.Spec) error {
	for _, word := range spec.Words() {
		// A command's other words would seem to lie in the working folder.
		if exists(word) {
			if err := ps.Add(word); err != nil {
				return err
			}
		}
	}
	return nil
}

// Flags are the limits on the command line. A package's own stand in for those that were not given.
type Flags struct {
	program.Limits
	HasCPU, HasWall, HasMemory bool
}

// Limits returns the limits to judge by, and a sentence for each thing that the packages say about them.
func (ps *Packages) Limits(flags Flags) (limits program.Limits, notes []string) {
	limits = flags.Limits
	if !flags.HasCPU {
		limits.CPU = agreed(ps, &notes, "limits.time_limit", "--time-limit", func(p *problem) time.Duration { return p.cpu })
	}
	if !flags.HasMemory {
		limits.Memory = agreed(ps, &notes, "limits.memory", "--memory-limit", func(p *problem) int64 { return p.memory })
	}
	if !flags.HasWall {
		limits.Wall = limits.UsualWall()
	}
	for _, p := range ps.problems {
		if names := p.allUnfollowed(limits); len(names) > 0 {
			notes = append(notes, fmt.Sprintf("batch does not follow these parts of the package of %s, which can change a verdict: %s", p.manifest, strings.Join(names, "; ")))
		}
	}
	return limits, notes
}

// agreed returns the limit that every package has, or else none.
func agreed[T ~int64](ps *Packages, notes *[]string, key, flag string, limitOf func(*problem) T) (limit T) {
	for i, p := range ps.problems {
		if i > 0 && limitOf(p) != limit {
			*notes = append(*notes, fmt.Sprintf("batch does not follow %s, since %s and %s differ in it; give %s, or judge one package at a time", key, ps.problems[0].manifest, p.manifest, flag))
			return 0
		}
		limit = limitOf(p)
	}
	return limit
}
