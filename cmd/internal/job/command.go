package job

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline/corpus"
)

// HowToMake ends the message about an input that has no expected file.
func (o *Output) HowToMake(input *corpus.Input) string {
	words := append(o.updateWords(), input.Name())
	if !utf8.ValidString(input.Path()) { // its name in reports is escaped
		words = append(o.updateWords(), "--", input.Path())
	}
	return "to make it, run: " + shell.Command(words...)
}

// UpdateCommand returns the command that updates the job's files, with some more flags.
func (o *Output) UpdateCommand(flags ...string) string {
	words := o.choosingWords(flags)
	if o.Files.Shard.Count > 0 {
		words = append(words, "--shard", o.Files.Shard.String())
	}
	return commandOn(words, o.Job.Corpus.Paths)
}

// PruneCommand returns the command that deletes some orphans, with some more flags. Where the job's own
// paths would not delete them, it names their folders.
func (o *Output) PruneCommand(orphans []corpus.Leftover, flags ...string) string {
	if !slices.ContainsFunc(orphans, func(orphan corpus.Leftover) bool { return !orphan.IsPrunable }) {
		return commandOn(o.choosingWords(append(flags, "--prune")), o.Job.Corpus.Paths)
	}
	var folders, files, commands []string
	for _, orphan := range orphans {
		if orphan.PrunedWith != "" {
			folders = append(folders, shell.Path(orphan.PrunedWith))
		} else {
			files = append(files, shell.Path(orphan.Path()))
		}
	}
	if folders != nil {
		slices.Sort(folders)
		// The folders may hold more inputs than the job had, whose answers nobody has asked to replace.
		words := o.choosingWords([]string{"--missing", "--prune"})
		commands = append(commands, shell.Command(append(words, slices.Compact(folders)...)...))
	}
	if files != nil {
		commands = append(commands, shell.Command(append([]string{"rm"}, files...)...))
	}
	return strings.Join(commands, " && ")
}

// choosingWords adds to updateWords some flags, and those that choose among the job's files.
func (o *Output) choosingWords(flags []string) []string {
	words := slices.Concat(o.updateWords(), flags, o.filterFlags())
	if o.Flags() == nil { // a merge has the shards' rules only from their rows
		rules, _ := results.RuleFlags(o.toMend)
		words = append(words, rules...)
	}
	for _, pattern := range o.Files.Exclude {
		words = append(words, "--exclude", pattern)
	}
	return words
}

// updateWords keeps the flags that decide the answer, and where it goes.
func (o *Output) updateWords() []string {
	words := append([]string{"batch", "update"}, o.Flags()...)
	if o.Pool.Kind != 0 {
		words = append(words, "--puzzle", o.Pool.Kind.String())
	}
	if o.Files.Expected != "" {
		words = append(words, "--expected", o.Files.Expected)
	}
	return words
}

func commandOn(words, paths []string) string {
	for _, path := range shortened(paths) {
		words = append(words, shell.Path(path))
	}
	return shell.Command(words...)
}

// shortened turns a long list of paths back into a glob, if one matches exactly those.
func shortened(paths []string) []string {
	const fewPaths = 4
	if len(paths) <= fewPaths {
		return paths
	}
	start, extension := filepath.ToSlash(paths[0]), filepath.Ext(paths[0])
	for _, path := range paths {
		for !strings.HasPrefix(filepath.ToSlash(path), start) {
			start = start[:len(start)-1]
		}
	}
	dir, end := corpus.QuoteGlob(start[:strings.LastIndexByte(start, '/')+1]), corpus.QuoteGlob(extension)
	for _, glob := range []string{dir + "*" + end, corpus.QuoteGlob(start) + "*" + end, dir + "**/*" + end} {
		if matchesExactly(glob, paths) {
			return []string{glob}
		}
	}
	return paths
}

func matchesExactly(glob string, paths []string) bool {
	matches, _ := corpus.ExpandGlobs(context.Background(), []string{glob})
	return slices.Equal(slices.Sorted(slices.Values(matches)), slices.Sorted(slices.Values(paths)))
}
