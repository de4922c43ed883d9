package kattis

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline"
)

// failures is a set of the ways to fail.
type failures uint8

const (
	wrong failures = 1 << iota
	tooSlow
	crash      // which running out of memory is too
	anyFailure = wrong | tooSlow | crash
)

func failureOf(status pipeline.Status) failures {
	switch status {
	case pipeline.Wrong:
		return wrong
	case pipeline.Timeout:
		return tooSlow
	case pipeline.Crash, pipeline.Memory:
		return crash
	}
	return 0
}

// An Expectation is what a solver must do, by the name of its folder.
type Expectation struct {
	Folder string
	// Must completes "it must". It is empty if no file has to fail.
	Must string
	// Some file must fail in a required way, and each failure must be a permitted one.
	required, permitted failures
	// legacy is also permitted, unless the package is in a newer format.
	legacy failures
}

// expectations are those of "Example submissions", in the versions legacy and 2025-09 of the format.
var expectations = []Expectation{
	{Folder: "accepted"},
	{"wrong_answer", "give a wrong answer", wrong, wrong, 0},
	{"time_limit_exceeded", "be too slow", tooSlow, tooSlow, wrong},
	{"run_time_error", "crash", crash, crash, wrong | tooSlow},
	{"brute_force", "be too slow or crash", tooSlow | crash, tooSlow | crash, 0},
	{"rejected", "fail", anyFailure, anyFailure, 0},
	{Folder: "partially_accepted", permitted: anyFailure}, // its rule is about scores
}

// Named returns the expectation of the last such folder in some paths, and whether there is one. But
// in accepted, or in such a folder of submissions, every name is just a solver's.
func Named(paths ...string) (found Expectation, isNamed bool) {
	found = expectations[0]
	for _, path := range paths {
		parent := ""
		for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(path)), "/") {
			if i := slices.IndexFunc(expectations, func(e Expectation) bool { return e.Folder == folder }); i >= 0 {
				if found, isNamed = expectations[i], true; parent == "submissions" {
					break
				}
				if parent == expectations[0].Folder {
					found = expectations[0]
				}
			}
			parent = folder
		}
	}
	return found, isNamed
}

// IsFolder reports whether a name is one of the folders that say what their solvers must do.
func IsFolder(name string) bool {
	return slices.ContainsFunc(expectations, func(e Expectation) bool { return e.Folder == name })
}

// Requires reports whether a status is one of which some file must give one.
func (e Expectation) Requires(status pipeline.Status) bool { return e.required&failureOf(status) != 0 }

// Permits reports whether any file may fail with a status.
func (e Expectation) Permits(status pipeline.Status) bool {
	return (e.permitted|e.legacy)&failureOf(status) != 0
}

// MustPass reports whether no failure is permitted.
func (e Expectation) MustPass() bool { return e.permitted == 0 }

// MustFail reports whether some failure is required.
func (e Expectation) MustFail() bool { return e.required != 0 }

// MustBeTooSlow reports whether only a timeout will do, so that the solver bounds the time limit from above.
func (e Expectation) MustBeTooSlow() bool { return e.required == tooSlow }
