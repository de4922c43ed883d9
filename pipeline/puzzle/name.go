package puzzle

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// nameCache remembers what the last folder's path said, since files come a folder at a time.
type nameCache struct {
	known  bool
	folder string
	kind   Kind
	part   string
}

// lookUp returns the nearest part of the absolute path that names exactly one puzzle.
func (c *nameCache) lookUp(path string) (kind Kind, part string) {
	if path == "" {
		return 0, ""
	}
	folder, file := filepath.Split(path)
	if kind := kindNamedBy(file); kind != 0 {
		return kind, file
	}
	if !c.known || c.folder != folder {
		c.known, c.folder = true, folder
		c.kind, c.part = kindOfFolder(folder)
	}
	return c.kind, c.part
}

func kindOfFolder(folder string) (Kind, string) {
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	folder = folder[len(filepath.VolumeName(folder)):]
	for _, part := range slices.Backward(strings.Split(folder, string(filepath.Separator))) {
		if kind := kindNamedBy(part); kind != 0 {
			return kind, part
		}
	}
	return 0, ""
}

// kindNamedBy returns the puzzle whose name is in a part of a path, if there is exactly one.
func kindNamedBy(part string) (named Kind) {
	part = strings.ToLower(part)
	composed := ""
	if utf8.RuneCountInString(part) != len(part) {
		composed = norm.NFC.String(part) // macOS hands over Hangul decomposed
	}
	for _, kind := range kinds {
		if format := kind.format(); strings.Contains(part, format.name) || strings.Contains(composed, format.koreanName) {
			if named != 0 {
				return 0
			}
			named = kind
		}
	}
	return named
}
