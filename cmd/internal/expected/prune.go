package expected

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// spareMisspelled takes the orphans that only a spelling has made out of the corpus. Each may be the
// only copy of a jury's answer.
func (u *updater) spareMisspelled() {
	u.Corpus.Orphans = slices.DeleteFunc(u.Corpus.Orphans, func(orphan disk.File) bool {
		cause := u.Corpus.Misspelling(orphan)
		if cause != "" {
			u.listSpared(orphan, cause)
		}
		return cause != ""
	})
}

// handleOrphans deletes only after a whole, clean run: anything less may be why inputs seem gone.
func (u *updater) handleOrphans(ctx context.Context) error {
	switch {
	case len(u.Corpus.Orphans) == 0:
	case !u.Prune:
		u.listOrphans("--prune deletes it")
		u.Findings.Advise(string(results.Orphan), "Restore their inputs, or delete them with:",
			func() string { return updateCommand(u.Job, append(u.flags(), "--prune")...) })
	case u.Files.Shard.Count > 0:
		u.listOrphans("not pruned, since the run is sharded")
	case ctx.Err() != nil || !u.Tally.Green():
		u.listOrphans("not pruned, since not every file was solved")
	default:
		return u.prune(ctx)
	}
	return nil
}

func (u *updater) listOrphans(fate string) {
	for _, orphan := range u.Corpus.Orphans {
		row := pipeline.Row{File: orphan.Name(), Status: results.Orphan, Message: "its input is gone; " + fate}
		u.Findings.Add(results.Entry(&row))
	}
}

// prune looks at the disk again first, since an input may have come back while the others were solved.
func (u *updater) prune(ctx context.Context) error {
	stillOrphans, err := u.Corpus.OrphansNow(ctx)
	if err != nil {
		return fmt.Errorf("nothing was pruned, since the files changed during the run: %w", err)
	}
	for _, orphan := range u.Corpus.Orphans {
		if stillOrphans[orphan.Path()] {
			if err := u.delete(orphan); err != nil {
				return err
			}
			continue
		}
		u.listSpared(orphan, "it is no orphan any more")
	}
	return nil
}

func (u *updater) listSpared(orphan disk.File, reason string) {
	brief := orphan.Name() + ": " + reason
	u.Findings.Add(console.Entry{Kind: "not pruned", Style: console.Yellow, Line: text.Printable("not pruned: " + brief), Brief: brief})
}

func (u *updater) delete(orphan disk.File) error {
	old, err := corpus.ReadExpected(orphan)
	if err == nil && !u.DryRun {
		err = os.Remove(orphan.Path())
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("cannot delete %s: %w", orphan.Name(), disk.Cause(err))
	}
	u.announce("pruned", orphan.Name()+": "+old.Answer+" → (none)")
	return nil
}
