// Package kattis reads what a package in the Kattis problem package format says about verdicts: which
// files are tests (tests.go), what each folder of solvers must do (folders.go), its limits (package.go), and
// what batch does not follow (unfollowed.go). The format is that of github.com/Kattis/problem-package-format.
package kattis

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// manifestName marks the root of a package.
const manifestName = search.KattisManifest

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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A manifest is the part of a problem.yaml that batch follows.
type manifest struct {
	Version string `yaml:"problem_format_version"`
	Limits  struct {
		Seconds      limit `yaml:"time_limit"`
		Resolution   limit `yaml:"time_resolution"`
		Mebibytes    limit `yaml:"memory"`
		LegacyMargin limit `yaml:"time_multiplier"`
		Multipliers  struct {
			Margin limit `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
	}
}

func (m manifest) isNewer() bool { return m.Version != "" && !strings.HasPrefix(m.Version, "legacy") }

// A margin is how many times the CPU time of the slowest accepted solver a time limit must be.
// These are the format's defaults for ac_to_time_limit and, in its legacy version, time_multiplier.
const usualMargin, legacyMargin = 2, 5

// usualMebibytes is what the format calls the typical memory limit of a package that sets none.
const usualMebibytes = 2048

func (m manifest) margin() limit {
	if m.isNewer() {
		return cmp.Or(m.Limits.Multipliers.Margin, m.Limits.LegacyMargin, usualMargin)
	}
	return cmp.Or(m.Limits.LegacyMargin, m.Limits.Multipliers.Margin, legacyMargin)
}

// A limit is 0 if it is not set.
type limit float64

func (l limit) asSeconds() time.Duration { return time.Duration(l * 1e9).Round(time.Microsecond) }

// UnmarshalYAML also takes a number in quotes.
func (l *limit) UnmarshalYAML(node *yaml.Node) error {
	const least, most = 0.001, 1e9 // so that it fits in a duration or a size
	number, _ := strconv.ParseFloat(node.Value, 64)
	*l = limit(number)
	if least <= number && number < most {
		return nil
	}
	return fmt.Errorf("line %d: the limit is %q; expected a positive number with no unit", node.Line, node.Value)
}

func readYAML[T any](path string) (value T, err error) {
	const largest = 16 << 20
	content, err := disk.ReadFile(context.Background(), path, largest)
	if err == nil {
		err = yaml.Unmarshal(content, &value)
	}
	if err != nil { // after "into", the library names Go's types
		cause, _, _ := strings.Cut(strings.Join(strings.Fields(err.Error()), " "), " into ")
		return value, fmt.Errorf("cannot read %s: %s", path, cause)
	}
	return value, nil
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
	// Resolution is what a newer package's time limit is a multiple of. It is 0 if there is no such package.
	Resolution time.Duration
	// Manifests has each package's problem.yaml, and Unfollowed a sentence on what batch does not follow there.
	Manifests, Unfollowed []string

	isNewer       bool // some package is newer than the legacy format
	isPackagesCPU bool // the time limit is a package's own
}

// ReadRules fills in what the flags leave open, from each package that has one of the paths in its
// data or its submissions.
func ReadRules(flags Flags, paths ...string) (Rules, error) {
	r := Rules{Limits: flags.Limits}
	for _, path := range paths {
		root, names := Locate(path)
		// The path must exist, since a command's other words would seem to lie in the working folder.
		if len(names) == 0 || names[0] != "data" && names[0] != "submissions" || !exists(path) {
			continue
		}
		if err := r.addPackage(filepath.Join(root, manifestName), flags); err != nil {
			return r, err
		}
	}
	if !flags.HasWall {
		r.Limits.Wall = r.Limits.UsualWall()
	}
	r.Margin, r.isPackagesCPU = cmp.Or(r.Margin, usualMargin), !flags.HasCPU && r.Limits.CPU > 0
	return r, nil
}

func (r *Rules) addPackage(path string, flags Flags) error {
	if slices.ContainsFunc(r.Manifests, func(known string) bool { return disk.SameFile(known, path) }) {
		return nil
	}
	m, err := readYAML[manifest](path)
	if err != nil {
		return err
	}
	before := r.Limits
	if !flags.HasCPU {
		r.Limits.CPU = m.Limits.Seconds.asSeconds()
	}
	if !flags.HasMemory {
		r.Limits.Memory = int64(cmp.Or(m.Limits.Mebibytes, usualMebibytes) * (1 << 20))
	}
	if len(r.Manifests) > 0 && r.Limits != before {
		const differ = "%s and %s set different limits; judge them apart, or give --time-limit and --memory-limit"
		return fmt.Errorf(differ, r.Manifests[0], path)
	}
	r.Manifests = append(r.Manifests, path)
	r.isNewer = r.isNewer || m.isNewer()
	r.Margin = max(r.Margin, float64(m.margin()), 1)
	if m.isNewer() {
		r.Resolution = max(r.Resolution, cmp.Or(m.Limits.Resolution.asSeconds(), time.Second))
	}
	if names := unfollowed(filepath.Dir(path), r.Limits.CPU > 0); len(names) > 0 {
		const sentence = "batch does not follow these parts of the package of %s, which can change a verdict: %s"
		r.Unfollowed = append(r.Unfollowed, fmt.Sprintf(sentence, path, strings.Join(names, "; ")))
	}
	return nil
}
