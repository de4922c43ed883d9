package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// A locator knows where an input's expected file is.
type locator struct {
	tree *disk.Tree
	// At most one of these is set, by --expected.
	template string
	flat     *disk.Folder

	mirrors   map[*disk.Folder][]*disk.Folder
	inPackage map[string]bool // whether a folder, by its absolute path, is in a Kattis package
	tests     polygonFolders
}

// newLocator follows the usual layouts, unless place gives a folder, a file or a template.
func newLocator(tree *disk.Tree, place string) (*locator, error) {
	l := &locator{tree: tree, mirrors: map[*disk.Folder][]*disk.Folder{}, inPackage: map[string]bool{}, tests: polygonFolders{}}
	if place == "" {
		return l, nil
	}
	info, err := os.Stat(place)
	switch {
	case strings.ContainsAny(fill(place, "", ""), "{}"):
		return nil, fmt.Errorf("--expected %s: a template knows only {dir} and {name}, as in '{dir}/{name}.out'", place)
	case strings.Contains(place, "{"), err == nil && !info.IsDir(): // a file is a template that needs no filling in
		l.template = place
	case err != nil && (strings.ContainsAny(place, "*%") || inMirror.fits(place)): // it would be made as a folder
		return nil, fmt.Errorf("--expected %s: there is no such file or folder%s", place,
			cmp.Or(disk.SpellingHint(place), "; for a file for each input, write {name} as in '{dir}/{name}.out'"))
	case errors.Is(err, fs.ErrNotExist) && disk.SpellingHint(place) != "": // it would be made beside the one that was meant
		return nil, fmt.Errorf("--expected %s: %w", place, disk.CauseAt(place, err))
	default:
		l.flat = tree.Folder(place)
	}
	return l, nil
}

func fill(template, dir, name string) string {
	return strings.NewReplacer("{dir}", dir, "{name}", name).Replace(template)
}

// candidates yields the places of an input's expected file, best first.
func (l *locator) candidates(input disk.File) iter.Seq[disk.File] {
	return func(yield func(disk.File) bool) {
		switch {
		case l.template != "":
			yield(l.tree.File(fill(l.template, input.Folder.Path(), input.Stem())))
		case l.flat != nil:
			eachPlace(input, []layout{inMirror}, []*disk.Folder{l.flat}, yield)
		default:
			l.usualCandidates(input)(yield)
		}
	}
}

func (l *locator) usualCandidates(input disk.File) iter.Seq[disk.File] {
	return func(yield func(disk.File) bool) { eachPlace(input, usualLayouts, l.mirrorsOf(input.Folder), yield) }
}

func eachPlace(input disk.File, layouts []layout, mirrors []*disk.Folder, yield func(disk.File) bool) {
	for i := range layouts {
		folders := []*disk.Folder{input.Folder}
		if layouts[i].mirrored {
			folders = mirrors
		}
		if len(folders) == 0 {
			continue
		}
		names := layouts[i].names(make([]string, 0, 3), input.Base)
		for _, dir := range folders {
			for _, name := range names {
				// A folder given by --expected may be the input's own, where NAME.txt is an input.
				isOwn := layouts[i].mirrored && dir.Contents == input.Folder.Contents && HasInputExtension(name)
				if !isOwn && !yield(disk.File{Folder: dir, Base: name}) {
					return
				}
			}
		}
	}
}

// locate returns an input's expected file: the first candidate that exists, or else where a new one goes.
func (l *locator) locate(input disk.File) disk.File {
	for candidate := range l.candidates(input) {
		if l.template != "" || candidate.Exists() {
			return candidate
		}
	}
	switch {
	case l.flat != nil:
		return disk.File{Folder: l.flat, Base: input.Stem() + ".out"}
	case l.tests.holdsTest(input):
		return disk.File{Folder: input.Folder, Base: input.Base + ".a"}
	}
	file := disk.File{Folder: input.Folder, Base: input.Stem() + ".out"}
	if mirrors := l.mirrorsOf(input.Folder); len(mirrors) > 0 {
		file.Folder = mirrors[max(0, slices.IndexFunc(mirrors, l.exists))]
	}
	if l.isInPackage(input.Folder.Absolute) {
		file.Base = input.Stem() + ".ans"
	}
	return file
}

func (l *locator) exists(dir *disk.Folder) bool { return l.tree.File(dir.Absolute).Exists() }

func (l *locator) isInPackage(dir string) bool {
	if _, known := l.inPackage[dir]; !known {
		parent := filepath.Dir(dir)
		l.inPackage[dir] = l.tree.Folder(dir).Has(KattisManifest) || parent != dir && l.isInPackage(parent)
	}
	return l.inPackage[dir]
}

// mirrorsOf returns the folders that may hold the answers to a folder's inputs.
func (l *locator) mirrorsOf(dir *disk.Folder) []*disk.Folder {
	mirrors, known := l.mirrors[dir]
	if !known {
		parts := strings.Split(dir.Absolute, string(filepath.Separator))
		for i, part := range slices.Backward(parts) {
			if part == inputFolders[0] {
				mirrors = append(mirrors, l.withPart(parts, i, outputFolders[0]))
				break
			}
		}
		if which := slices.Index(inputFolders, parts[len(parts)-1]); which > 0 {
			mirrors = append(mirrors, l.withPart(parts, len(parts)-1, outputFolders[which]))
		}
		l.mirrors[dir] = mirrors
	}
	return mirrors
}

// originsOf returns the folders of which dir may be a mirror, by a wider rule than mirrorsOf. They need not exist, but the
// inputs, in or input in their path does: any folder may happen to be called outputs.
func (l *locator) originsOf(dir *disk.Folder) (origins []*disk.Folder) {
	parts := strings.Split(dir.Absolute, string(filepath.Separator))
	for i, part := range parts {
		if which := slices.Index(outputFolders, part); which >= 0 && l.exists(l.withPart(parts[:i+1], i, inputFolders[which])) {
			origins = append(origins, l.withPart(parts, i, inputFolders[which]))
		}
	}
	return origins
}

func (l *locator) withPart(parts []string, i int, name string) *disk.Folder {
	return l.tree.Nearby(strings.Join(slices.Replace(slices.Clone(parts), i, i+1, name), string(filepath.Separator)))
}

// target identifies what a write to the file would change.
func (l *locator) target(file disk.File) disk.ID {
	if mode, _ := file.Folder.Type(file.Base); mode&fs.ModeSymlink == 0 {
		return file.ID()
	}
	path, _ := disk.Resolve(filepath.Join(file.Folder.Real, file.Base))
	return l.tree.File(path).ID()
}
