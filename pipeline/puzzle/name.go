package puzzle

import (
	"path/filepath"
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
	for parent := filepath.Dir(folder); parent != folder; folder, parent = parent, filepath.Dir(parent) {
		if kind := kindNamedBy(filepath.Base(folder)); kind != 0 {
			return kind, filepath.Base(folder)
		}
	}
	return 0, ""
}

func kindNamedBy(part string) Kind {
	part = strings.ToLower(part)
	unicorn, letterBoard := strings.Contains(part, "unicorn"), strings.Contains(part, "letterboard")
	if utf8.RuneCountInString(part) != len(part) {
		part = norm.NFC.String(part) // macOS hands over Hangul decomposed
		unicorn, letterBoard = unicorn || strings.Contains(part, "유니콘"), letterBoard || strings.Contains(part, "문자판")
	}
	switch {
	case unicorn == letterBoard:
		return 0
	case unicorn:
		return Unicorn
	}
	return LetterBoard
}
