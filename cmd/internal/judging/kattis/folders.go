package kattis

import (
	"path/filepath"
	"slices"

	"github.com/batch/batch/pipeline"
)

// The ways to fail. The format counts running out of memory as a crash.
var (
	wrong      = []pipeline.Status{pipeline.Wrong}
	tooSlow    = []pipeline.Status{pipeline.Timeout}
	crash      = []pipeline.Status{pipeline.Crash, pipeline.Memory}
	anyFailure = slices.Concat(wrong, tooSlow, crash)
)

// An Expectation is what a solver must do, by the name of its folder.
type Expectation struct {
	Folder string
	// Must completes "it must". It is empty if no file has to fail.
	Must string
	// Some file must fail in a required way. Any file may fail in those ways, or in a tolerated one.
	required, tolerated []pipeline.Status
}

// Accepted is the folder of the solvers that must pass.
const Accepted = "accepted"

// expectations are those of "Example submissions", in the legacy version of the format.
var expectations = []Expectation{
	{Folder: Accepted},
	{"wrong_answer", "give a wrong answer", wrong, nil},
	{"time_limit_exceeded", "be too slow", tooSlow, wrong},
	{"run_time_error", "crash", crash, anyFailure},
	{"brute_force", "be too slow or crash", slices.Concat(tooSlow, crash), nil},
	{"rejected", "fail", anyFailure, nil},
	{Folder: "partially_accepted", tolerated: anyFailure}, // its rule is about scores
}

// ExpectationOf goes by the folders of a source, or of the words of a command, but not by those that
// also hold a test. A newer package tolerates no failure beside the required one.
func (r Rules) ExpectationOf(words []string, test string) (e Expectation) {
	for _, word := range words {
		if named := Named(word, test); named.Folder != "" {
			e = named
		}
	}
	if r.isNewer && e.MustFail() {
		e.tolerated = nil
	}
	return e
}

// HoldsToMargin reports whether the time limit must be Margin times the time of such a solver. That is so
// of a package's own limit, for the accepted solvers, and in a newer package for all that may not time out.
func (r Rules) HoldsToMargin(e Expectation) bool {
	return r.isPackagesCPU && (e.Folder == Accepted || r.isNewer && e.MustFail() && !e.Permits(pipeline.Timeout))
}

// Named returns the expectation of the last such folder above a file. It is zero if there is none, and
// the solver must then pass. In accepted, or in such a folder of submissions, every name is just a solver's.
func Named(path string, project ...string) (found Expectation) {
	parent := ""
	for _, folder := range foldersAbove(path, project...) {
		if i := indexOf(folder); i >= 0 {
			found = expectations[i]
			if parent == "submissions" {
				break
			}
			if parent == Accepted {
				found = expectations[0]
			}
		}
		parent = folder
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

// foldersAbove names the folders of a path from a package's submissions on, or else those that hold neither
// the working folder nor another part of the project. So it does not matter where a project was cloned.
func foldersAbove(path string, project ...string) (folders []string) {
	if _, names := Locate(path); len(names) > 0 && names[0] == "submissions" && exists(path) {
		return names[:len(names)-1]
	}
	path, _ = filepath.Abs(path)
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		isInside := func(part string) bool {
			below, err := filepath.Rel(physical(dir), physical(part))
			return err == nil && exists(dir) && filepath.IsLocal(below)
		}
		if isInside(".") || slices.ContainsFunc(project, isInside) {
			break
		}
		folders = slices.Insert(folders, 0, filepath.Base(dir))
	}
	return folders
}

// physical is empty for a path that does not exist.
func physical(path string) string {
	path, _ = filepath.Abs(path)
	path, _ = filepath.EvalSymlinks(path)
	return path
}

// Requires reports whether a status is one of which some file must give one.
func (e Expectation) Requires(status pipeline.Status) bool {
	return slices.Contains(e.required, status)
}

// Permits reports whether any file may fail with a status.
func (e Expectation) Permits(status pipeline.Status) bool {
	return e.Requires(status) || slices.Contains(e.tolerated, status)
}

// MustPass reports whether no failure is permitted.
func (e Expectation) MustPass() bool { return e.required == nil && e.tolerated == nil }

// MustFail reports whether some failure is required.
func (e Expectation) MustFail() bool { return e.required != nil }

// MustBeTooSlow reports whether only a timeout will do, so that the solver bounds the time limit from above.
func (e Expectation) MustBeTooSlow() bool { return slices.Equal(e.required, tooSlow) }

// MustBeWrong reports whether only a wrong answer will do, so that no limit can reject the solver.
func (e Expectation) MustBeWrong() bool { return slices.Equal(e.required, wrong) }
