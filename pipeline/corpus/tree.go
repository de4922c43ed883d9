package corpus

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

const separator = string(filepath.Separator)

// A tree is the folders seen from one working folder. It is for one goroutine.
type tree struct {
	working, realWorking string
	folders              map[string]*folder  // by spelling
	listings             map[string]*listing // by absolute path, with or without links
	last                 *folder             // files come a folder at a time
	lastPath             string
	disk                 disk.Gauge
	ctx                  context.Context
}

func newTree(ctx context.Context) (*tree, error) {
	working, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w", err)
	}
	t := &tree{working: working, folders: map[string]*folder{}, listings: map[string]*listing{}, ctx: ctx}
	t.realWorking = t.listing(working).real
	return t, nil
}

// A folder is one spelling of a folder, which need not exist.
type folder struct {
	*listing
	absolute string
	// The prefixes are empty, or end in a separator.
	pathPrefix, namePrefix string
	// holdsPolygonTests is kept here for the search, which would ask it for each file. It is nil until then.
	holdsPolygonTests *bool
}

// folder returns the folder at a path; the empty one is the working folder.
func (t *tree) folder(typed string) *folder {
	if known := t.folders[typed]; known != nil {
		return known
	}
	path := typed
	if !isASCII(path) {
		path = t.respell(path, (*listing).spelling)
	}
	absolute := t.absolute(path)
	listing := t.listing(absolute)
	name := cmp.Or(under(t.working, absolute), under(t.realWorking, absolute), under(t.realWorking, listing.real),
		absolute)
	t.folders[typed] = &folder{listing: listing, absolute: absolute, pathPrefix: asPrefix(path),
		namePrefix: filepath.ToSlash(asPrefix(name))}
	return t.folders[typed]
}

// interrupted returns the error of the tree's context. Once there is one, no result counts.
func (t *tree) interrupted() error { return t.ctx.Err() }

// list reads the folders that are about to be needed, several at once if the disk is slow.
func (t *tree) list(folders []*folder) {
	var unread []*listing
	isTaken := map[*listing]bool{}
	for _, dir := range folders {
		if !dir.isRead && !isTaken[dir.listing] {
			isTaken[dir.listing] = true
			unread = append(unread, dir.listing)
		}
	}
	t.disk.Each(t.ctx, len(unread), func(i int) {
		_, _ = unread[i].read() // whoever needs it gets the error again
	})
}

// respell gives each part of a path that does not exist the spelling that its folder has for it.
func (t *tree) respell(path string, spelling func(*listing, string) string) string {
	parent, base := filepath.Split(strings.TrimSuffix(filepath.FromSlash(path), separator))
	if base == "" || exists(path) {
		return path
	}
	dir := t.folder(t.respell(parent, spelling))
	return dir.pathPrefix + spelling(dir.listing, base)
}

// nearby is folder for an absolute path that batch worked out itself. Messages give it
// relative to the working folder, where it lies under that.
func (t *tree) nearby(absolute string) *folder {
	return t.folder(cmp.Or(under(t.working, absolute), absolute))
}

// absolute knows that link/.. is the parent of the link's target, which cleaning gets wrong.
func (t *tree) absolute(path string) string {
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
	return filepath.Join(t.realWorking, physical)
}

// listing follows the links in an absolute path. It starts from what it knows of the parent, or
// each folder of a deep tree would cost a walk from the root.
func (t *tree) listing(absolute string) *listing {
	if known := t.listings[absolute]; known != nil {
		return known
	}
	physical := absolute
	if parent := filepath.Dir(absolute); parent != absolute {
		physical = filepath.Join(t.listing(parent).real, filepath.Base(absolute))
	}
	// On Windows, following a path also settles its letter case and its short names.
	if _, err := os.Readlink(physical); err == nil || runtime.GOOS == "windows" {
		target, _ := disk.Resolve(physical + separator)
		physical = filepath.Clean(target)
	}
	t.listings[physical] = cmp.Or(t.listings[physical], &listing{real: physical})
	t.listings[absolute] = t.listings[physical]
	return t.listings[absolute]
}

// isAbove reports whether a folder, by its absolute path, holds the working folder at some depth.
func (t *tree) isAbove(absolute string) bool {
	below := cmp.Or(under(absolute, t.working), under(absolute, t.realWorking))
	return below != "" && below != "."
}

// under returns path relative to root, or nothing if it lies elsewhere.
func under(root, path string) string {
	if relative, err := filepath.Rel(root, path); err == nil && !strings.HasPrefix(relative+separator, ".."+separator) {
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
	return folder + separator
}

// exists reports whether there is anything at a path, even a dangling link.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// path returns the path to open.
func (f *folder) path() string { return filepath.Clean(f.pathPrefix) }

// child returns the file of exactly that name in the folder.
func (f *folder) child(name string) File { return File{f, name} }

// file returns the file of a name in the folder, in the spelling that it has on the disk.
func (f *folder) file(name string) File {
	if !isASCII(name) {
		name = f.spelling(name)
	}
	return File{f, name}
}

// file returns the file at a path.
func (t *tree) file(path string) File {
	dir, base := filepath.Split(path)
	if t.last == nil || dir != t.lastPath {
		t.last, t.lastPath = t.folder(dir), dir
	}
	return t.last.file(base)
}

// A folderSet says quickly whether a folder lies in one of many, at any depth.
type folderSet map[string]bool // by absolute path, with and without links

func newFolderSet(folders []*folder) folderSet {
	set := folderSet{}
	for _, dir := range folders {
		set[dir.absolute] = true
		set[dir.real] = true
	}
	return set
}

func (s folderSet) holds(dir *folder) bool { return s.holdsPath(dir.absolute) || s.holdsPath(dir.real) }

func (s folderSet) holdsPath(absolute string) bool {
	for path := range upFrom(absolute) {
		if s[path] {
			return true
		}
	}
	return false
}

// upFrom yields an absolute path, and then each folder above it.
func upFrom(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}

// files yields what a folder holds, but for folders and hidden names.
func (f *folder) files() iter.Seq[File] {
	return func(yield func(File) bool) {
		entries, _ := f.read() // a walk reports the error
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !yield(File{f, entry.Name()}) {
				return
			}
		}
	}
}

func (f *folder) exists() bool {
	_, err := f.read()
	return err == nil || exists(f.absolute)
}

func (f *folder) isSame(other *folder) bool { return f.listing == other.listing }

// commonFolder returns the absolute path of the nearest folder that holds all of some folders.
func commonFolder(folders []*folder) (common string) {
	for _, dir := range folders {
		common = cmp.Or(common, dir.absolute)
		for under(common, dir.absolute) == "" && filepath.Dir(common) != common {
			common = filepath.Dir(common)
		}
	}
	return common
}

// foldersUpTo returns some folders, and those between them and a common one above.
func (t *tree) foldersUpTo(common string, folders []*folder) (all []*folder) {
	isTaken := map[string]bool{common: true}
	for _, dir := range folders {
		for path := range upFrom(dir.absolute) {
			if isTaken[path] {
				break
			}
			isTaken[path] = true
			all = append(all, t.nearby(path))
		}
	}
	return all
}
