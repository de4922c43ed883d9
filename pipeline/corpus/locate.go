package corpus

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/disk"
)

// A locator knows where an input's expected file is.
type locator struct {
	tree *tree
	// At most one of these is set, by --expected.
	template string
	flat     *folder

	mirrors   map[*folder][]*folder
	inPackage map[string]bool // whether a folder, by its absolute path, is in a Kattis package
}

// newLocator follows the usual layouts, unless place gives a folder, a file or a template.
func newLocator(t *tree, place string) (*locator, error) {
	l := &locator{tree: t, mirrors: map[*folder][]*folder{}, inPackage: map[string]bool{}}
	if place == "" {
		return l, nil
	}
	const example = "'{dir}/{name}.out'"
	info, err := os.Stat(t.file(place).Path())
	switch {
	case err == nil && info.IsDir():
		l.flat = t.folder(place)
	case strings.ContainsAny(fill(place, "", ""), "{}"):
		return nil, fmt.Errorf("--expected %s: a template knows only {dir} and {name}, as in %s", place, example)
	case strings.Contains(place, "{"), err == nil: // a file is a template that needs no filling in
		l.template = place
	case strings.ContainsAny(place, "*%") || inMirror.fits(place): // it would be made as a folder
		return nil, fmt.Errorf("--expected %s: there is no such file; for a file for each input, write {name} as in %s",
			place, example)
	default:
		l.flat = t.folder(place)
	}
	return l, nil
}

func fill(template, dir, name string) string {
	return strings.NewReplacer("{dir}", dir, "{name}", name).Replace(template)
}

// followsLayouts reports whether --expected is not given.
func (l *locator) followsLayouts() bool { return l.template == "" && l.flat == nil }

// candidates yields the places of an input's expected file, best first.
func (l *locator) candidates(input File) iter.Seq[File] {
	return func(yield func(File) bool) {
		switch {
		case l.template != "":
			yield(l.tree.file(fill(l.template, input.folder.path(), stem(input.base))))
		case l.flat != nil:
			eachPlace(input, flatLayouts, []*folder{l.flat}, yield)
		default:
			eachPlace(input, usualLayouts, l.mirrorsOf(input.folder), yield)
		}
	}
}

func eachPlace(input File, layouts []layout, mirrors []*folder, yield func(File) bool) {
	for i := range layouts {
		folders := []*folder{input.folder}
		if layouts[i].mirrored {
			folders = mirrors
		}
		for _, dir := range folders {
			for _, name := range layouts[i].names(make([]string, 0, 3), input.base) {
				// A folder given by --expected may be the input's own, where NAME.txt is an input.
				isOwn := layouts[i].mirrored && dir.listing == input.folder.listing && hasInputExtension(name)
				if !isOwn && !yield(dir.file(name)) {
					return
				}
			}
		}
	}
}

// locate returns an input's expected file: the first candidate that exists, or else where a new one goes.
func (l *locator) locate(input File) File {
	for candidate := range l.candidates(input) {
		if l.template != "" || candidate.Exists() {
			return candidate
		}
	}
	switch {
	case l.flat != nil:
		return l.flat.child(stem(input.base) + ".out")
	case filepath.Ext(input.base) == ".in" && l.isInPackage(input.folder.absolute): // no judge looks in a mirror
		return input.folder.child(stem(input.base) + ".ans")
	case isPolygonTest(input):
		return input.folder.child(input.base + ".a")
	}
	file := input.folder.child(stem(input.base) + ".out")
	if mirrors := l.mirrorsOf(input.folder); len(mirrors) > 0 {
		file.folder = mirrors[max(0, slices.IndexFunc(mirrors, (*folder).exists))]
	}
	if l.isInPackage(input.folder.absolute) {
		file.base = stem(input.base) + ".ans"
	}
	return file
}

func (l *locator) isInPackage(dir string) bool {
	if _, known := l.inPackage[dir]; !known {
		parent := filepath.Dir(dir)
		l.inPackage[dir] = isPackage(dir) || parent != dir && l.isInPackage(parent)
	}
	return l.inPackage[dir]
}

// mirrorsOf returns the folders that may hold the answers to a folder's inputs.
func (l *locator) mirrorsOf(dir *folder) []*folder {
	mirrors, known := l.mirrors[dir]
	if known {
		return mirrors
	}
	parts := strings.Split(dir.absolute, separator)
	for i, part := range slices.Backward(parts) {
		which := slices.Index(inputFolders, part)
		if which < 0 || which > 0 && i < len(parts)-1 {
			continue
		}
		// A project may happen to lie under some folder called inputs, and must not write outside itself.
		isAbove := l.tree.isAbove(strings.Join(parts[:i+1], separator))
		if !isAbove || l.withPart(parts[:i+1], i, outputFolders[which]).exists() {
			mirrors = slices.Insert(mirrors, 0, l.withPart(parts, i, outputFolders[which]))
		}
		if which == 0 {
			break
		}
	}
	l.mirrors[dir] = mirrors
	return mirrors
}

// originsOf returns the folders of which dir may be a mirror, by a wider rule than mirrorsOf. They
// need not exist, but the inputs, in or input in their path does: any folder may happen to be called outputs.
func (l *locator) originsOf(dir *folder) (origins []*folder) {
	parts := strings.Split(dir.absolute, separator)
	for i, part := range parts {
		which := slices.Index(outputFolders, part)
		if which < 0 || !l.withPart(parts[:i+1], i, inputFolders[which]).exists() {
			continue
		}
		origin := l.withPart(parts, i, inputFolders[which])
		if origin.exists() || !l.tree.isAbove(strings.Join(parts[:i+1], separator)) {
			origins = append(origins, origin)
		}
	}
	return origins
}

func (l *locator) withPart(parts []string, i int, name string) *folder {
	return l.tree.nearby(strings.Join(slices.Replace(slices.Clone(parts), i, i+1, name), separator))
}

// target identifies what a write to the file would change.
func (l *locator) target(file File) id {
	if mode, _ := file.folder.typeOf(file.base); mode&fs.ModeSymlink == 0 {
		return file.id()
	}
	path, _ := disk.Resolve(filepath.Join(file.folder.real, file.base))
	return l.tree.file(path).id()
}

// couldBeAnswer reports whether some layout gives files of that name, in a mirror or elsewhere.
func couldBeAnswer(name string, isInMirror bool) bool {
	if !isInMirror && hasInputExtension(name) { // as nearly every input is
		return renamed.fits(name)
	}
	for i := range usualLayouts {
		if (isInMirror || !usualLayouts[i].mirrored) && usualLayouts[i].fits(name) {
			return true
		}
	}
	return false
}

// withoutExpected removes the inputs that are another input's expected file.
func (l *locator) withoutExpected(inputs []Input) []Input {
	claimed := l.possibleAnswers(inputs)
	if len(claimed) == 0 {
		return inputs // most runs are spared from pairing at all
	}
	for _, input := range inputs {
		// 1.out and 1.ans are each other's candidates, which must not hide that 1.in is lost.
		if !input.canPair() || hasAnswerExtension(input.base) {
			continue
		}
		located := false
		for candidate := range l.candidates(input.File) {
			// One that is outranked may be a puzzle in its own right, unless its extension says not.
			_, isInput := claimed[candidate.id()]
			if isInput && candidate.id() != input.id() && (!located || hasAnswerExtension(candidate.base)) {
				claimed[candidate.id()] = true
			}
			located = located || candidate.Exists()
		}
	}
	return slices.DeleteFunc(inputs, func(input Input) bool { return claimed[input.id()] })
}

// possibleAnswers has a key, set to false, for each input whose name and place are those of an expected file.
func (l *locator) possibleAnswers(inputs []Input) map[id]bool {
	isMirror := map[*listing]bool{}
	var last *folder
	for i := range inputs {
		if dir := inputs[i].folder; dir != nil && dir != last {
			for _, mirror := range l.mirrorsOf(dir) {
				isMirror[mirror.listing] = true
			}
			last = dir
		}
	}
	possible := map[id]bool{}
	for i := range inputs {
		input := &inputs[i]
		if input.canPair() && (!l.followsLayouts() || couldBeAnswer(input.base, isMirror[input.folder.listing])) {
			possible[input.id()] = false
		}
	}
	return possible
}

// placesOf returns the folders in which the expected files of some inputs are looked for.
func (l *locator) placesOf(inputs []Input) (places []*folder) {
	hasFolderEach := strings.Contains(filepath.Dir(l.template), "{name}")
	var last *folder
	for i := range inputs {
		input := &inputs[i]
		if !input.canPair() || input.folder == last && !hasFolderEach {
			continue
		}
		last = input.folder
		places = append(places, input.folder)
		// Any plain name will do, while one that may have two spellings would have its folders listed now.
		example := input.folder.child("1.txt")
		if hasFolderEach {
			example = input.File
		}
		for candidate := range l.candidates(example) {
			places = append(places, candidate.folder)
		}
	}
	return places
}

// pair returns each input's expected file, and for each of those the index of its input. It
// fails if two inputs share one, or an input is its own.
func (l *locator) pair(inputs []Input) (files []File, owners map[id]int32, err error) {
	files, owners = make([]File, len(inputs)), make(map[id]int32, len(inputs))
	l.tree.list(l.placesOf(inputs))
	for i, input := range inputs {
		if !input.canPair() {
			continue
		}
		files[i] = l.locate(input.File)
		target := l.target(files[i])
		if target == input.id() || target == l.target(input.File) {
			return nil, nil, fmt.Errorf("%s would be its own expected file", input.Name())
		}
		if !files[i].Exists() {
			target.base = Key(target.base) // or each spelling of one name would get a file
		}
		// Kattis packages repeat a test by linking to both of its files.
		if owner, taken := owners[target]; taken && !disk.SameFile(inputs[owner].Path(), input.Path()) {
			first := inputs[owner].Name()
			return nil, nil, fmt.Errorf("%s and %s have the same expected file, %s", first, input.Name(),
				files[i].Name())
		}
		owners[target] = int32(i)
	}
	return files, owners, nil
}
