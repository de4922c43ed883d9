package search

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/internal/usertext"
)

// IsSearchedFor reports whether a search of its folder takes a file for an input.
func IsSearchedFor(file filetree.File) bool {
	return HasInputExtension(file.Base) || IsPolygonTest(file)
}

// HasInputExtension reports whether a name ends in .txt or .in.
func HasInputExtension(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".txt") || strings.EqualFold(extension, ".in")
}

// IsPolygonTest reports whether a file is a number, in a folder that is called tests or holds an answer such as 01.a.
func IsPolygonTest(file filetree.File) bool {
	if !IsNumber(file.Base) {
		return false
	}
	if file.Folder.HoldsPolygonTests == nil {
		entries, _ := file.Folder.Read()
		hasAnswer := slices.ContainsFunc(entries, isPolygonAnswer)
		name := filepath.Base(file.Folder.Absolute)
		file.Folder.HoldsPolygonTests = new(hasAnswer || name == "tests" || name == "pretests")
	}
	return *file.Folder.HoldsPolygonTests
}

func isPolygonAnswer(e filetree.Entry) bool {
	test, hasExtension := strings.CutSuffix(e.Name(), ".a")
	return hasExtension && IsNumber(test)
}

// IsNumber reports whether a name is nothing but digits.
func IsNumber(name string) bool { return name != "" && usertext.IsDigits(name) }

// KattisManifest marks the root of a package.
const KattisManifest = "problem.yaml"

// The names are those of the Kattis problem package format and of BAPCtools, in their several versions.
var (
	kattisValidatorCases = []string{
		"invalid_input", "invalid_answer", "invalid_output", "invalid_inputs", "invalid_answers", "invalid_outputs",
		"bad", "valid_output", "valid_outputs",
	}
	kattisPrograms = []string{
		"submissions", "generators", "include", "attachments", "statement", "problem_statement", "solution",
		"input_validators", "input_format_validators", "answer_validators", "output_validator", "output_validators",
		"static_validator", "input_visualizer", "output_visualizer", "graders",
	}
)

// IsPackage reports whether a folder is the root of a Kattis package.
func IsPackage(dir string) bool { return filetree.Exists(filepath.Join(dir, KattisManifest)) }

// isKattisExtra reports whether an entry is a package's folder of cases for its validators,
// of programs, of the statement, or of one test's other files.
func isKattisExtra(entry filetree.File) bool {
	switch test, isOfTest := strings.CutSuffix(entry.Base, ".files"); {
	case slices.Contains(kattisPrograms, entry.Base):
		return IsPackage(entry.Folder.Absolute)
	case slices.Contains(kattisValidatorCases, entry.Base):
		return filepath.Base(entry.Folder.Absolute) == "data" && IsPackage(filepath.Dir(entry.Folder.Absolute))
	default:
		return isOfTest && entry.Folder.Child(test+".in").Exists()
	}
}
