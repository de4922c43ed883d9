package expected

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/disk"
)

// DeleteOrphans deletes the corpus's prunable orphans, unless this is a dry run, and returns them. It looks at
// the disk again first, since an input may have come back while the others were solved. It spares one
// whose name was just given another answer elsewhere, since its input may only have moved.
//
// Call it only after a whole run in which no file failed. Anything less may be why inputs seem gone.
func (u *Updater) DeleteOrphans(ctx context.Context) (deleted []pairing.Leftover, err error) {
	now, err := corpus.Find(ctx, u.job.Corpus.Request)
	if err != nil {
		return nil, fmt.Errorf("nothing was pruned, since the files changed during the run: %w", err)
	}
	wasPrunable := map[string]bool{}
	for _, leftover := range u.job.Corpus.Leftovers {
		wasPrunable[leftover.Name()] = leftover.IsPrunable
	}
	created := map[string][]string{}
	for i, change := range u.Changes {
		if change.Created != "" {
			test := nameBeforeDot(u.job.Corpus.ExpectedFiles[i])
			created[test] = append(created[test], change.Created)
		}
	}
	for _, leftover := range now.Leftovers {
		answers := created[nameBeforeDot(leftover.File)]
		isContradicted := answers != nil && !slices.Contains(answers, leftover.Answer)
		if !leftover.IsPrunable || !wasPrunable[leftover.Name()] || isContradicted {
			continue
		}
		if !u.Options.DryRun {
			err := os.Remove(leftover.Path())
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return deleted, fmt.Errorf("cannot delete %s: %w", leftover.Name(), disk.Cause(err))
			}
		}
		deleted = append(deleted, leftover)
	}
	return deleted, nil
}

// nameBeforeDot is the same for the expected files of one test in any layout, such as 1.out and 1.in.a.
func nameBeforeDot(file filetree.File) string {
	name, _, _ := strings.Cut(filepath.Base(file.Path()), ".")
	return filetree.Key(name)
}
