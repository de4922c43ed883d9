package corpus

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// search adds the inputs at any depth under some folders. It passes over hidden names, the
// folders of a Kattis package that hold no tests, and the files that have no input's name.
func (f *finder) search(inputs []Input, roots ...*disk.Folder) []Input {
	for _, root := range roots {
		entries, _ := root.Entries() // the walk reports the error
		inputs = slices.Grow(inputs, len(entries))
	}
	tests := polygonFolders{}
	walker := newWalker(f.tree, func(file disk.File, err error) {
		if err != nil || HasInputExtension(file.Base) || tests.holdsTest(file) {
			inputs = append(inputs, Input{File: file, Err: err})
		}
	})
	walker.Walk(roots...)
	f.folders = append(f.folders, roots...)
	return inputs
}

func newWalker(tree *disk.Tree, visit func(disk.File, error)) *disk.Walker {
	return &disk.Walker{Tree: tree, Visit: visit, Skip: func(entry disk.File) bool { return isKattisExtra(tree, entry) }}
}

// HasInputExtension reports whether a name ends as an input's does.
func HasInputExtension(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".txt") || strings.EqualFold(extension, ".in")
}

// KattisManifest marks the root of a package.
const KattisManifest = "problem.yaml"

// The names are those of the Kattis problem package format and of BAPCtools, in their several versions.
var (
	kattisValidatorCases = []string{"invalid_input", "invalid_answer", "invalid_output", "invalid_inputs", "invalid_answers", "invalid_outputs", "bad", "valid_output", "valid_outputs"}
	kattisPrograms       = []string{
		"submissions", "generators", "include", "attachments", "statement", "problem_statement", "solution",
		"input_validators", "input_format_validators", "answer_validators", "output_validator", "output_validators",
		"static_validator", "input_visualizer", "output_visualizer", "graders",
	}
)

// isKattisExtra reports whether an entry is a package's folder of cases for its validators,
// of programs, of the statement, or of one test's other files.
func isKattisExtra(tree *disk.Tree, entry disk.File) bool {
	if slices.Contains(kattisPrograms, entry.Base) {
		return entry.Folder.Has(KattisManifest)
	}
	test, isOfTest := strings.CutSuffix(entry.Base, ".files")
	return isOfTest && entry.Folder.Has(test+".in") || slices.Contains(kattisValidatorCases, entry.Base) && isForValidators(tree, entry.Absolute())
}

// isForValidators reports whether an absolute path is, or lies in, a package's folder of cases for its validators.
func isForValidators(tree *disk.Tree, path string) bool {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if slices.Contains(kattisValidatorCases, filepath.Base(path)) && filepath.Base(parent) == "data" && tree.Folder(filepath.Dir(parent)).Has(KattisManifest) {
			return true
		}
	}
	return false
}

// keepSolversTests leaves out the cases for validators, which a glob may have named.
func (c *Corpus) keepSolversTests() {
	all := len(c.Inputs)
	c.keep(func(input *Input) bool { return input.IsStdin() || !isForValidators(c.tree, input.Absolute()) })
	if left := all - len(c.Inputs); left > 0 {
		c.Notes = append(c.Notes, "no solver gets the "+text.Plural(left, "file")+" for testing the package's validators")
	}
}

// polygonFolders remembers which folders hold Polygon's tests, whose names are bare numbers.
type polygonFolders map[*disk.Folder]bool

// holdsTest reports whether a file is a number in a folder that is called tests or holds an answer such as 01.a.
func (known polygonFolders) holdsTest(file disk.File) bool {
	if !isNumber(file.Base) {
		return false
	}
	if _, asked := known[file.Folder]; !asked {
		holdsTests := slices.Contains([]string{"tests", "pretests"}, filepath.Base(file.Folder.Absolute))
		entries, _ := file.Folder.Entries()
		for name := range entries {
			holdsTests = holdsTests || polygon.fits(name)
		}
		known[file.Folder] = holdsTests
	}
	return known[file.Folder]
}

func isNumber(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
}
