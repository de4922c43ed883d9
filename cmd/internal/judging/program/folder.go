package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// ListFolder returns the files under a folder in natural order, but for hidden ones. It also
// returns the folders that it left alone, since tools keep libraries or builds in them.
func ListFolder(dir string) (files, leftAlone []string, err error) {
	tree, err := disk.NewTree()
	if err != nil {
		return nil, nil, err
	}
	walker := disk.Walker{Tree: tree}
	walker.Skip = func(entry disk.File) bool {
		skip := isToolsFolder(tree.Folder(entry.Path()), entry.Base)
		if skip {
			leftAlone = append(leftAlone, filepath.ToSlash(entry.Path()))
		}
		return skip
	}
	walker.Visit = func(file disk.File, obstacle error) {
		files = append(files, filepath.ToSlash(file.Path()))
		if obstacle != nil {
			err = fmt.Errorf("--source: cannot read %s: %w", file.Path(), errors.Unwrap(obstacle))
		}
	}
	walker.Walk(tree.Folder(dir))
	slices.SortFunc(files, text.CompareNaturally)
	slices.SortFunc(leftAlone, text.CompareNaturally)
	return files, leftAlone, err
}

func isToolsFolder(folder *disk.Folder, name string) bool {
	names := []string{"venv", "site-packages", "__pycache__", "node_modules", "build", "dist", "target", "CMakeFiles"}
	marks := []string{"pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"}
	return slices.Contains(names, name) || strings.HasPrefix(name, "cmake-build-") || slices.ContainsFunc(marks, folder.Has)
}

// otherExtensions are those of the other languages of Kattis and Baekjoon, less a few that are
// more often something else, such as .mod.
const otherExtensions = ".4th .a68 .adb .ads .aheui .apl .asm .awk .bas .bash .bf .cbl .cl .clj .cob .coffee .cr .cs .d .dart .erl .ex .exs " +
	".f .f90 .f95 .for .forth .frt .fs .fth .groovy .gs .hs .hx .ipynb .jl .kts .lisp .lol .lua .m .ml .mm .nim .odin .pas .php .pl .pm " +
	".ps1 .py2 .pyw .pyx .r .rb .rkt .scala .scm .sed .sh .sim .sml .sno .ss .st .swift .tcl .ts .umm .vb .ws .zig"

// IsInOtherLanguage reports whether a file that is no source file is a program all the same.
func IsInOtherLanguage(path string) bool {
	start, _ := disk.ReadStart(path, 2) // one that cannot be read goes by its name
	return string(start) == "#!" || slices.Contains(strings.Fields(otherExtensions), strings.ToLower(filepath.Ext(path)))
}

// EntryOf returns the file at which a folder's program starts. It is empty if there are several
// programs or none. It is not sure if another of the files may be a solver in its own right.
func EntryOf(dir string, sources []string) (entry string, isSure bool) {
	if len(sources) == 1 {
		return sources[0], true
	}
	comments := regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	var mains, scripts []string
	var imports strings.Builder
	for _, path := range sources {
		saved, _ := disk.ReadStart(path, mostSource) // the build says why it cannot be read
		code, l := text.Decode(saved), languageOf(path)
		switch {
		case l.main == "":
			scripts = append(scripts, path)
			fmt.Fprintln(&imports, regexp.MustCompile(`.*\b(?:import|require|from)\b.*`).FindAllString(code, -1))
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
		return !isEntryFile(path) && (name == "__init__" || regexp.MustCompile(`[^\pL\pN_]`+name+`[^\pL\pN_]`).MatchString(imports.String()))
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
			return nil, fmt.Errorf("--source: cannot read %s: %w", path, disk.CauseAt(path, err))
		}
		if !IsSource(path) {
			return nil, fmt.Errorf("--source: %s is not named like a file of %s; for a program, use --exec", path, Languages())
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
		return nil, fmt.Errorf("--source: %s is a folder that does not hold one program; name one file, or use batch judge for several", path)
	}
	return append([]string{entry}, slices.DeleteFunc(files, func(file string) bool { return file == entry })...), nil
}
