package job

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/pairing"
	"github.com/batch/batch/pipeline/expected"
)

// isMendable reports whether a row's trouble may lie in its expected file.
func isMendable(row *pipeline.Row) bool {
	return row.Status == pipeline.Wrong || row.Status == pipeline.Missing || row.Status == pipeline.Error ||
		row.OwnExpected
}

// An advisor says how to mend the expected files after a check. Its commands may be run in any order.
type advisor struct {
	files    *corpus.Corpus
	rows     map[string]*pipeline.Row // the mendable ones, by the key of their input
	commands Commands
	list     *console.List
}

// AdviseUpdate ends each kind of failure in a list of a check with the command that mends it.
func (o *Output) AdviseUpdate(ctx context.Context, list *console.List) {
	a := advisor{files: o.job.Corpus, rows: map[string]*pipeline.Row{}, commands: CommandsFor(o.job), list: list}
	for i := range o.mendable {
		a.rows[filetree.Key(o.mendable[i].File)] = &o.mendable[i]
	}
	if !o.ranPool { // a merge knows the shards' rules only from their rows
		a.commands.rules, _ = results.RuleFlags(o.mendable)
	}
	isOwnCount := o.ranPool && o.job.Solver == ""

	// The command for one kind of failure must not replace an answer that differs.
	var careful []string
	if !isOwnCount || o.tally.Files > o.tally.Count(pipeline.OK)+o.tally.Count(pipeline.Missing) {
		careful = []string{"--missing"}
	}
	relocations := a.findRelocations()
	if relocations == nil {
		a.adviseMissingAndOrphans(careful)
	} else {
		a.adviseRelocating(relocations)
	}
	a.adviseWrong(isOwnCount && relocations == nil)
	a.adviseSpoiled(ctx)
}

// rowOf returns the mendable row of the input with an index, which is empty if there is none.
func (a advisor) rowOf(index int) *pipeline.Row {
	if row := a.rows[filetree.Key(a.files.Inputs[index].Name())]; row != nil {
		return row
	}
	return &pipeline.Row{}
}

// failedInputs returns the indexes of the inputs whose rows have a status.
func (a advisor) failedInputs(status pipeline.Status) (indexes []int) {
	if len(a.rows) == 0 {
		return nil
	}
	for i := range a.files.ExpectedFiles {
		if a.rowOf(i).Status == status && !a.files.Inputs[i].IsStream {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (a advisor) adviseMissingAndOrphans(flags []string) {
	a.list.Advise(string(pipeline.Missing), "They have no expected files. To write those, run:",
		func() string { return a.commands.Update(flags...) })
	a.list.Advise(string(pipeline.Orphan), "Restore their inputs, or delete these files with:",
		func() string { return a.commands.prune(a.files.Orphans(), flags...) })
}

// adviseRelocating gives the missing files and the orphans one command, since an update that came
// before the moves would delete the very files that are to move.
func (a advisor) adviseRelocating(relocations []relocation) {
	isRelocated := map[string]bool{}
	var outdated []string
	for _, r := range relocations {
		isRelocated[r.from], isRelocated[r.to] = true, true
		if r.answerDiffers && a.commands.rules == nil {
			outdated = append(outdated, r.input)
		}
	}
	orphans := slices.DeleteFunc(a.files.Orphans(), func(o pairing.Leftover) bool { return isRelocated[o.Path()] })
	isStillMissing := func(index int) bool { return !isRelocated[a.files.ExpectedFiles[index].Path()] }

	const moveThem = "Inputs have moved without their answers. Move those too"
	sentence, commands := moveThem, []string{moveCommand(relocations)}
	if outdated != nil {
		sentence += ", then replace the ones that no longer fit"
		commands = append(commands, a.commands.updateOnly(outdated, "--verify"))
	}
	if slices.ContainsFunc(a.failedInputs(pipeline.Missing), isStillMissing) {
		sentence += ", then write the files that are still missing"
		commands = append(commands, a.commands.Update("--missing"))
	}
	if len(orphans) > 0 {
		sentence += ", then delete the files whose inputs are gone"
		commands = append(commands, a.commands.prune(orphans, "--missing"))
	}
	command := strings.Join(commands, " && ")
	if runtime.GOOS == "windows" { // its shells have no command in common that moves files
		sentence, command = moveThem, ""
	}
	for _, status := range []pipeline.Status{pipeline.Missing, pipeline.Orphan} {
		a.list.Advise(string(status), sentence+":", func() string { return command })
	}
}

// adviseWrong names the wrong files one by one, unless it is safe to update the whole job. Under a solver
// it is not, since that could also replace an answer on which the solver and the jury agree.
func (a advisor) adviseWrong(mayUpdateAll bool) {
	var paths []string
	for _, i := range a.failedInputs(pipeline.Wrong) {
		if row := a.rowOf(i); row.Answer != "" && !row.OwnExpected {
			paths = append(paths, a.files.Inputs[i].Path())
		}
	}
	const mostPaths = 20
	const replace = "If it is the expected files that are out of date, replace them with:"
	if paths == nil || a.commands.rules != nil { // with other rules, update would keep the files
		return
	}
	if !mayUpdateAll && len(paths) > mostPaths {
		paths = shortened(paths)
	}
	switch {
	case mayUpdateAll:
		a.list.Advise(string(pipeline.Wrong), replace, func() string { return a.commands.Update("--verify") })
	case len(paths) <= mostPaths:
		a.list.Advise(string(pipeline.Wrong), replace, func() string { return a.commands.updateOnly(paths, "--verify") })
	default:
		a.list.Advise(string(pipeline.Wrong), "To see whether it is the expected files that are out of date, run:",
			func() string { return a.commands.Update("--dry-run") })
	}
}

// adviseSpoiled is for the errors whose expected files have lost their answers.
func (a advisor) adviseSpoiled(ctx context.Context) {
	var paths []string
	for _, i := range a.failedInputs(pipeline.Error) {
		if expected.IsSpoiled(ctx, a.files.ExpectedFiles[i]) {
			paths = append(paths, a.files.Inputs[i].Path())
		}
	}
	if paths == nil {
		return
	}
	flags := []string{"--verify"}
	if a.commands.rules != nil { // with which update keeps even a file that holds no answer
		flags = append(flags, "--force")
	}
	a.list.Advise(string(pipeline.Error), "Where an expected file holds no single number, write it anew with:",
		func() string { return a.commands.updateOnly(paths, flags...) })
}
