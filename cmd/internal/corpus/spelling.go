package corpus

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus/disk"
)

// A name from a Mac or from Windows can look like another and not match it. The two are never
// taken for each other, but what goes wrong because of that says so, and nothing is deleted for it.

// Misspelling says why an expected file is missing, or why an orphan has no input, if the cause
// is how a name is spelled.
func (c *Corpus) Misspelling(file disk.File) string { return c.misspellings[file.ID()] }

// lookalikes yields each of some places for an expected file, with each other file that is spelled like it.
func (l *locator) lookalikes(places iter.Seq[disk.File]) iter.Seq2[disk.File, disk.File] {
	return func(yield func(place, found disk.File) bool) {
		for place := range places {
			for _, found := range l.tree.FilesLike(place) {
				if found.ID() != place.ID() && !yield(place, found) {
					return
				}
			}
		}
	}
}

func difference(a, b disk.File) string { return text.SpellingDifference(a.Absolute(), b.Absolute()) }

// explainMissing finds the inputs whose expected file is there under another spelling.
func (c *Corpus) explainMissing(ctx context.Context, owners map[disk.ID]int32) {
	search := c.locator.newOrphanSearch()
	for i, expected := range c.Expected {
		if expected.Folder == nil || expected.Exists() {
			continue
		}
		input := c.Inputs[i].File
		for place, found := range c.locator.lookalikes(c.locator.candidates(input)) {
			// A.out may be the answer to A.txt, beside a.txt.
			_, owned := owners[found.ID()]
			if owned || search.hasInput(ctx, found, search.sourcesOf(found.Folder)) || c.isAnswerOfSibling(ctx, search, found, input) {
				continue
			}
			if content, _ := ReadExpected(found); content.Answer != "" {
				c.misspellings[expected.ID()] = fmt.Sprintf("there is no expected file %s, but there is %s, which differs only in %s; spell the two alike",
					place.Name(), found.Name(), difference(place, found))
				break
			}
		}
	}
}

// isAnswerOfSibling is for a folder of --expected, which mirrors none.
func (c *Corpus) isAnswerOfSibling(ctx context.Context, search *orphanSearch, file, input disk.File) bool {
	return slices.ContainsFunc(search.claimsOf(input.Folder).on(file), func(other disk.File) bool {
		return search.isInput(ctx, other) && c.locator.locate(other).ID() == file.ID()
	})
}

// explainOrphans finds the orphans whose input is on the disk under another spelling, or that
// --exclude was meant to hide.
func (c *Corpus) explainOrphans(ctx context.Context) {
	search, searched := c.locator.newOrphanSearch(), map[*disk.Folder]bool{}
	causes, inUse := map[disk.ID]string{}, map[disk.ID]bool{}
	explain := func(input disk.File, places iter.Seq[disk.File]) {
		for place, found := range c.locator.lookalikes(places) {
			if found.ID() == input.ID() || !search.isInput(ctx, input) {
				continue
			}
			// A Mac or Windows opens the file by either name.
			inUse[found.ID()] = inUse[found.ID()] || disk.SameFile(place.Path(), found.Path())
			causes[found.ID()] = fmt.Sprintf("it would be the answer to %s, but their names differ in %s; spell the two alike", input.Name(), difference(place, found))
			if inPlace := c.locator.locate(input); inPlace.Exists() {
				causes[found.ID()] += ", or delete this file if " + inPlace.Name() + " is right"
			}
		}
	}
	searchFolder := func(dir *disk.Folder) {
		if searched[dir] {
			return
		}
		searched[dir] = true
		entries, _ := dir.Entries()
		for _, base := range slices.Sorted(maps.Keys(entries)) {
			input := disk.File{Folder: dir, Base: base}
			explain(input, c.locator.usualCandidates(input))
			if c.request.Expected != "" {
				explain(input, c.locator.candidates(input))
			}
		}
	}
	for _, orphan := range c.Orphans {
		for _, source := range search.sourcesOf(orphan.Folder) {
			for _, dir := range c.tree.FoldersLike(source) {
				searchFolder(dir)
			}
		}
	}
	for i := 0; i < len(c.found.inputs) && len(c.Orphans) > 0 && c.request.Expected != ""; i++ {
		if input := &c.found.inputs[i]; input.canPair() {
			searchFolder(input.Folder)
		}
	}
	c.Orphans = slices.DeleteFunc(c.Orphans, func(orphan disk.File) bool { return inUse[orphan.ID()] })
	for _, orphan := range c.Orphans {
		c.misspellings[orphan.ID()] = causes[orphan.ID()]
		for _, pattern := range c.request.Exclude {
			if cause := missedBy(pattern, orphan); cause != "" {
				c.misspellings[orphan.ID()] = fmt.Sprintf("its input is gone, and --exclude %s misses it only because of %s", pattern, cause)
			}
		}
	}
}

// missedBy says in what a file's spelling differs from a pattern of --exclude, if that alone keeps them apart.
func missedBy(pattern string, file disk.File) string {
	return text.SpellingCause(func(respell func(string) string) bool { return matches(pattern, file, respell) })
}

// noteMisspelledPatterns adds a note for each pattern of --exclude that matches no input, and would
// but for its spelling. It is no error, since a pattern may be meant for files that are not there today.
func (c *Corpus) noteMisspelledPatterns() {
	for _, pattern := range c.request.Exclude {
		if slices.ContainsFunc(c.found.inputs, func(input Input) bool { return !input.IsStdin() && matches(pattern, input.File, asSpelled) }) {
			continue
		}
		for _, input := range c.Inputs {
			if input.IsStdin() {
				continue
			}
			if cause := missedBy(pattern, input.File); cause != "" {
				c.Notes = append(c.Notes, fmt.Sprintf("--exclude %s matches no input; there is %s, which differs only in %s", pattern, input.Name(), cause))
				break
			}
		}
	}
}
