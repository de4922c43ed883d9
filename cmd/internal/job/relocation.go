package job

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
)

// A relocation takes an orphan to where an input lacks its expected file.
type relocation struct {
	from, to, input string
	answerDiffers   bool
}

// A likeness is what an orphan must share with an input to be its lost expected file.
type likeness struct{ name, answer string }

// findRelocations pairs orphans with the inputs that have no expected file: by name and answer, then by
// name, and then by answer. Advice to delete such an orphan could lose a jury's answer.
func (a advisor) findRelocations() (found []relocation) {
	orphans := a.files.Orphans()
	if len(orphans) == 0 {
		return nil
	}
	isTaken := map[string]bool{}
	for _, likenessOf := range []func(path, answer string) likeness{
		func(path, answer string) likeness { return likeness{nameOfTest(path), answer} },
		func(path, _ string) likeness { return likeness{name: nameOfTest(path)} },
		func(_, answer string) likeness { return likeness{answer: answer} },
	} {
		waiting := map[likeness][]pairing.Leftover{}
		for _, orphan := range orphans {
			key := likenessOf(orphan.Path(), orphan.Answer)
			if !isTaken[orphan.Path()] {
				waiting[key] = append(waiting[key], orphan)
			}
		}
		for i, file := range a.files.ExpectedFiles {
			if file.IsZero() || file.Exists() || isTaken[file.Path()] {
				continue
			}
			answer := countedAnswer(a.rowOf(i))
			key := likenessOf(file.Path(), answer)
			if len(waiting[key]) == 0 {
				continue
			}
			orphan := waiting[key][0]
			waiting[key] = waiting[key][1:]
			isTaken[orphan.Path()], isTaken[file.Path()] = true, true
			found = append(found, relocation{
				from: orphan.Path(), to: file.Path(), input: a.files.Inputs[i].Path(),
				answerDiffers: answer != "" && answer != orphan.Answer,
			})
		}
	}
	return found
}

// nameOfTest is what an expected file keeps of its path when it moves.
func nameOfTest(path string) string { return filetree.Key(filetree.Stem(filepath.Base(path))) }

// countedAnswer returns batch's own answer to an input that has no expected file, if the row has that.
func countedAnswer(row *pipeline.Row) string {
	switch {
	case row.Status == pipeline.Missing:
		return row.Answer
	case row.OwnExpected:
		return row.Expected
	}
	return ""
}

// moveCommand has one mv for all files that go from one folder to another under their names.
func moveCommand(relocations []relocation) string {
	type route struct{ from, to string }
	var routes []route
	var folders []string
	sources := map[route][]string{}
	for _, r := range relocations {
		folder := shell.Path(filepath.Dir(r.to))
		way := route{r.from, r.to}
		if filepath.Base(r.from) == filepath.Base(r.to) {
			way = route{filepath.Dir(r.from), folder + "/"}
		}
		if sources[way] == nil {
			routes = append(routes, way)
			folders = append(folders, folder)
		}
		sources[way] = append(sources[way], r.from)
	}
	commands := []string{shell.Command(append([]string{"mkdir", "-p"}, slices.Compact(folders)...)...)}
	for _, way := range routes {
		commands = append(commands, "mv -n "+shellWords(sources[way])+" "+shell.Command(shell.Path(way.to)))
	}
	return strings.Join(commands, " && ")
}

// shellWords writes the paths of one folder for a shell, as a glob if one matches exactly those.
func shellWords(paths []string) string {
	dir, extension := filepath.Dir(paths[0]), filepath.Ext(paths[0])
	if len(paths) > 1 && matchesExactly(filetree.QuoteGlob(dir)+"/*"+filetree.QuoteGlob(extension), paths) {
		return shell.Command(shell.Path(dir)) + "/*" + shell.Command(extension)
	}
	words := make([]string, len(paths))
	for i, path := range paths {
		words[i] = shell.Path(path)
	}
	return shell.Command(words...)
}
