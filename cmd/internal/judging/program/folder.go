package program

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
)

// ListFolder returns the files under a folder in natural order, but for hidden ones. It also
// returns the folders that it left alone, since tools keep libraries or builds in them.
func ListFolder(dir string) (files, leftAlone []string, err error) {
	var entered []os.FileInfo // links may lead to a folder twice
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		path := filepath.ToSlash(queue[0])
		info, err := os.Stat(path)
		var entries []os.DirEntry
		switch {
		case err != nil, slices.ContainsFunc(entered, func(old os.FileInfo) bool { return os.SameFile(old, info) }):
		case !info.IsDir():
			files = append(files, path)
		case len(entered) > 0 && isToolsFolder(path):
			leftAlone = append(leftAlone, path)
		default:
			entered = append(entered, info)
			entries, err = os.ReadDir(path)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("--source: cannot read %s: %w", path, disk.Cause(err))
		}
		for _, entry := range entries {
			switch child := filepath.Join(path, entry.Name()); {
			case strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir(): // before any link, so that a folder goes by its own name
				queue = slices.Insert(queue, 1, child)
			default:
				queue = append(queue, child)
			}
		}
	}
	slices.SortFunc(files, filetree.Compare)
	slices.SortFunc(leftAlone, filetree.Compare)
	return files, leftAlone, nil
}

func isToolsFolder(path string) bool {
	names := []string{"venv", "site-packages", "__pycache__", "node_modules", "build", "dist", "target", "CMakeFiles"}
	marks := []string{"pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"}
	name, holds := filepath.Base(path), func(mark string) bool { return exists(filepath.Join(path, mark)) }
	return slices.Contains(names, name) || strings.HasPrefix(name, "cmake-build-") || slices.ContainsFunc(marks, holds)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// noPrograms are the extensions, and the whole names, of documents, data, settings, headers and builds.
var noPrograms = strings.Fields(`
	.md .rst .txt .pdf .tex .html .png .jpg .jpeg .gif .svg readme license notes authors
	.in .out .ans .csv .dat .log .json .yaml .yml .toml .xml .ini .cfg .iml .lock go.mod go.sum makefile
	.h .hh .hpp .hxx .inc .o .obj .class .pyc .exe .bak .orig thumbs.db`)

// MayBeProgram reports whether a file is not known to be something else than a solver. A file
// such as solve, beside solve.cpp, is known to be its build.
func MayBeProgram(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	isBuilt := slices.ContainsFunc(languages, func(l language) bool {
		return l.command == nil && exists(path+l.extensions[0])
	})
	return !isBuilt && !slices.Contains(noPrograms, name) && !slices.Contains(noPrograms, filepath.Ext(name))
}

// EntryOf returns the file at which a folder's program starts. It is empty if there are several
// programs or none. It is not sure if another of the files may be a solver in its own right.
func EntryOf(dir string, sources []string) (entry string, isSure bool) {
	if len(sources) == 1 {
		return sources[0], true
	}
	comments := regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	importLine := regexp.MustCompile(`.*\b(?:import|require|from)\b.*`)
	var mains, scripts []string
	var imports strings.Builder
	for _, path := range sources {
		saved, _ := disk.ReadFile(context.Background(), path, mostSource) // the build says why it cannot be read
		code, l := string(disk.Decode(saved)), languageOf(path)
		switch {
		case l.main == "":
			scripts = append(scripts, path)
			fmt.Fprintln(&imports, importLine.FindAllString(code, -1))
		case regexp.MustCompile(l.main).MatchString(comments.ReplaceAllString(code, " ")):
			mains = append(mains, path)
		}
	}
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	isEntryFile := func(path string) bool {
		return filepath.Dir(path) == filepath.Clean(dir) && slices.Contains(languageOf(path).entryFiles, stem(path))
	}
	isImported := func(path string) bool {
		name := regexp.QuoteMeta(strings.ToValidUTF8(stem(path), ""))
		asWord := regexp.MustCompile(`[^\pL\pN_]` + name + `[^\pL\pN_]`)
		return !isEntryFile(path) && (name == "__init__" || asWord.MatchString(imports.String()))
	}
	starts := slices.Concat(mains, slices.DeleteFunc(slices.Clone(scripts), isImported))
	switch i := slices.IndexFunc(starts, isEntryFile); {
	case len(mains) > 0 && len(scripts) > 0:
	case i >= 0: // nobody calls one solver among others __main__
		return starts[i], len(starts) == 1 || stem(starts[i]) == "__main__"
	case len(starts) == 1:
		return starts[0], len(scripts) == 0
	}
	return "", false
}

// sourcesOf returns the files of the program that --source names, with its entry first.
func sourcesOf(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		if err != nil && filepath.Ext(path) == "" { // which was meant as a folder
			return nil, fmt.Errorf("--source: cannot read %s: %w", path, disk.Cause(err))
		}
		if !IsSource(path) {
			return nil, fmt.Errorf("--source: %s is no file of %s; for a program, use --exec", path, Languages())
		}
		return []string{path}, nil
	}
	files, _, err := ListFolder(path)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !IsSource(file) })
	entry, _ := EntryOf(path, files)
	if entry == "" {
		return nil, fmt.Errorf("--source: the folder %s is not one program; name a file, or use batch judge", path)
	}
	return append([]string{entry}, slices.DeleteFunc(files, func(file string) bool { return file == entry })...), nil
}
