package corpus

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
	folder *folder
	base   string
}

// IsZero reports whether there is no file, as for standard input.
func (f File) IsZero() bool { return f.folder == nil }

// Path returns the path to open.
func (f File) Path() string { return f.folder.pathPrefix + f.base }

// Name returns the file's name in reports: with forward slashes, and relative to the working
// folder if it lies under it.
func (f File) Name() string { return ReportName(f.folder.namePrefix + f.base) }

// Exists reports whether there was anything of the file's name, even a dangling link, when its
// folder was listed. It is for one goroutine at a time.
func (f File) Exists() bool {
	_, exists := f.folder.typeOf(f.base)
	return exists
}

// An id is equal for two spellings of one file. A link to a file has its own.
type id struct {
	listing *listing
	base    string
}

func (f File) id() id {
	if f.IsZero() {
		return id{}
	}
	return id{f.folder.listing, f.base}
}

// absolute returns the file's absolute path, in which no link has been followed.
func (f File) absolute() string { return filepath.Join(f.folder.absolute, f.base) }

// stem returns a name without its last extension.
func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// ReportName returns the name of a file or a solver as a row holds it. Bytes that are not UTF-8 are
// escaped, and "./" goes before what a spreadsheet would take for a formula, or a command for a flag.
func ReportName(name string) string { return usertext.AsPath(usertext.UTF8(name)) }

// Key is equal for two spellings of one name. A Mac often hands over decomposed (NFD) what other
// systems compose (NFC).
func Key(name string) string { return norm.NFC.String(name) }

// caseKey is equal for names that differ at most in letter case.
func caseKey(name string) string { return strings.ToLower(Key(name)) }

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

func compareFiles(a, b File) int {
	if a.folder == b.folder {
		return compareBases(a.base, b.base)
	}
	return Compare(a.Name(), b.Name())
}

// TMPFolder x
func (f File) TMPFolder() string { return f.folder.absolute }
