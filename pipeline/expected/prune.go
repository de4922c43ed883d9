package expected

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/disk"
)

// DeleteOrphans deletes the corpus's orphans, unless this is a dry run, and returns them. It looks at
// the disk again first, since an input may have come back while the others were solved.
//
// Call it only after a whole run in which no file failed. Anything less may be why inputs seem gone.
func (u *Updater) DeleteOrphans(ctx context.Context) (deleted []corpus.Leftover, err error) {
	now, err := corpus.Find(ctx, u.Corpus.Request)
	if err != nil {
		return nil, fmt.Errorf("nothing was pruned, since the files changed during the run: %w", err)
	}
	wasOrphan := map[string]bool{}
	for _, leftover := range u.Corpus.Leftovers {
		wasOrphan[leftover.Name()] = leftover.IsOrphan()
	}
	for _, leftover := range now.Leftovers {
		if !leftover.IsOrphan() || !wasOrphan[leftover.Name()] {
			continue
		}
		if !u.DryRun {
			if err := os.Remove(leftover.Path()); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return deleted, fmt.Errorf("cannot delete %s: %w", leftover.Name(), disk.Cause(err))
			}
		}
		deleted = append(deleted, leftover)
	}
	return deleted, nil
}
