package judge

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline"
)

// expand replaces each folder by the source files in it, at any depth.
func expand(c *console.Console, given []program.Spec) (specs []program.Spec, err error) {
	for _, spec := range given {
		if info, err := os.Stat(spec.Source); err != nil || !info.IsDir() {
			specs = append(specs, spec)
			continue
		}
		paths, err := filesIn(spec.Source)
		if err != nil {
			return nil, err
		}
		others := slices.DeleteFunc(slices.Clone(paths), program.IsSource)
		if len(others) == len(paths) {
			return nil, fmt.Errorf("--source: %s holds no file in %s", spec.Source, program.Languages())
		}
		if len(others) > 0 { // one may be a solver in another language
			const mostNamed = 5
			names := strings.Join(others[:min(len(others), mostNamed)], ", ")
			if len(others) > mostNamed {
				names += fmt.Sprintf(" and %d more", len(others)-mostNamed)
			}
			c.Notef("%s", c.Err.Wrap("passed over, as batch cannot build such files: "+text.Printable(names), "  "))
		}
		for _, path := range paths {
			if program.IsSource(path) {
				specs = append(specs, program.Spec{Source: path})
			}
		}
	}
	return specs, nil
}

// filesIn returns the files at any depth in natural order, but for hidden ones.
func filesIn(dir string) (paths []string, err error) {
	tree, err := disk.NewTree()
	if err != nil {
		return nil, err
	}
	walker := disk.Walker{Tree: tree, Skip: func(disk.File) bool { return false }, Visit: func(file disk.File, obstacle error) {
		paths = append(paths, filepath.ToSlash(file.Path()))
		if obstacle != nil {
			err = fmt.Errorf("--source: cannot read %s: %w", file.Path(), errors.Unwrap(obstacle))
		}
	}}
	walker.Walk(tree.Folder(dir))
	slices.SortFunc(paths, text.CompareNaturally)
	return paths, err
}

// An expectation is what a solver must do, by the name of its folder in a Kattis package.
type expectation struct {
	folder string
	// failures are the statuses of which some file must give one. With none, it must pass every file.
	failures []pipeline.Status
	must     string // completes "it must"
}

var expectations = []expectation{
	{"accepted", nil, "pass"},
	{"wrong_answer", []pipeline.Status{pipeline.Wrong}, "give a wrong answer"},
	{"time_limit_exceeded", []pipeline.Status{pipeline.Timeout}, "be too slow"},
	{"run_time_error", []pipeline.Status{pipeline.Crash, pipeline.Memory}, "crash"},
	{"rejected", []pipeline.Status{pipeline.Wrong, pipeline.Timeout, pipeline.Crash, pipeline.Memory}, "fail"},
}

// expectationOf goes by the last such folder in the source's path, or in the words of the command.
func expectationOf(spec program.Spec) expectation {
	paths, err := text.SplitCommand(spec.Command)
	if err != nil {
		paths = []string{spec.Source}
	}
	found := expectations[0]
	for _, path := range paths {
		for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(path)), "/") {
			if i := slices.IndexFunc(expectations, func(e expectation) bool { return e.folder == folder }); i >= 0 {
				found = expectations[i]
			}
		}
	}
	return found
}
