// Package kattis reads what a package in the Kattis problem package format says about verdicts: which
// files are tests (tests.go), what each folder of solvers must do (folders.go), its limits (package.go), and
// what batch does not follow (unfollowed.go). The format is that of github.com/Kattis/problem-package-format.
package kattis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline/disk"
)

// manifestName marks the root of a package.
const manifestName = "problem.yaml"

// A margin is how many times the CPU time of the slowest accepted solver a time limit must be.
// These are the format's defaults for ac_to_time_limit and, in its legacy version, time_multiplier.
const usualMargin, legacyMargin = 2, 5

// A problem is one package.
type problem struct {
	manifest string
	isNewer  bool // than the legacy format
	cpu      time.Duration
	memory   int64
	margin   float64
	// unfollowed are the keys of the manifest that batch does not follow.
	unfollowed []string
}

// Packages are those that a command's tests and solvers lie in. The zero value has none.
type Packages struct{ problems []*problem }

// Locate returns the root of the nearest package that holds a path, and the names that lead from
// there to the path. The root is empty if there is none. The path need not exist.
func Locate(path string) (root string, names []string) {
	absolute, err := filepath.Abs(path)
	for root = path; err == nil; root = filepath.Join(root, "..") { // which keeps it relative, for messages
		if exists(filepath.Join(root, manifestName)) {
			return root, names
		}
		if absolute == filepath.Dir(absolute) {
			break
		}
		absolute, names = filepath.Dir(absolute), slices.Insert(names, 0, filepath.Base(absolute))
	}
	return "", nil
}

// Add reads the package of each file that lies in the data or the submissions of one.
func (ps *Packages) Add(paths ...string) error {
	for _, path := range paths {
		if _, err := ps.of(path); err != nil {
			return err
		}
	}
	return nil
}

// of is nil for a path that does not exist, since a command's other words would seem to lie in the working folder.
func (ps *Packages) of(path string) (*problem, error) {
	root, names := Locate(path)
	if len(names) == 0 || names[0] != "data" && names[0] != "submissions" || !exists(path) {
		return nil, nil
	}
	return ps.read(root)
}

func (ps *Packages) read(root string) (*problem, error) {
	path := filepath.Join(root, manifestName)
	if i := slices.IndexFunc(ps.problems, func(p *problem) bool { return disk.SameFile(p.manifest, path) }); i >= 0 {
		return ps.problems[i], nil
	}
	p := &problem{manifest: path}
	if err := p.readManifest(); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	ps.problems = append(ps.problems, p)
	return p, nil
}

func (p *problem) readManifest() error {
	var manifest struct {
		Version string `yaml:"problem_format_version"`
		Limits  struct {
			Multipliers map[string]yaml.Node `yaml:"time_multipliers"`
			Others      map[string]yaml.Node `yaml:",inline"`
		}
		Others map[string]yaml.Node `yaml:",inline"`
	}
	if err := readYAML(p.manifest, &manifest); err != nil {
		return err
	}
	limits, multipliers := manifest.Limits.Others, manifest.Limits.Multipliers
	seconds, timeErr := readLimit(limits, "time_limit", "seconds", 0.001)
	mebibytes, memoryErr := readLimit(limits, "memory", "MiB", 1)
	legacy, legacyErr := readLimit(limits, "time_multiplier", "times", 1)
	newer, newerErr := readLimit(multipliers, "ac_to_time_limit", "times", 1)
	p.cpu, p.memory = time.Duration(seconds*1e9).Round(time.Microsecond), int64(mebibytes*(1<<20))
	p.isNewer = manifest.Version != "" && !strings.HasPrefix(manifest.Version, "legacy")
	if p.margin = cmp.Or(legacy, newer, legacyMargin); p.isNewer {
		p.margin = cmp.Or(newer, legacy, usualMargin)
	}
	p.unfollowed = unfollowedKeys(manifest.Others, limits, multipliers)
	return cmp.Or(timeErr, memoryErr, legacyErr, newerErr)
}

// readLimit is 0 for a limit that is not set. A number may be in quotes.
func readLimit(limits map[string]yaml.Node, key, unit string, least float64) (float64, error) {
	const most = 1e9 // so that it fits in its type
	var word *string
	node := limits[key]
	if err := node.Decode(&word); err == nil && word == nil {
		return 0, nil
	} else if err == nil {
		if limit, _ := strconv.ParseFloat(*word, 64); least <= limit && limit < most {
			return limit, nil
		}
	}
	return 0, fmt.Errorf("line %d: limits.%s is %s; expected a number of %s, with no unit and at least %v",
		node.Line, key, cmp.Or(node.Value, "no number"), unit, least)
}

func readYAML[T any](path string, into *T) error {
	const largest = 16 << 20
	content, err := disk.ReadFile(context.Background(), path, largest)
	if err == nil {
		err = yaml.Unmarshal(content, into)
	}
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok { // whose own message names Go's types
		cause, _, _ := strings.Cut(mismatch.Errors[0], " into ")
		return errors.New(strings.Replace(cause, "cannot unmarshal", "this is no place for", 1))
	}
	return err
}

// ExpectationOf goes by the folders of the source, or of the words of the command. The version of
// the format is that of the solver's own package, or else of the tests'.
func (ps *Packages) ExpectationOf(spec program.Spec) Expectation {
	e := Named(spec.Words()...)
	isNewer := slices.ContainsFunc(ps.problems, func(p *problem) bool { return p.isNewer })
	for _, word := range spec.Words() {
		if p, _ := ps.of(word); p != nil { // Add says why it cannot be read
			isNewer = p.isNewer
		}
	}
	if isNewer {
		e.legacy = 0
	}
	return e
}

// Flags are the limits on the command line. A package's own stand in for those that were not given.
type Flags struct {
	program.Limits
	HasCPU, HasWall, HasMemory bool
}

// Rules are what the flags and the packages together say about judging.
type Rules struct {
	Limits program.Limits
	// Margin is the largest that a package asks for, or the usual one.
	Margin float64
	// IsPackagesCPU says that the time limit is a package's own, and so must keep the margin.
	IsPackagesCPU bool
	// Manifests has each package's problem.yaml, and Unfollowed a sentence on what batch does not follow there.
	Manifests, Unfollowed []string
}

// Rules fills in what the flags leave open.
func (ps *Packages) Rules(flags Flags) Rules {
	r := Rules{Limits: flags.Limits}
	if !flags.HasCPU {
		r.Limits.CPU = agreed(ps, &r, "time_limit", "--time-limit", func(p *problem) time.Duration { return p.cpu })
		r.IsPackagesCPU = r.Limits.CPU > 0
	}
	if !flags.HasMemory {
		r.Limits.Memory = agreed(ps, &r, "memory", "--memory-limit", func(p *problem) int64 { return p.memory })
	}
	if !flags.HasWall {
		r.Limits.Wall = r.Limits.UsualWall()
	}
	for _, p := range ps.problems {
		r.Manifests, r.Margin = append(r.Manifests, p.manifest), max(r.Margin, p.margin)
		if names := p.allUnfollowed(r.Limits); len(names) > 0 {
			const sentence = "batch does not follow these parts of the package of %s, which can change a verdict: %s"
			r.Unfollowed = append(r.Unfollowed, fmt.Sprintf(sentence, p.manifest, strings.Join(names, "; ")))
		}
	}
	r.Margin = cmp.Or(r.Margin, usualMargin)
	return r
}

// agreed returns the limit that every package has, or else none.
func agreed[T ~int64](ps *Packages, r *Rules, key, flag string, limitOf func(*problem) T) (limit T) {
	const sentence = "batch does not follow limits.%s, since %s and %s differ in it; give %s, or judge them apart"
	for i, p := range ps.problems {
		if i > 0 && limitOf(p) != limit {
			r.Unfollowed = append(r.Unfollowed, fmt.Sprintf(sentence, key, ps.problems[0].manifest, p.manifest, flag))
			return 0
		}
		limit = limitOf(p)
	}
	return limit
}
