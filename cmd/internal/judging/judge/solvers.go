package judge

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
)

// A solverList is the solvers that take part, and what else lay in their folders.
type solverList struct {
	specs []program.Spec
	// unjudged has an error for each file that may be a program, and passedOver a row for anything else.
	unjudged, passedOver []pipeline.Row
	exclude              filetree.Patterns
}

// gather replaces each folder by the solvers in it, at any depth.
func gather(given []program.Spec, exclude filetree.Patterns) (*solverList, error) {
	f := &solverList{exclude: exclude}
	for _, spec := range given {
		if !isFolder(spec.Source) {
			f.specs = append(f.specs, spec)
		} else if err := f.addFolder(spec.Source); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (f *solverList) addFolder(dir string) error {
	if root, _ := kattis.Locate(dir); root == dir && isFolder(filepath.Join(dir, "submissions")) {
		dir = filepath.Join(dir, "submissions") // a package's other programs are no solvers
	}
	files, leftAlone, err := program.ListFolder(dir)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(files, program.IsSource) {
		return fmt.Errorf("--source: %s holds no file in %s", dir, program.Languages())
	}
	for _, folder := range leftAlone {
		f.passOver(folder, "such a folder holds libraries or builds")
	}
	f.split(path.Clean(filepath.ToSlash(dir)), files)
	return nil
}

// split finds the solvers among all the files under a folder.
func (f *solverList) split(dir string, files []string) {
	if entry, isSure := entryOfSolver(dir, files); entry != "" {
		f.specs = append(f.specs, program.Spec{Source: dir})
		for _, file := range files {
			if program.IsSource(file) && file != entry && !isSure {
				f.passOver(file, "it is taken for a part of "+path.Base(entry))
			} else if !program.IsSource(file) && program.MayBeProgram(file) {
				f.addFile(file)
			}
		}
		return
	}
	for len(files) > 0 {
		below, _ := filepath.Rel(dir, files[0]) // the one was made from the other
		name, _, _ := strings.Cut(filepath.ToSlash(below), "/")
		entry, n := path.Join(dir, name), 1
		for n < len(files) && strings.HasPrefix(files[n], entry+"/") {
			n++
		}
		if entry == files[0] {
			f.addFile(entry)
		} else {
			f.split(entry, files[:n])
		}
		files = files[n:]
	}
}

// entryOfSolver is empty unless a folder holds one program of several source files. A lone file goes
// by its own name. Only in a folder such as accepted/NAME is a likely entry enough.
func entryOfSolver(dir string, files []string) (entry string, isSure bool) {
	sources := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !program.IsSource(file) })
	expected := kattis.Named(dir)
	isInsideNamed := expected.Folder != ""
	isDirect := func(file string) bool { return filepath.Dir(file) == filepath.Clean(dir) }
	hasOwnRule := func(file string) bool { return kattis.Named(file).Folder != expected.Folder }
	isOnlyAbove := !isInsideNamed && !slices.ContainsFunc(sources, isDirect)
	if len(sources) < 2 || isOnlyAbove || slices.ContainsFunc(sources, hasOwnRule) {
		return "", false
	}
	entry, isSure = program.EntryOf(dir, sources)
	if !isSure && !kattis.IsDirectlyInNamed(dir) {
		return "", false
	}
	return entry, isSure && isInsideNamed
}

func (f *solverList) addFile(file string) {
	_, inPackage := kattis.Locate(file)
	switch {
	case program.IsSource(file):
		f.specs = append(f.specs, program.Spec{Source: file})
	case path.Join(inPackage...) == "submissions/submissions.yaml": // which is listed as not followed
	case !program.MayBeProgram(file):
		f.passOver(file, "it is no source file")
	case f.exclude.Match(file):
		f.passOver(file, "--exclude matches it")
	default:
		const cause = "batch cannot build this kind of file; pass it over with --exclude, " +
			"and if it is a solver, run it with --exec"
		name := filetree.ReportName(file)
		f.unjudged = append(f.unjudged, pipeline.Row{File: name, Solver: name, Status: pipeline.Error, Message: cause})
	}
}

func (f *solverList) passOver(file, cause string) {
	row := pipeline.Row{File: filetree.ReportName(file), Status: pipeline.Skipped, Message: cause}
	f.passedOver = append(f.passedOver, row)
}
