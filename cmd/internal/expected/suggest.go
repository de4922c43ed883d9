package expected

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/pipeline"
)

// updateCommandFor returns the command that writes one input's expected file.
func updateCommandFor(j *job.Job, input *corpus.Input) string {
	if !utf8.ValidString(input.Path()) { // its name in reports is escaped
		return text.Command(append(updateWords(j), "--", input.Path())...)
	}
	return text.Command(append(updateWords(j), input.Name())...)
}

// updateCommand returns the command that updates the job's files, with some more flags.
func updateCommand(j *job.Job, flags ...string) string {
	words := slices.Concat(updateWords(j), flags, j.FilterFlags())
	for _, pattern := range j.Files.Exclude {
		words = append(words, "--exclude", pattern)
	}
	if j.Files.Shard.Count > 0 {
		words = append(words, "--shard", j.Files.Shard.String())
	}
	for _, path := range shortened(j.Corpus.Paths()) {
		words = append(words, pipeline.AsPath(path))
	}
	return text.Command(words...)
}

// updateWords keeps the flags that decide the answer, and where it goes.
func updateWords(j *job.Job) []string {
	words := append([]string{"batch", "update"}, j.RuleFlags()...)
	if j.Pool.Kind != 0 {
		words = append(words, "--puzzle", j.Pool.Kind.String())
	}
	if j.Files.Expected != "" {
		words = append(words, "--expected", j.Files.Expected)
	}
	return words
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
	dir, end := disk.QuoteGlob(start[:strings.LastIndexByte(start, '/')+1]), disk.QuoteGlob(extension)
	for _, glob := range []string{dir + "*" + end, disk.QuoteGlob(start) + "*" + end, dir + "**/*" + end} {
		if matches, _ := corpus.ExpandGlobs([]string{glob}); slices.Equal(slices.Sorted(slices.Values(matches)), slices.Sorted(slices.Values(paths))) {
			return []string{glob}
		}
	}
	return paths
}
