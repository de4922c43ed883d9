package kattis

import (
	"path/filepath"
	"slices"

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

// Accepted is the folder of the solvers that must pass.
const Accepted = "accepted"

// expectations are those of "Example submissions", in the versions legacy and 2025-09 of the format.
var expectations = []Expectation{
	{Folder: Accepted},
	{"wrong_answer", "give a wrong answer", wrong, wrong, 0},
	{"time_limit_exceeded", "be too slow", tooSlow, tooSlow, wrong},
	{"run_time_error", "crash", crash, crash, wrong | tooSlow},
	{"brute_force", "be too slow or crash", tooSlow | crash, tooSlow | crash, 0},
	{"rejected", "fail", anyFailure, anyFailure, 0},
	{Folder: "partially_accepted", permitted: anyFailure}, // its rule is about scores
}

// Named returns the expectation of the last such folder above some files. It is zero if there is none, and
// the solver must then pass. In accepted, or in such a folder of submissions, every name is just a solver's.
func Named(paths ...string) (found Expectation) {
	for _, path := range paths {
		parent := ""
		for _, folder := range foldersAbove(path) {
			if i := indexOf(folder); i >= 0 {
				if found = expectations[i]; parent == "submissions" {
					break
				}
				if parent == Accepted {
					found = expectations[0]
				}
			}
			parent = folder
		}
	}
	return found
}

// IsDirectlyInNamed reports whether a path lies directly in a folder that says what its solvers must do.
func IsDirectlyInNamed(path string) bool {
	folders := foldersAbove(path)
	return len(folders) > 0 && indexOf(folders[len(folders)-1]) >= 0
}

func indexOf(folder string) int {
	return slices.IndexFunc(expectations, func(e Expectation) bool { return e.Folder == folder })
}

// foldersAbove names the folders of a path from a package's submissions on, or else those that do
// not also hold the working folder. So it does not matter where a project was cloned.
func foldersAbove(path string) (folders []string) {
	if _, names := Locate(path); len(names) > 0 && names[0] == "submissions" && exists(path) {
		return names[:len(names)-1]
	}
	working, _ := filepath.Abs(".")
	working, _ = filepath.EvalSymlinks(working)
	path, _ = filepath.Abs(path)
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		physical, _ := filepath.EvalSymlinks(dir) // which is empty for a folder that does not exist
		if below, err := filepath.Rel(physical, working); err == nil && filepath.IsLocal(below) {
			break
		}
		folders = slices.Insert(folders, 0, filepath.Base(dir))
	}
	return folders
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
