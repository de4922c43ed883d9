// Package filetree is the folders and files around the working folder: their spellings, their listings, and
// the globs that match them. It lists each folder once, and knows nothing of puzzles or answers.
package filetree

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/batch/batch/pipeline/disk"
)

// Separator is the system's own.
const Separator = string(filepath.Separator)

// A Tree is the folders seen from one working folder. It is for one goroutine.
type Tree struct {
	working, RealWorking string
	folders              map[string]*Folder  // by spelling
	listings             map[string]*Listing // by absolute path, with or without links
	last                 *Folder             // files come a folder at a time
	lastPath             string
	Disk                 disk.Gauge
	ctx                  context.Context
}

// New starts in the working folder. The tree lists nothing more ahead once the context is done.
func New(ctx context.Context) (*Tree, error) {
	working, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w", err)
	}
	t := &Tree{working: working, folders: map[string]*Folder{}, listings: map[string]*Listing{}, ctx: ctx}
	t.RealWorking = t.listing(working).Real
	return t, nil
}

// A Folder is one spelling of a folder, which need not exist.
type Folder struct {
	*Listing
	Absolute string
	// The prefixes are empty, or end in a separator.
	PathPrefix, NamePrefix string
	// HoldsPolygonTests is kept here for the search, which would ask it for each file. It is nil until then.
	HoldsPolygonTests *bool
}

// Folder returns the folder at a path; the empty one is the working folder.
func (t *Tree) Folder(typed string) *Folder {
	if known := t.folders[typed]; known != nil {
		return known
	}
	path := typed
	if !isASCII(path) {
		path = t.Respell(path, (*Listing).spelling)
	}
	absolute := t.absolute(path)
	listing := t.listing(absolute)
	name := cmp.Or(Under(t.working, absolute), Under(t.RealWorking, absolute), Under(t.RealWorking, listing.Real),
		absolute)
	t.folders[typed] = &Folder{Listing: listing, Absolute: absolute, PathPrefix: asPrefix(path),
		NamePrefix: filepath.ToSlash(asPrefix(name))}
	return t.folders[typed]
}

// Interrupted returns the error of the tree's context. Once there is one, no result counts.
func (t *Tree) Interrupted() error { return t.ctx.Err() }

// List reads the folders that are about to be needed, several at once if the disk is slow.
func (t *Tree) List(folders []*Folder) {
	var unread []*Listing
	isTaken := map[*Listing]bool{}
	for _, dir := range folders {
		if !dir.IsListed() && !isTaken[dir.Listing] {
			isTaken[dir.Listing] = true
			unread = append(unread, dir.Listing)
		}
	}
	t.Disk.Each(t.ctx, len(unread), func(i int) {
		_, _ = unread[i].Read() // whoever needs it gets the error again
	})
}

// Respell gives each part of a path that does not exist the spelling that its folder has for it.
func (t *Tree) Respell(path string, spelling func(*Listing, string) string) string {
	parent, base := filepath.Split(strings.TrimSuffix(filepath.FromSlash(path), Separator))
	if base == "" || Exists(path) {
		return path
	}
	dir := t.Folder(t.Respell(parent, spelling))
	return dir.PathPrefix + spelling(dir.Listing, base)
}

// Nearby is Folder for an absolute path that batch worked out itself. Messages give it
// relative to the working folder, where it lies under that.
func (t *Tree) Nearby(absolute string) *Folder {
	return t.Folder(cmp.Or(Under(t.working, absolute), absolute))
}

// absolute knows that link/.. is the parent of the link's target, which cleaning gets wrong.
func (t *Tree) absolute(path string) string {
	absolute := filepath.Join(t.working, path)
	if filepath.VolumeName(path) != "" || path != "" && os.IsPathSeparator(path[0]) {
		absolute, _ = filepath.Abs(path) // the working folder has been found before
	}
	if !strings.Contains(path, "..") || disk.SameFile(path, absolute) {
		return absolute
	}
	physical, err := filepath.EvalSymlinks(path)
	switch {
	case err != nil:
		return absolute
	case filepath.IsAbs(physical):
		return physical
	}
	return filepath.Join(t.RealWorking, physical)
}

// listing follows the links in an absolute path. It starts from what it knows of the parent, or
// each folder of a deep tree would cost a walk from the root.
func (t *Tree) listing(absolute string) *Listing {
	if known := t.listings[absolute]; known != nil {
		return known
	}
	physical := absolute
	if parent := filepath.Dir(absolute); parent != absolute {
		physical = filepath.Join(t.listing(parent).Real, filepath.Base(absolute))
	}
	// On Windows, following a path also settles its letter case and its short names.
	if _, err := os.Readlink(physical); err == nil || runtime.GOOS == "windows" {
		target, _ := disk.Resolve(physical + Separator)
		physical = filepath.Clean(target)
	}
	t.listings[physical] = cmp.Or(t.listings[physical], &Listing{Real: physical})
	t.listings[absolute] = t.listings[physical]
	return t.listings[absolute]
}

// IsAbove reports whether a folder, by its absolute path, holds the working folder at some depth.
func (t *Tree) IsAbove(absolute string) bool {
	below := cmp.Or(Under(absolute, t.working), Under(absolute, t.RealWorking))
	return below != "" && below != "."
}

// Under returns path relative to root, or nothing if it lies elsewhere.
func Under(root, path string) string {
	if relative, err := filepath.Rel(root, path); err == nil && !strings.HasPrefix(relative+Separator, ".."+Separator) {
		return relative
	}
	return ""
}

func asPrefix(folder string) string {
	switch {
	case folder == "" || folder == ".":
		return ""
	case os.IsPathSeparator(folder[len(folder)-1]):
		return folder
	}
	return folder + Separator
}

// Exists reports whether there is anything at a path, even a dangling link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Path returns the path to open.
func (f *Folder) Path() string { return filepath.Clean(f.PathPrefix) }

// Child returns the file of exactly that name in the folder.
func (f *Folder) Child(name string) File { return File{f, name} }

// File returns the file of a name in the folder, in the spelling that it has on the disk.
func (f *Folder) File(name string) File {
	if !isASCII(name) {
		name = f.spelling(name)
	}
	return File{f, name}
}

// File returns the file at a path.
func (t *Tree) File(path string) File {
	dir, base := filepath.Split(path)
	if t.last == nil || dir != t.lastPath {
		t.last, t.lastPath = t.Folder(dir), dir
	}
	return t.last.File(base)
}

// A FolderSet says quickly whether a folder lies in one of many, at any depth.
type FolderSet map[string]bool // by absolute path, with and without links

// NewFolderSet returns the set of some folders.
func NewFolderSet(folders []*Folder) FolderSet {
	set := FolderSet{}
	for _, dir := range folders {
		set[dir.Absolute] = true
		set[dir.Real] = true
	}
	return set
}

// Holds reports whether a folder is in the set, or below one that is.
func (s FolderSet) Holds(dir *Folder) bool { return s.HoldsPath(dir.Absolute) || s.HoldsPath(dir.Real) }

// HoldsPath is Holds for an absolute path, whose links it does not follow.
func (s FolderSet) HoldsPath(absolute string) bool {
	for path := range UpFrom(absolute) {
		if s[path] {
			return true
		}
	}
	return false
}

// UpFrom yields an absolute path, and then each folder above it.
func UpFrom(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}

// Files yields what a folder holds, but for folders and hidden names.
func (f *Folder) Files() iter.Seq[File] {
	return func(yield func(File) bool) {
		entries, _ := f.Read() // a walk reports the error
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !yield(File{f, entry.Name()}) {
				return
			}
		}
	}
}

// Exists reports whether there is anything at the folder's path.
func (f *Folder) Exists() bool {
	_, err := f.Read()
	return err == nil || Exists(f.Absolute)
}

// IsSame reports whether the two are spellings of one folder.
func (f *Folder) IsSame(other *Folder) bool { return f.Listing == other.Listing }

// CommonFolder returns the absolute path of the nearest folder that holds all of some folders.
func CommonFolder(folders []*Folder) (common string) {
	for _, dir := range folders {
		common = cmp.Or(common, dir.Absolute)
		for Under(common, dir.Absolute) == "" && filepath.Dir(common) != common {
			common = filepath.Dir(common)
		}
	}
	return common
}

// FoldersUpTo returns some folders, and those between them and a common one above.
func (t *Tree) FoldersUpTo(common string, folders []*Folder) (all []*Folder) {
	isTaken := map[string]bool{common: true}
	for _, dir := range folders {
		for path := range UpFrom(dir.Absolute) {
			if isTaken[path] {
				break
			}
			isTaken[path] = true
			all = append(all, t.Nearby(path))
		}
	}
	return all
}
