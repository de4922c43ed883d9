package corpus

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/internal/usertext"
)

// isSearchedFor reports whether a search of its folder takes a file for an input.
func isSearchedFor(file File) bool { return hasInputExtension(file.base) || isPolygonTest(file) }

func hasInputExtension(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".txt") || strings.EqualFold(extension, ".in")
}

// isPolygonTest reports whether a file is a number, in a folder that is called tests or holds an answer such as 01.a.
func isPolygonTest(file File) bool {
	if !isNumber(file.base) {
		return false
	}
	if file.folder.holdsPolygonTests == nil {
		entries, _ := file.folder.read()
		hasAnswer := slices.ContainsFunc(entries, isPolygonAnswer)
		name := filepath.Base(file.folder.absolute)
		file.folder.holdsPolygonTests = new(hasAnswer || name == "tests" || name == "pretests")
	}
	return *file.folder.holdsPolygonTests
}

func isPolygonAnswer(e entry) bool {
	test, hasExtension := strings.CutSuffix(e.Name(), ".a")
	return hasExtension && isNumber(test)
}

// isNumber reports whether a name is nothing but digits.
func isNumber(name string) bool { return name != "" && usertext.IsDigits(name) }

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

func isPackage(dir string) bool { return exists(filepath.Join(dir, KattisManifest)) }

// isKattisExtra reports whether an entry is a package's folder of cases for its validators,
// of programs, of the statement, or of one test's other files.
func isKattisExtra(entry File) bool {
	switch test, isOfTest := strings.CutSuffix(entry.base, ".files"); {
	case slices.Contains(kattisPrograms, entry.base):
		return isPackage(entry.folder.absolute)
	case slices.Contains(kattisValidatorCases, entry.base):
		return filepath.Base(entry.folder.absolute) == "data" && isPackage(filepath.Dir(entry.folder.absolute))
	default:
		return isOfTest && entry.folder.child(test+".in").Exists()
	}
}
