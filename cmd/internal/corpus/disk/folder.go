package disk

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/batch/batch/pipeline"
)

// A Tree is the folders seen from one working folder. It is for one goroutine.
type Tree struct {
	working, realWorking string
	folders              map[string]*Folder // by spelling
	contents             map[string]*Contents
	physical             map[string]string // by absolute path
	alike                map[*Folder][]*Folder
	last                 *Folder // files come a folder at a time
	lastPath             string
}

// NewTree starts at the working folder.
func NewTree() (*Tree, error) {
	working, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w", err)
	}
	t := &Tree{working: working, folders: map[string]*Folder{}, contents: map[string]*Contents{}, physical: map[string]string{}, alike: map[*Folder][]*Folder{}}
	t.realWorking = t.resolved(working)
	return t, nil
}

// A Folder is one spelling of a folder, which need not exist.
type Folder struct {
	*Contents
	Absolute string
	// The prefixes are empty, or end in a separator.
	pathPrefix, namePrefix string
}

// Folder returns the folder at a path; the empty one is the working folder.
func (t *Tree) Folder(path string) *Folder {
	if known := t.folders[path]; known != nil {
		return known
	}
	clean := filepath.Clean(path)
	if strings.Contains(path, "..") {
		clean = t.cleanThroughLinks(path)
	}
	absolute := t.absolute(t.working, clean)
	physical := t.resolved(absolute)
	if t.contents[physical] == nil {
		t.contents[physical] = &Contents{Real: physical}
	}
	name := cmp.Or(under(t.working, absolute), under(t.realWorking, absolute), under(t.realWorking, physical), absolute)
	t.folders[path] = &Folder{t.contents[physical], absolute, asPrefix(clean), filepath.ToSlash(asPrefix(name))}
	return t.folders[path]
}

// cleanThroughLinks knows that link/.. is the parent of the link's target, which cleaning gets wrong.
func (t *Tree) cleanThroughLinks(path string) string {
	clean := filepath.Clean(path)
	if physical, err := filepath.EvalSymlinks(path); err == nil {
		if physical = t.absolute(t.realWorking, physical); physical != t.resolved(t.absolute(t.working, clean)) {
			return physical
		}
	}
	return clean
}

// Nearby is Folder for an absolute path that batch worked out itself. Messages give it
// relative to the working folder, where it lies under that.
func (t *Tree) Nearby(absolute string) *Folder {
	return t.Folder(cmp.Or(under(t.working, absolute), absolute))
}

func (t *Tree) absolute(working, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	// On Windows, \dir and C:dir are neither absolute nor relative to the working folder.
	if filepath.VolumeName(path) != "" || os.IsPathSeparator(path[0]) {
		if absolute, err := filepath.Abs(path); err == nil {
			return absolute
		}
	}
	return filepath.Join(working, path)
}

// resolved is Resolve for the absolute path of a folder, which need not exist. It starts from what
// it knows of the parent, or each folder of a deep tree would cost a walk from the root.
func (t *Tree) resolved(path string) string {
	parent := filepath.Dir(path)
	if known, ok := t.physical[path]; ok || parent == path {
		return cmp.Or(known, path)
	}
	physical := filepath.Join(t.resolved(parent), filepath.Base(path))
	// On Windows, following a path also settles its letter case and its short names.
	if _, err := os.Readlink(physical); err == nil || runtime.GOOS == "windows" {
		target, _ := Resolve(physical + string(filepath.Separator))
		physical = filepath.Clean(target)
	}
	t.physical[path] = physical
	return physical
}

// under returns path relative to root, or nothing if it lies elsewhere.
func under(root, path string) string {
	if relative, err := filepath.Rel(root, path); err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator)) {
		return relative
	}
	return ""
}

func asPrefix(folder string) string {
	if folder == "." {
		return ""
	}
	return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator)
}

// Has reports whether the folder holds anything of that name, even a dangling link.
func (f *Folder) Has(name string) bool { return File{f, name}.Exists() }

// Path returns the path to open.
func (f *Folder) Path() string { return filepath.Clean(f.pathPrefix) }

// A File is a name in a folder.
type File struct {
	Folder *Folder
	Base   string
}

// File returns the file at a path.
func (t *Tree) File(path string) File {
	folder, base := filepath.Split(path)
	if t.last == nil || folder != t.lastPath {
		t.last, t.lastPath = t.Folder(folder), folder
	}
	return File{t.last, base}
}

// Path returns the path to open.
func (f File) Path() string { return f.Folder.pathPrefix + f.Base }

// Name returns the file's name in reports: with forward slashes, and relative to the working
// folder if it lies under it.
func (f File) Name() string { return pipeline.AsPath(pipeline.UTF8(f.Folder.namePrefix + f.Base)) }

// An ID is equal for two spellings of one file. A link to a file has its own.
type ID struct {
	contents *Contents
	base     string
}

// ID returns the file's identity.
func (f File) ID() ID {
	if f.Folder == nil {
		return ID{}
	}
	return ID{f.Folder.Contents, f.Base}
}

// IsUnder reports whether the file lies in a folder, at any depth.
func (f File) IsUnder(folder *Folder) bool {
	return under(folder.Absolute, f.Folder.Absolute) != "" || under(folder.Real, f.Folder.Real) != ""
}

// Absolute returns the file's absolute path, in which no link has been followed.
func (f File) Absolute() string { return filepath.Join(f.Folder.Absolute, f.Base) }

// Stem returns the base name without its extension.
func (f File) Stem() string { return strings.TrimSuffix(f.Base, filepath.Ext(f.Base)) }
