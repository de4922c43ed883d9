package job

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
)

// A move takes an orphan to where an input lacks its expected file.
type move struct{ from, to string }

type moves []move

// findMoves pairs orphans with the inputs that have no expected file: by name and answer, then by
// name, and then by answer. Advice to delete such an orphan could lose a jury's answer.
func (o *Output) findMoves() (found moves) {
	type likeness struct{ name, answer string }
	files := o.Job.Corpus
	orphans := files.Orphans()
	if len(orphans) == 0 {
		return nil
	}
	answers := map[string]string{}
	for _, row := range o.toMend {
		if row.OwnExpected {
			answers[corpus.Key(row.File)] = row.Expected
		} else if row.Status == pipeline.Missing {
			answers[corpus.Key(row.File)] = row.Answer
		}
	}
	isTaken := map[string]bool{}
	for _, like := range []func(path, answer string) likeness{
		func(path, answer string) likeness { return likeness{stemOf(path), answer} },
		func(path, _ string) likeness { return likeness{name: stemOf(path)} },
		func(_, answer string) likeness { return likeness{answer: answer} },
	} {
		waiting := map[likeness][]string{}
		for _, orphan := range orphans {
			if key := like(orphan.Path(), orphan.Answer); !isTaken[orphan.Path()] {
				waiting[key] = append(waiting[key], orphan.Path())
			}
		}
		for i, file := range files.ExpectedFiles {
			if file.IsZero() || file.Exists() || isTaken[file.Path()] {
				continue
			}
			if key := like(file.Path(), answers[corpus.Key(files.Inputs[i].Name())]); len(waiting[key]) > 0 {
				found = append(found, move{waiting[key][0], file.Path()})
				isTaken[waiting[key][0]], isTaken[file.Path()], waiting[key] = true, true, waiting[key][1:]
			}
		}
	}
	return found
}

func stemOf(path string) string {
	return corpus.Key(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// command makes the moves, with one mv for all files that go from one folder to another under their names.
func (all moves) command() string {
	if runtime.GOOS == "windows" { // its shells have no such command in common
		return ""
	}
	var commands, folders []string
	var routes []move
	sources := map[move][]string{}
	for _, m := range all {
		folder, route := shell.Path(filepath.Dir(m.to)), m
		if filepath.Base(m.from) == filepath.Base(m.to) {
			route = move{filepath.Dir(m.from), folder + "/"}
		}
		if sources[route] == nil {
			routes, folders = append(routes, route), append(folders, folder)
		}
		sources[route] = append(sources[route], m.from)
	}
	commands = append(commands, shell.Command(append([]string{"mkdir", "-p"}, slices.Compact(folders)...)...))
	for _, route := range routes {
		commands = append(commands, "mv -n "+shellWords(sources[route])+" "+shell.Command(shell.Path(route.to)))
	}
	return strings.Join(commands, " && ")
}

// shellWords writes the paths of one folder for a shell, as a glob if one matches exactly those.
func shellWords(paths []string) string {
	dir, extension := filepath.Dir(paths[0]), filepath.Ext(paths[0])
	if len(paths) > 1 && matchesExactly(corpus.QuoteGlob(dir)+"/*"+corpus.QuoteGlob(extension), paths) {
		return shell.Command(shell.Path(dir)) + "/*" + shell.Command(extension)
	}
	words := make([]string, len(paths))
	for i, path := range paths {
		words[i] = shell.Path(path)
	}
	return shell.Command(words...)
}
