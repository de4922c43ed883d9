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
	"github.com/batch/batch/pipeline/corpus"
)

// A solverList is the solvers that take part, and what else lay in their folders.
type solverList struct {
	specs []program.Spec
	// others has a row for each file or folder that is not judged: an error for what may be a
	// program, and skipped for anything else.
	others  []pipeline.Row
	exclude corpus.Patterns
}

// gather replaces each folder by the solvers in it, at any depth.
func gather(given []program.Spec, exclude corpus.Patterns) (*solverList, error) {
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
		f.addOther(folder, pipeline.Skipped, "such a folder holds libraries or builds")
	}
	f.split(len(strings.Split(files[0], "/"))-depthBelow(dir, files[0]), files)
	return nil
}

// depthBelow is how many parts of a file's path come after its folder's.
func depthBelow(dir, file string) int {
	relative, _ := filepath.Rel(dir, file) // the one was made from the other
	return 1 + strings.Count(filepath.ToSlash(relative), "/")
}

// split finds the solvers among all the files of one folder, whose path has so many parts.
func (f *solverList) split(parts int, files []string) {
	prefix := func(file string, parts int) string { return strings.Join(strings.Split(file, "/")[:parts], "/") }
	dir := path.Clean(prefix(files[0], parts))
	if entry, isSure := entryOfSolver(dir, files); entry != "" {
		f.specs = append(f.specs, program.Spec{Source: dir})
		for _, file := range files {
			if program.IsSource(file) && file != entry && !isSure {
				f.addOther(file, pipeline.Skipped, "it is taken for a part of "+path.Base(entry))
			} else if !program.IsSource(file) && program.MayBeProgram(file) {
				f.addFile(file)
			}
		}
		return
	}
	for len(files) > 0 {
		entry, n := prefix(files[0], parts+1), 1
		for n < len(files) && strings.HasPrefix(files[n], entry+"/") {
			n++
		}
		if entry == files[0] {
			f.addFile(entry)
		} else {
			f.split(parts+1, files[:n])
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
	isDirect := func(file string) bool { return depthBelow(dir, file) == 1 }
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
		f.addOther(file, pipeline.Skipped, "it is no source file")
	case f.exclude.Match(file):
		f.addOther(file, pipeline.Skipped, "--exclude matches it")
	default:
		f.addOther(file, pipeline.Error, "batch cannot build this kind of file; pass it over with --exclude, "+
			"and if it is a solver, run it with --exec")
	}
}

func (f *solverList) addOther(file string, status pipeline.Status, cause string) {
	name := program.Spec{Source: file}.Name()
	f.others = append(f.others, pipeline.Row{File: name, Status: status, Message: cause})
}
