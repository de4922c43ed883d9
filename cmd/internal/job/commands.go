package job

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/corpus/search"
)

// Commands writes the calls of batch update that reports suggest for a job.
type Commands struct {
	job *pipeline.Job
	// rules are the --move, --mod or --exact that the answers were counted with.
	rules []string
}

// CommandsFor takes the flags from the job.
func CommandsFor(j *pipeline.Job) Commands { return Commands{job: j, rules: j.Options.Flags()} }

// HowToMake ends the message about an input that has no expected file.
func (c Commands) HowToMake(input *search.Input) string {
	words := append(c.answerWords(), input.Name())
	if !utf8.ValidString(input.Path()) { // its name in reports is escaped
		words = append(c.answerWords(), "--", input.Path())
	}
	return "to make it, run: " + shell.Command(words...)
}

// Update returns the command that updates the job's files, with some more flags.
func (c Commands) Update(flags ...string) string {
	words := c.choosingWords(flags)
	if shard := c.job.Corpus.Request.Shard; shard.Count > 0 {
		words = append(words, "--shard", shard.String())
	}
	return commandOn(words, c.job.Corpus.Request.Paths)
}

// updateOnly returns the command that updates some of the job's inputs.
func (c Commands) updateOnly(paths []string, flags ...string) string {
	return commandOn(append(c.answerWords(), flags...), paths)
}

// prune returns the command that deletes some orphans, with some more flags. Where the job's own
// paths would not delete them, it names their folders.
func (c Commands) prune(orphans []pairing.Leftover, flags ...string) string {
	if !slices.ContainsFunc(orphans, func(orphan pairing.Leftover) bool { return !orphan.IsPrunable }) {
		return commandOn(c.choosingWords(append(flags, "--prune")), c.job.Corpus.Request.Paths)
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
		words := c.choosingWords([]string{"--missing", "--prune"})
		commands = append(commands, shell.Command(append(words, slices.Compact(folders)...)...))
	}
	if files != nil {
		commands = append(commands, shell.Command(append([]string{"rm"}, files...)...))
	}
	return strings.Join(commands, " && ")
}

// choosingWords adds to answerWords some flags, and those that choose among the job's files.
func (c Commands) choosingWords(flags []string) []string {
	words := slices.Concat(c.answerWords(), flags, filterFlags(c.job.Options.Filter))
	for _, pattern := range c.job.Corpus.Request.Exclude {
		words = append(words, "--exclude", pattern)
	}
	return words
}

// answerWords keeps the flags that decide the answer, and where it goes.
func (c Commands) answerWords() []string {
	words := append([]string{"batch", "update"}, c.rules...)
	if kind := c.job.Pool.Kind; kind != 0 {
		words = append(words, "--puzzle", kind.String())
	}
	if place := c.job.Corpus.Request.Expected; place != "" {
		words = append(words, "--expected", place)
	}
	return words
}

// filterFlags returns the flags that would ask for the same filter.
func filterFlags(filter pipeline.Filter) (flags []string) {
	if filter.Only != 0 {
		flags = append(flags, "--only", filter.Only.String())
	}
	if filter.WithinLimits {
		flags = append(flags, "--within-limits")
	}
	return flags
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
	dir, end := filetree.QuoteGlob(start[:strings.LastIndexByte(start, '/')+1]), filetree.QuoteGlob(extension)
	for _, glob := range []string{dir + "*" + end, filetree.QuoteGlob(start) + "*" + end, dir + "**/*" + end} {
		if matchesExactly(glob, paths) {
			return []string{glob}
		}
	}
	return paths
}

func matchesExactly(glob string, paths []string) bool {
	matches, _ := filetree.ExpandGlobs(context.Background(), []string{glob})
	return slices.Equal(slices.Sorted(slices.Values(matches)), slices.Sorted(slices.Values(paths)))
}
