package expected

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/output"
)

// HasExtension reports whether a name ends as only expected files do.
func HasExtension(name string) bool {
	return strings.HasSuffix(name, ".out") || strings.HasSuffix(name, ".ans")
}

// mayBeExpected is a quick test that spares most runs from pairing at all.
func (l *Locator) mayBeExpected(input *discover.Input) bool {
	return !input.IsStdin() && (l.override != "" || HasExtension(input.Base) || strings.Contains(input.Folder.Absolute, "out") ||
		strings.Contains(input.Base, "utput") || strings.Contains(input.Base, "OUTPUT"))
}

// Without removes the inputs that are another input's expected file.
func (l *Locator) Without(inputs []discover.Input) []discover.Input {
	claimed := map[folder.ID]bool{}
	for i := range inputs {
		if l.mayBeExpected(&inputs[i]) {
			claimed[inputs[i].ID()] = false
		}
	}
	if len(claimed) == 0 {
		return inputs
	}
	for _, input := range inputs {
		// 1.out and 1.ans are each other's candidates, which must not hide that 1.in is lost.
		if input.IsStdin() || HasExtension(input.Base) {
			continue
		}
		located := false
		l.candidates(input.File, func(candidate folder.File) bool {
			// One that is outranked may be a puzzle in its own right, unless its extension says not.
			if _, isInput := claimed[candidate.ID()]; isInput && candidate.ID() != input.ID() && (!located || HasExtension(candidate.Base)) {
				claimed[candidate.ID()] = true
			}
			located = located || candidate.Exists()
			return true
		})
	}
	return slices.DeleteFunc(inputs, func(input discover.Input) bool { return !input.IsStdin() && claimed[input.ID()] })
}

// Pair returns each input's expected file, which is zero for standard input. It fails if two
// inputs share one, or an input is its own.
func (l *Locator) Pair(inputs []discover.Input) ([]folder.File, error) {
	files := make([]folder.File, len(inputs))
	owners := make(map[folder.ID]int32, len(inputs))
	for i, input := range inputs {
		if input.IsStdin() || input.Unsearchable {
			continue
		}
		files[i] = l.Locate(input.File)
		id := l.Target(files[i])
		if id == input.ID() || id == l.Target(input.File) {
			return nil, fmt.Errorf("%s would be its own expected file", input.Name())
		}
		// Kattis packages repeat a test by linking to both of its files.
		if owner, taken := owners[id]; taken && !output.SameFile(inputs[owner].Path(), input.Path()) {
			return nil, fmt.Errorf("%s and %s have the same expected file, %s", inputs[owner].Name(), input.Name(), files[i].Name())
		}
		owners[id] = int32(i)
	}
	return files, nil
}

// Target identifies what a write to the file would change.
func (l *Locator) Target(file folder.File) folder.ID {
	if mode, _ := file.Folder.Type(file.Base); mode&fs.ModeSymlink == 0 {
		return file.ID()
	}
	path, _ := output.Resolve(filepath.Join(file.Folder.Real, file.Base))
	return l.tree.File(path).ID()
}
