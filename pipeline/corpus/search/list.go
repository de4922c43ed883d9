package search

import (
	"bytes"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/internal/usertext"
)

// ParseList returns the paths in a list. They stand one on a line, or each ends in a NUL byte, as
// from git ls-files -z. Then they may hold line ends.
func ParseList(data []byte) []string {
	ends := "\r\n"
	if !disk.IsWide(data) && bytes.IndexByte(data, 0) >= 0 {
		ends = "\x00"
	}
	paths := strings.FieldsFunc(string(disk.Decode(data)), func(r rune) bool { return strings.ContainsRune(ends, r) })
	for i, path := range paths {
		// A program wrote such a name, so it must match no other.
		if ends == "\x00" && filetree.IsGlob(path) && !filetree.Exists(path) {
			paths[i] = filetree.QuoteGlob(path)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return usertext.Trim(path) == "" })
}
