package kattis

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
)

// validName is the rule that problemtools holds every version of the format to.
var validName = regexp.MustCompile(`^[a-zA-Z0-9_][a-zA-Z0-9_.-]*$`)

// KeepTests removes from a corpus the files of a package that no judge runs, and returns a row for each.
func KeepTests(c *corpus.Corpus) (passedOver []pipeline.Row, err error) {
	c.Keep(func(input *search.Input) bool {
		if input.IsStdin() || input.Err != nil {
			return true
		}
		cause := whyNoTest(input.Path(), c.Request.Paths)
		if cause != "" {
			passedOver = append(passedOver, pipeline.Row{File: input.Name(), Status: pipeline.Skipped, Message: cause})
		}
		return cause == ""
	})
	if len(c.Inputs) == 0 && c.Request.Shard.Count == 0 && len(passedOver) > 0 {
		return nil, fmt.Errorf("no test is left: %s: %s", passedOver[0].File, passedOver[0].Message)
	}
	return passedOver, nil
}

// whyNoTest is empty for a file that judges run, and for one that the command's arguments ask for
// on purpose: as their only file, or through a part of the package other than data.
func whyNoTest(path string, arguments []string) string {
	root, names := Locate(path)
	if root == "" || len(arguments) == 1 && disk.SameFile(arguments[0], path) {
		return ""
	}
	leadsThere := func(argument string) bool {
		itsRoot, itsNames := Locate(argument)
		return len(itsNames) > 0 && itsNames[0] == names[0] && disk.SameFile(itsRoot, root)
	}
	if names[0] != "data" && slices.ContainsFunc(arguments, leadsThere) {
		return ""
	}
	isInvalid := func(name string) bool { return !validName.MatchString(name) }
	switch {
	case !isPlaceOfTest(names):
		return "judges run only the .in files under data/sample and data/secret"
	case slices.ContainsFunc(names, isInvalid):
		return "the package format does not allow this name; use letters, digits and _, and after the first also . -"
	case strings.Contains(strings.Join(names, "/"), ".files/"):
		return "it is an extra file of another test"
	}
	return ""
}

// isPlaceOfTest takes the names that lead from a package's root to a file.
func isPlaceOfTest(names []string) bool {
	isInTests := len(names) > 2 && names[0] == "data" && (names[1] == "sample" || names[1] == "secret")
	return isInTests && filepath.Ext(names[len(names)-1]) == ".in"
}

// IsTest reports whether an input is one of a package's tests. A judge uses such a file and its answer
// as they are, so batch may neither clean them nor fill them in.
func IsTest(input *search.Input) bool {
	if input.IsStdin() || input.IsStream || input.Err != nil {
		return false
	}
	if filepath.Ext(input.Base) != ".in" { // which spares a look into each folder above it
		return false
	}
	_, names := Locate(input.Path())
	return isPlaceOfTest(names)
}

// AnswerPath returns the only place where a judge looks for a test's answer.
func AnswerPath(test string) string { return strings.TrimSuffix(test, ".in") + ".ans" }
