package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/expected"
)

// Changes lists what an update does to the expected files.
type Changes struct {
	out      *Output
	updater  *expected.Updater
	files    *corpus.Corpus
	commands Commands
	lastKind string // of the last change that was listed
}

// NewChanges is for the updater of an output's job.
func NewChanges(out *Output, updater *expected.Updater) *Changes {
	return &Changes{out: out, updater: updater, files: out.job.Corpus, commands: CommandsFor(out.job)}
}

// kept is the kind, on a terminal, of the errors that --force would mend.
const kept = "kept"

// List lists the changes and the failures of a block.
func (c *Changes) List(block pipeline.Block) {
	for i := range block.Rows {
		row, index := &block.Rows[i], block.First+i
		change, file := c.updater.Changes[index], c.files.ExpectedFiles[index]
		switch {
		case row.Status == pipeline.Created || row.Status == pipeline.Updated:
			c.announce(string(row.Status), fmt.Sprintf("%s: %s → %s", file.Name(), change.Old, row.Answer))
		case change.KeptBecause != "":
			brief := fmt.Sprintf("%s holds %s and not %s, and stays because %s", file.Name(), change.Old, row.Answer,
				change.KeptBecause)
			c.out.Notes.Add(console.Entry{Kind: kept, Style: console.Red, Line: results.Line(row), Brief: brief})
		case row.Status.Failed():
			c.out.Notes.Add(results.Entry(row))
		}
	}
}

func (c *Changes) announce(done, what string) {
	entry := console.Entry{Kind: done, Style: console.Green, Brief: what}
	if c.updater.Options.DryRun {
		entry.Kind, entry.Style = "would be "+done, console.Yellow
	}
	entry.Line = text.Printable(entry.Kind + ": " + what)
	c.out.Results.Add(entry)
	c.lastKind = entry.Kind
}

// Any reports whether a file has changed, or would have in a dry run.
func (c *Changes) Any() bool { return c.lastKind != "" }

// HandleLeftovers prunes the orphans if that is asked for and safe, and lists the leftovers that stay.
func (c *Changes) HandleLeftovers(ctx context.Context) (err error) {
	var deleted []pairing.Leftover
	fate := "not pruned, since the input may have moved or come back"
	switch {
	case !c.updater.Options.Prune:
		fate = "--prune deletes it"
	case c.files.Request.Shard.Count > 0:
		fate = "not pruned, since the run is sharded"
	case ctx.Err() != nil || !c.out.tally.Green() || c.out.CheckFilter() != nil:
		fate = "not pruned, since not every file was solved"
	case len(c.files.Leftovers) > 0:
		deleted, err = c.updater.DeleteOrphans(ctx)
	}
	isDeleted := map[string]bool{}
	for _, orphan := range deleted {
		isDeleted[orphan.Name()] = true
		c.announce("pruned", orphan.Name()+": "+orphan.Answer+" → (none)")
	}
	for i, row := range expected.LeftoverRows(c.files) {
		if !isDeleted[row.File] {
			c.out.Results.Add(c.entryOfLeftover(c.files.Leftovers[i], row, fate))
		}
	}
	return err
}

// entryOfLeftover says why a leftover stays. fate is the reason for one that is prunable.
func (c *Changes) entryOfLeftover(leftover pairing.Leftover, row pipeline.Row, fate string) console.Entry {
	switch {
	case !leftover.IsOrphan():
		return results.Entry(&row)
	case leftover.IsPrunable:
		row.Message = "its input is gone; " + fate
		return results.Entry(&row)
	case leftover.PrunedWith != "":
		row.Message = "its input is gone; --prune deletes it only if its folder is named"
	default:
		row.Message = "its input is gone; --prune leaves it, since it may belong to an input that was not asked for"
	}
	brief := results.Entry(&row).Brief // a terminal gets one command for all, below the list
	row.Message += "; to delete it, run: " + c.commands.prune([]pairing.Leftover{leftover})
	entry := results.Entry(&row)
	entry.Brief = brief
	return entry
}

// Advise ends the lists with the commands to run next.
func (c *Changes) Advise() {
	out, options := c.out, c.updater.Options
	var flags []string
	if options.Force {
		flags = append(flags, "--force")
	}
	if options.Missing {
		flags = append(flags, "--missing")
	}
	out.Notes.Advise(kept, "If you are sure of the new answers, replace the old ones with:",
		func() string { return c.commands.Update("--force") })

	orphans := c.files.Orphans()
	if options.Prune { // the others are deleted, or stay for a reason that no command changes
		orphans = slices.DeleteFunc(orphans, func(orphan pairing.Leftover) bool { return orphan.IsPrunable })
	}
	if len(orphans) > 0 {
		out.Results.Advise(string(pipeline.Orphan), "Restore their inputs, or delete these files with:",
			func() string { return c.commands.prune(orphans, flags...) })
	}

	if options.DryRun {
		if options.Prune {
			flags = append(flags, "--prune")
		}
		out.Results.Advise(c.lastKind, "To make these changes, run:",
			func() string { return c.commands.Update(flags...) })
	}
}
