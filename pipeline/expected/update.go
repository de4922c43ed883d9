package expected

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/corpus/search"
	"github.com/batch/batch/pipeline/disk"
	"github.com/batch/batch/pipeline/puzzle"
)

// Update solves the puzzles at some paths, and writes the expected files that are new or differ, as
// batch update does without flags. It yields a row for each input.
func Update(ctx context.Context, pool pipeline.Pool, o pipeline.Options, paths []string) iter.Seq[pipeline.Row] {
	return func(yield func(pipeline.Row) bool) {
		job, err := findSuite(ctx, pool, o, paths)
		var updater *Updater
		if err == nil {
			updater, err = NewUpdater(job, UpdateOptions{})
		}
		if err != nil {
			yield(errorRow(err))
			return
		}
		job.Rows(ctx, updater.Work)(yield)
	}
}

// UpdateOptions are the flags that only batch update has.
type UpdateOptions struct{ DryRun, Missing, Prune, Force bool }

// An Updater writes the expected files of a job whose corpus is paired.
type Updater struct {
	Options UpdateOptions
	// Changes says for each input what became of its expected file, once the input has its row.
	Changes []Change

	job         *pipeline.Job
	hasPrunable bool
}

// A Change is to one expected file. It is zero if the file needed none.
type Change struct {
	Old     string // what the file held, for people
	Created string // the answer, if the file is new
	// KeptBecause, if set, says why the change was not made. UpdateOptions.Force would make it.
	KeptBecause string
}

// NewUpdater finds an answer that cannot be written before the solving starts.
func NewUpdater(job *pipeline.Job, o UpdateOptions) (*Updater, error) {
	if job.Corpus.HasStdin() {
		return nil, ErrStdin
	}
	checked := ""
	for _, file := range job.Corpus.ExpectedFiles {
		if o.DryRun || file.IsZero() || file.Folder.Absolute == checked {
			continue
		}
		checked = file.Folder.Absolute
		if err := disk.CheckWritable(checked + string(os.PathSeparator)); err != nil {
			return nil, err
		}
	}
	u := &Updater{Options: o, job: job, Changes: make([]Change, len(job.Corpus.Inputs))}
	u.hasPrunable = slices.ContainsFunc(job.Corpus.Leftovers, func(l pairing.Leftover) bool { return l.IsPrunable })
	return u, nil
}

// Work is the [pipeline.Work] of updating one input's expected file.
func (u *Updater) Work(ctx context.Context, w *pipeline.Worker, index int, row *pipeline.Row) error {
	file, change := u.job.Corpus.ExpectedFiles[index], &u.Changes[index]
	var old pairing.Expected
	var err error
	readOld := func() {
		if !file.IsZero() {
			old, err = pairing.ReadExpected(ctx, file)
		}
	}
	if err := u.job.SolveWith(ctx, w, index, row, readOld); err != nil {
		return err
	}
	if old.Answer != row.Answer { // the count may have taken long, and what is replaced must be as it is now
		readOld()
	}
	row.Expected = old.Answer
	switch {
	case err != nil:
		return err
	case old.Answer == row.Answer:
		row.Status = pipeline.Unchanged
		if u.Options.DryRun && u.Options.Prune && u.hasPrunable {
			row.MarkWouldPrune()
		}
		return nil
	case !old.Exists:
		row.Status, change.Old, change.Created = pipeline.Created, "(none)", row.Answer
	case u.Options.Missing:
		return pipeline.ErrLeftOut
	default:
		row.Status, change.Old = pipeline.Updated, cmp.Or(old.Answer, quoteContent(old.Text))
		kept := fmt.Sprintf("kept %s, which holds %s and not %s", file.Name(), change.Old, row.Answer)
		if err := disk.CheckWritable(file.Path()); err != nil { // a rename would replace even a read-only file
			return fmt.Errorf("%s: %w", kept, errors.Unwrap(err))
		}
		change.KeptBecause = u.reasonToKeep(&u.job.Corpus.Inputs[index], old)
		if change.KeptBecause != "" {
			return fmt.Errorf("%s, because %s; --force replaces it", kept, change.KeptBecause)
		}
	}
	if u.Options.DryRun {
		row.MarkNotWritten()
	} else if err := disk.Write(file.Path(), []byte(row.Answer+"\n")); err != nil {
		return pipeline.Fatal(err)
	}
	return nil
}

// reasonToKeep says why a slip, and not the old file, may be what is wrong.
func (u *Updater) reasonToKeep(input *search.Input, old pairing.Expected) string {
	asked, named := u.job.Pool.Kind, puzzle.KindNamedBy(input.Path())
	switch {
	case u.Options.Force:
	case u.job.Options.Rules != pipeline.Rules{}:
		return "of " + strings.Join(u.job.Options.Flags(), " ")
	case asked != 0 && named != 0 && named != asked && u.job.Options.Only == 0:
		return fmt.Sprintf("--puzzle says %v, but the input's path says %v", asked, named)
	case old.Answer == "" && !wasOnceAnAnswer(old.Text):
		return "it is some other kind of file"
	}
	return ""
}

// IsSpoiled reports whether an expected file holds no answer, but only something that an update replaces.
func IsSpoiled(ctx context.Context, file filetree.File) bool {
	if file.IsZero() {
		return false
	}
	content, _ := pairing.ReadExpected(ctx, file) // one that cannot be read is not known to be so
	return content.Exists && content.Answer == "" && wasOnceAnAnswer(content.Text)
}

// wasOnceAnAnswer reports whether some text is what a slip or a git merge leaves of an expected file.
func wasOnceAnAnswer(text string) bool {
	return isConflict(text) || isShortLine(text) && !puzzle.IsPuzzle([]byte(text))
}

// isShortLine reports whether some text is so short that printing it loses nothing.
func isShortLine(text string) bool { return len(text) <= 40 && !strings.ContainsAny(text, "\r\n") }

// isConflict reports whether some text is git's conflict markers around nothing but numbers.
func isConflict(text string) bool {
	for line := range strings.Lines(text) {
		isMarker := slices.Contains([]string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"}, line[:min(len(line), 7)])
		if _, isNumber := pairing.ParseAnswer(line); !isMarker && !isNumber && strings.TrimSpace(line) != "" {
			return false
		}
	}
	return strings.Contains(text, "<<<<<<<") && strings.Contains(text, ">>>>>>>")
}
