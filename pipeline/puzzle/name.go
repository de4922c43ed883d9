package puzzle

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A naming is a part of a path that names one puzzle. The zero value names none.
type naming struct {
	kind Kind
	part string
}

// folderNames remembers what the last folder's path said, since files come a folder at a time.
type folderNames struct {
	known  bool
	folder string
	naming naming
}

// of returns the folder that says which puzzle a file is, if one does.
func (f *folderNames) of(path string) naming {
	if path == "" {
		return naming{}
	}
	folder, _ := filepath.Split(path)
	if !f.known || f.folder != folder {
		*f = folderNames{known: true, folder: folder, naming: namingOfFolder(folder)}
	}
	return f.naming
}

// namingOfFolder asks only the nearest folder whose name holds a puzzle's. Which folder that is does
// not depend on the working folder, so starting elsewhere can silence it, but never lets another speak.
func namingOfFolder(typed string) naming {
	folder, err := filepath.Abs(typed)
	if err != nil {
		return naming{}
	}
	physical := physicalPath(cmp.Or(typed, "."))
	if physical != "" && physical != physicalPath(folder) { // as for link/.., which Abs gets wrong
		folder = physical
	}
	nearest, levelsUp := nearestNaming(folder)

	// A link gives a folder a second path, by which a command may be started in it.
	if other, _ := nearestNaming(physical); other.kind != 0 && other.kind != nearest.kind {
		return naming{}
	}
	// Where a project is cloned, and under what name, must not change its answers.
	isInProject := levelsUp < levelsBelowWorkingFolder(folder)
	if _, exact := kindsNamed(nearest.part, strings.EqualFold); !isInProject && exact == 0 {
		return naming{}
	}
	return nearest
}

// physicalPath returns a folder's absolute path without links, or nothing if it does not exist.
func physicalPath(folder string) string {
	physical, err := filepath.EvalSymlinks(folder)
	if err != nil || filepath.IsAbs(physical) {
		return physical
	}
	working, _ := os.Getwd()
	return filepath.Join(physicalPath(cmp.Or(working, string(filepath.Separator))), physical)
}

// nearestNaming returns the last part of a path that holds a puzzle's name, and how many parts follow it.
func nearestNaming(folder string) (nearest naming, levelsUp int) {
	for _, part := range slices.Backward(strings.Split(folder, string(filepath.Separator))) {
		if _, count := kindsNamed(part, strings.Contains); count > 0 {
			return namingOf(part), levelsUp
		}
		levelsUp++
	}
	return naming{}, levelsUp
}

// levelsBelowWorkingFolder returns 0 for the working folder itself, and for one outside it.
func levelsBelowWorkingFolder(folder string) int {
	working, _ := os.Getwd() // if there is none, no folder lies below it
	physical, _ := filepath.EvalSymlinks(working)
	for _, root := range []string{working, physical} {
		if below, err := filepath.Rel(root, folder); err == nil && below != "." && filepath.IsLocal(below) {
			return 1 + strings.Count(below, string(filepath.Separator))
		}
	}
	return 0
}

// kindsNamed counts the puzzles whose names match a part of a path, and returns the last of them.
func kindsNamed(part string, matches func(part, name string) bool) (last Kind, count int) {
	part = norm.NFC.String(strings.ToLower(part)) // macOS hands over Hangul decomposed
	for _, kind := range kinds {
		if matches(part, kind.format().name) || matches(part, kind.format().koreanName) {
			last = kind
			count++
		}
	}
	return last, count
}

// namingOf has no kind unless the part holds the name of exactly one puzzle.
func namingOf(part string) naming {
	if kind, count := kindsNamed(part, strings.Contains); count == 1 {
		return naming{kind, part}
	}
	return naming{}
}

func namingOfFile(path string) naming {
	_, file := filepath.Split(path)
	return namingOf(file)
}

// KindNamedBy returns the puzzle that a file's own name or its nearest folder names, if any.
func KindNamedBy(path string) Kind {
	if file := namingOfFile(path); file.kind != 0 {
		return file.kind
	}
	return new(folderNames).of(path).kind
}
