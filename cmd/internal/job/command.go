package job

import (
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
	words := slices.Concat(o.updateWords(), flags, o.filterFlags())
	if o.Flags() == nil { // a merge has the shards' rules only from their rows
		rules, _ := results.RuleFlags(o.toMend)
		words = append(words, rules...)
	}
	for _, pattern := range o.Files.Exclude {
		words = append(words, "--exclude", pattern)
	}
	if o.Files.Shard.Count > 0 {
		words = append(words, "--shard", o.Files.Shard.String())
	}
	return commandOn(words, o.Job.Corpus.Paths)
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
	matches, _ := corpus.ExpandGlobs([]string{glob})
	return slices.Equal(slices.Sorted(slices.Values(matches)), slices.Sorted(slices.Values(paths)))
}
