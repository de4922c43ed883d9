package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline"
)

// UpdateOptions are the flags that only update has.
type UpdateOptions struct{ DryRun, Prune, Force bool }

type updater struct {
	*job
	UpdateOptions
	changed bool
}

// Update writes the expected files that are new or differ. It reports whether every input
// was fine and, in a dry run, nothing would change.
func Update(ctx context.Context, c *console.Console, s Settings, options UpdateOptions) (green bool, err error) {
	j, err := newJob(ctx, c, s, true)
	if err != nil {
		return false, err
	}
	if j.corpus.HasStdin() {
		return false, errors.New("standard input has no expected file to update")
	}
	u := &updater{job: j, UpdateOptions: options}
	orphans, err := j.corpus.Orphans(ctx)
	if err := cmp.Or(err, u.checkFolders()); err != nil {
		return false, err
	}
	j.process, j.tell = u.update, u.tellChange
	green, err = j.run(ctx, func() { u.handleOrphans(ctx, orphans) })
	return green && (!u.DryRun || !u.changed), err
}

// checkFolders finds a folder that cannot be written before the solving starts.
func (u *updater) checkFolders() error {
	checked := map[*folder.Folder]bool{nil: true}
	for _, file := range u.corpus.Expected {
		if !u.DryRun && !checked[file.Folder] {
			checked[file.Folder] = true
			if err := output.CheckWritable(file.Folder.Absolute + string(os.PathSeparator)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *updater) update(ctx context.Context, worker *pipeline.Worker, index int) (row results.Row, err error) {
	if row, err = u.solve(ctx, worker, index); err != nil {
		return row, err
	}
	file := u.corpus.Expected[index]
	old, err := expected.Read(file)
	if err != nil {
		return row, err
	}
	if row.Expected = old.Answer; old.Answer == row.Answer {
		row.Status = results.Unchanged
		return row, nil
	}
	status, was := results.Created, "(none)"
	if old.Exists {
		status, was = results.Updated, cmp.Or(old.Answer, text.Excerpt(old.Text))
		if reason := u.reasonToKeep(ctx, file, old, &row); reason != "" {
			return row, fmt.Errorf("kept %s, which holds %s and not %s, because %s; --force replaces it", file.Name(), was, row.Answer, reason)
		}
	}
	if !u.DryRun {
		if err := output.Write(file.Path(), []byte(row.Answer+"\n")); err != nil {
			return row, fatalError{err}
		}
	}
	row.Status, row.Change = status, fmt.Sprintf("%s: %s → %s", file.Name(), was, row.Answer)
	return row, nil
}

// reasonToKeep says why a slip, and not the old file, may be what is wrong.
func (u *updater) reasonToKeep(ctx context.Context, file folder.File, old expected.Content, row *results.Row) string {
	switch {
	case u.Force:
		return ""
	case row.Doubtful:
		return "the reading is doubtful"
	case u.Rules != Rules{}:
		return "of " + strings.Join(u.Rules.flags(), " ")
	case old.Answer == "" && (!old.IsScrap() || expected.HoldsPuzzle(ctx, file.Path())):
		return "it is some other kind of file"
	}
	return ""
}

func (u *updater) tellChange(row *results.Row) {
	u.noteFailure(row)
	if row.Change != "" {
		u.announce(string(row.Status), row.Change)
	}
}

func (u *updater) announce(done, what string) {
	if u.changed = true; u.DryRun {
		done = "would be " + done
	}
	u.findings = appendLine(u.findings, text.Printable(done+": "+what))
}

// handleOrphans deletes only after a whole, clean run: anything less may be why inputs seem gone.
func (u *updater) handleOrphans(ctx context.Context, orphans []folder.File) {
	var kept string
	switch {
	case !u.Prune:
		kept = "--prune deletes it"
	case u.Files.Shard.Count > 0:
		kept = "not pruned, since the run is sharded"
	case ctx.Err() != nil || !u.tally.Green():
		kept = "not pruned, since not every file was solved"
	}
	for _, orphan := range orphans {
		if kept != "" {
			u.findings = appendLine(u.findings, text.Printable("orphan: "+orphan.Name()+": its input is gone; "+kept))
			continue
		}
		old, err := expected.Read(orphan)
		if err == nil && !u.DryRun {
			err = os.Remove(orphan.Path())
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			u.fatal = fmt.Errorf("cannot delete %s: %w", orphan.Name(), output.Cause(err))
			return
		}
		u.announce("pruned", orphan.Name()+": "+old.Answer+" → (none)")
	}
}
