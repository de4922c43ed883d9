package filetree

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/maruel/natural"
	"golang.org/x/text/unicode/norm"

	"github.com/batch/batch/pipeline/internal/usertext"
)

// A File is a name in a folder. It need not exist.
type File struct {
	Folder *Folder
	Base   string
}

// IsZero reports whether there is no file, as for standard input.
func (f File) IsZero() bool { return f.Folder == nil }

// Path returns the path to open.
func (f File) Path() string { return f.Folder.PathPrefix + f.Base }

// Name returns the file's name in reports: with forward slashes, and relative to the working
// folder if it lies under it.
func (f File) Name() string { return ReportName(f.Folder.NamePrefix + f.Base) }

// Exists reports whether there was anything of the file's name, even a dangling link, when its
// folder was listed. It is for one goroutine at a time.
func (f File) Exists() bool {
	_, exists := f.Folder.TypeOf(f.Base)
	return exists
}

// An ID is equal for two spellings of one file. A link to a file has its own.
type ID struct {
	Listing *Listing
	Base    string
}

// ID is zero if there is no file.
func (f File) ID() ID {
	if f.IsZero() {
		return ID{}
	}
	return ID{f.Folder.Listing, f.Base}
}

// AbsolutePath returns the file's absolute path, in which no link has been followed.
func (f File) AbsolutePath() string { return filepath.Join(f.Folder.Absolute, f.Base) }

// Stem returns a name without its last extension.
func Stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// ReportName returns the name of a file or a solver as a row holds it. Bytes that are not UTF-8 are
// escaped, and "./" goes before what a spreadsheet would take for a formula, or a command for a flag.
func ReportName(name string) string { return usertext.AsPath(usertext.UTF8(name)) }

// Key is equal for two spellings of one name. A Mac often hands over decomposed (NFD) what other
// systems compose (NFC).
func Key(name string) string { return norm.NFC.String(name) }

// CaseKey is equal for names that differ at most in letter case.
func CaseKey(name string) string { return strings.ToLower(Key(name)) }

func isASCII(name string) bool {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Compare orders names in reports as people do: 2 before 10, and a folder's files together.
func Compare(a, b string) int {
	a, b = strings.TrimPrefix(a, "./"), strings.TrimPrefix(b, "./")
	for {
		firstOfA, restOfA, _ := strings.Cut(a, "/")
		firstOfB, restOfB, _ := strings.Cut(b, "/")
		if firstOfA != firstOfB || restOfA == "" && restOfB == "" {
			return compareBases(firstOfA, firstOfB)
		}
		a, b = restOfA, restOfB
	}
}

func compareBases(a, b string) int {
	if order := natural.Compare(a, b); order != 0 {
		return order
	}
	return strings.Compare(a, b) // as for a01b and a1b
}

// CompareFiles is Compare for the names of two files.
func CompareFiles(a, b File) int {
	if a.Folder == b.Folder {
		return compareBases(a.Base, b.Base)
	}
	return Compare(a.Name(), b.Name())
}
