package puzzle

import (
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
	known            bool
	folder, absolute string
	nearest          naming
}

// of returns the nearest folder of a file that names a puzzle, and the file's absolute path.
func (f *folderNames) of(path string) (nearest naming, absolute string) {
	if path == "" {
		return naming{}, ""
	}
	folder, file := filepath.Split(path)
	if !f.known || f.folder != folder {
		*f = folderNames{known: true, folder: folder, absolute: folder}
		if absolute, err := filepath.Abs(folder); err == nil {
			f.absolute, f.nearest = absolute, nearestNamingFolder(absolute)
		}
	}
	return f.nearest, f.absolute + string(filepath.Separator) + file
}

// nearestNamingFolder trusts a name such as unicorn-study only below the working folder. Where a
// project is cloned, and under what name, must not change its answers.
func nearestNamingFolder(folder string) naming {
	levels := levelsBelowWorkingFolder(folder)
	for _, part := range slices.Backward(strings.Split(folder, string(filepath.Separator))) {
		matches := strings.EqualFold
		if levels > 0 {
			matches = strings.Contains
		}
		if kind := onlyKindNamed(part, matches); kind != 0 {
			return naming{kind, part}
		}
		levels--
	}
	return naming{}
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

// onlyKindNamed returns the puzzle whose name matches a part of a path, if there is exactly one.
func onlyKindNamed(part string, matches func(part, name string) bool) Kind {
	part = norm.NFC.String(strings.ToLower(part)) // macOS hands over Hangul decomposed
	return onlyKind(func(f *format) bool { return matches(part, f.name) || matches(part, f.koreanName) })
}

// onlyKindNumbered returns the puzzle whose problem number stands whole in a path, if there is exactly one.
func onlyKindNumbered(path string) Kind {
	numbers := strings.FieldsFunc(path, func(r rune) bool { return r < '0' || r > '9' })
	return onlyKind(func(f *format) bool { return slices.Contains(numbers, f.number) })
}

func onlyKind(holds func(*format) bool) (only Kind) {
	for _, kind := range kinds {
		if !holds(kind.format()) {
			continue
		}
		if only != 0 {
			return 0
		}
		only = kind
	}
	return only
}

func namingOfFile(path string) naming {
	_, file := filepath.Split(path)
	return naming{onlyKindNamed(file, strings.Contains), file}
}

// KindNamedBy returns the puzzle that a file's own name or its nearest folder names, if any.
func KindNamedBy(path string) Kind {
	if file := namingOfFile(path); file.kind != 0 {
		return file.kind
	}
	folder, _ := new(folderNames).of(path)
	return folder.kind
}
