package expected

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/disk"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// UpdateOptions are the flags that only update has.
type UpdateOptions struct{ DryRun, Missing, Prune, Force bool }

type updater struct {
	*job.Job
	UpdateOptions
	remarks    []string // for each input, what became of its expected file
	lastChange string   // its kind, as it was listed
}

// Update writes the expected files that are new or differ. It reports whether every input was fine
// and, in a dry run, nothing would change.
func Update(ctx context.Context, c *console.Console, s job.Settings, options UpdateOptions) (green bool, err error) {
	s.Files.Paired = true
	j, err := job.Find(ctx, c, s)
	if err != nil {
		return false, err
	}
	u := &updater{Job: j, UpdateOptions: options, remarks: make([]string, len(j.Corpus.Inputs))}
	if err := u.checkPlaces(); err != nil {
		return false, err
	}
	if err := j.Open(ctx, nil); err != nil {
		return false, err
	}
	defer j.Discard()
	u.spareMisspelled()
	for i, row := range j.Rows(ctx, u.updateFile) {
		j.Write(row)
		u.list(row, u.remarks[i])
	}
	if err := j.Err(); err != nil {
		return false, err
	}
	pruneErr := u.handleOrphans(ctx)
	j.Notes.Advise(kept, "If you are sure of the new answers, replace the old ones with:", func() string { return updateCommand(j, "--force") })
	if u.DryRun {
		j.Findings.Advise(u.lastChange, "To make these changes, run:", func() string { return updateCommand(j, u.flags()...) })
	}
	green, err = j.Close(ctx)
	return green && (!u.DryRun || u.lastChange == ""), cmp.Or(err, pruneErr)
}

// checkPlaces finds an answer that cannot be written before the solving starts.
func (u *updater) checkPlaces() error {
	if u.Corpus.HasStdin() {
		return errors.New("standard input has no expected file to update")
	}
	checked := map[*disk.Folder]bool{nil: true}
	for _, file := range u.Corpus.Expected {
		if !u.DryRun && !checked[file.Folder] {
			checked[file.Folder] = true
			if err := output.CheckWritable(file.Folder.Absolute + string(os.PathSeparator)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *updater) updateFile(ctx context.Context, task job.Task, row *pipeline.Row) error {
	file := task.ExpectedFile()
	if err := job.Solve(ctx, task, row); err != nil {
		return err
	}
	old, err := corpus.ReadExpected(file)
	if err != nil {
		return err
	}
	row.Expected = old.Answer
	if old.Answer == row.Answer {
		row.Status = pipeline.Unchanged
		if u.DryRun && u.Prune && len(u.Corpus.Orphans) > 0 {
			row.Fail(pipeline.Unchanged, results.WouldPrune)
		}
		return nil
	}
	if cause := u.Corpus.Misspelling(file); cause != "" && !old.Exists && !u.Force {
		return fmt.Errorf("%s, or write a second file with --force", cause)
	}
	status, was := pipeline.Created, "(none)"
	if old.Exists {
		if u.Missing {
			return pipeline.ErrLeftOut
		}
		status, was = pipeline.Updated, cmp.Or(old.Answer, text.Excerpt(old.Text))
		if reason := u.reasonToKeep(ctx, task, old, row); reason != "" {
			u.remarks[task.Index] = fmt.Sprintf("%s holds %s and not %s, and stays because %s", file.Name(), was, row.Answer, reason)
			return fmt.Errorf("kept %s, which holds %s and not %s, because %s; --force replaces it", file.Name(), was, row.Answer, reason)
		}
	}
	if u.DryRun {
		row.Fail(status, results.DryRun)
	} else if err := output.Write(file.Path(), []byte(row.Answer+"\n")); err != nil {
		return job.Fatal(err)
	}
	row.Status, u.remarks[task.Index] = status, fmt.Sprintf("%s: %s → %s", file.Name(), was, row.Answer)
	return nil
}

// reasonToKeep says why a slip, and not the old file, may be what is wrong.
func (u *updater) reasonToKeep(ctx context.Context, task job.Task, old corpus.Expected, row *pipeline.Row) string {
	if u.Force {
		return ""
	}
	named := kindNamedBy(ctx, task.Input().Path())
	switch {
	case row.Doubtful:
		return "the reading is doubtful"
	case u.Rules != pipeline.Rules{}:
		return "of " + strings.Join(u.RuleFlags(), " ")
	case u.Pool.Kind != 0 && named != 0 && named != u.Pool.Kind:
		return fmt.Sprintf("--puzzle says %v, but the input's path says %v", u.Pool.Kind, named)
	case old.Answer == "" && (!old.IsScrap() || corpus.HoldsPuzzle(ctx, task.ExpectedFile().Path())):
		return "it is some other kind of file"
	}
	return ""
}

// kindNamedBy returns the puzzle that a path names, if any. The smallest board is legal as every
// puzzle, so only the path can make a reader choose.
func kindNamedBy(ctx context.Context, path string) puzzle.Kind {
	reading, _ := new(puzzle.Reader).Parse(ctx, []byte("1 1 1\nA\nA\n"), path)
	return reading.Kind
}

// kept is the kind, on a terminal, of the errors that --force would mend.
const kept = "kept"

func (u *updater) list(row *pipeline.Row, remark string) {
	switch {
	case row.Status.Good() && remark != "":
		u.announce(string(row.Status), remark)
	case !results.Failed(row):
	case remark != "":
		u.Notes.Add(console.Entry{Kind: kept, Style: console.Red, Line: results.Line(row), Brief: remark})
	default:
		u.Notes.Add(results.Entry(row))
	}
}

func (u *updater) announce(done, what string) {
	entry := console.Entry{Kind: done, Style: console.Green, Brief: what}
	if u.DryRun {
		entry.Kind, entry.Style = "would be "+done, console.Yellow
	}
	entry.Line = text.Printable(entry.Kind + ": " + what)
	u.Findings.Add(entry)
	u.lastChange = entry.Kind
}

// flags returns the options that would be in force without --dry-run.
func (o UpdateOptions) flags() (flags []string) {
	if o.Missing {
		flags = append(flags, "--missing")
	}
	if o.Prune {
		flags = append(flags, "--prune")
	}
	if o.Force {
		flags = append(flags, "--force")
	}
	return flags
}
