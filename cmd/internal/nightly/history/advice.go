package history

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// advise gives each finding that needs one its next step.
func (r *Report) advise() {
	byStatus := map[pipeline.Status]console.Advice{}
	accepting := map[Kind]string{}
	for _, kind := range Acceptable {
		accepting[kind] = r.acceptCommand(kind)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		var advice console.Advice
		switch f.Kind {
		case Failed:
			if _, known := byStatus[f.status]; !known {
				byStatus[f.status] = r.adviceOnFailure(f)
			}
			advice = byStatus[f.status]
		case Damaged:
			advice = r.adviceOnDamage(f)
		default:
			advice.Command = accepting[f.Kind]
		}
		f.advice, f.Command = advice.Sentence, advice.Command
	}
}

func (r *Report) dir() string { return shell.Path(r.history.Dir) }

func (r *Report) acceptCommand(only ...Kind) string {
	words := []string{"batch", "history", "accept", r.dir()}
	for _, kind := range only {
		words = append(words, "--finding", string(kind))
	}
	return shell.Command(words...)
}

// adviceOnFailure is for the first finding of its status.
func (r *Report) adviceOnFailure(f *Finding) console.Advice {
	run := r.standing[max(0, slices.IndexFunc(r.standing, func(run *Run) bool { return run.Counts[Failed] > 0 }))]
	if run.Stranger != "" {
		return console.Advice{Sentence: "First run the job as before, since these may have failed for the same reason."}
	}
	if advice, given := run.Advice[string(f.status)]; given {
		return advice
	}
	switch {
	case f.status == pipeline.Orphan && run.Checked && !run.isAdded(): // its message has the cure
		return console.Advice{}
	case f.status == pipeline.Orphan:
		return console.Advice{Sentence: "Only a check can see whether they are gone, so record one."}
	}
	if !run.Checked && f.Solver == "" && f.status != pipeline.Wrong && f.status != pipeline.Missing {
		first := r.Findings[slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Kind == Failed })]
		return console.Advice{Sentence: "To try one of them again, run:", Command: shell.Command(slices.Concat([]string{"batch", "run"}, run.Flags, []string{first.File})...)}
	}
	advice := console.Advice{Sentence: "To check only these files again, run:", Command: shell.Command(slices.Concat([]string{"batch", "check", "--last-failed", r.dir()}, run.Flags)...)}
	namesSolver := func(flag string) bool {
		return strings.HasPrefix(flag, "--exec=") || strings.HasPrefix(flag, "--source=")
	}
	if f.Solver != "" && !slices.ContainsFunc(run.Flags, namesSolver) {
		advice.Sentence = "To check only these files again, add your solver's --exec or --source to:"
	}
	return advice
}

func (r *Report) adviceOnDamage(f *Finding) console.Advice {
	run := r.runs[f.Since]
	stands := slices.Contains(r.standing, run)
	switch h := r.history; {
	case run == nil || !stands && run != r.Run:
		return console.Advice{Sentence: "Restore that file from a copy, or delete its run's folder, which later runs do not need."}
	case stands && h.verify(run) == nil: // it is the baseline or an acceptance
		return console.Advice{Sentence: "Restore that file from a copy, or once no file fails, make the latest run the baseline:", Command: r.acceptCommand()}
	case verify(h.path(run.ID, resultsFile), run.ResultsChecksum) == nil:
		return console.Advice{
			Sentence: "Restore that file from a copy, or record the run again from its results:",
			Command:  shell.Command("batch", "history", "add", r.dir(), filepath.Join(r.dir(), runName(run.ID), resultsFile), "--machine", run.Machine),
		}
	}
	return console.Advice{Sentence: "Restore that file from a copy, or run the job again."}
}

// flagsOf returns the flags that rows must have been counted with, for a run whose own are not known.
func flagsOf(rows []pipeline.Row) []string {
	flags := []string{}
	for _, kind := range puzzle.Kinds() {
		i := slices.IndexFunc(rows, func(row pipeline.Row) bool { return row.Puzzle == kind.String() && row.Move != "" })
		if i < 0 {
			continue
		}
		row, own := &rows[i], puzzle.Puzzle{Kind: kind, Param: 1}.Problem()
		if piece, _, _ := strings.Cut(own.Move.String(), ":"); !strings.HasPrefix(row.Move, piece) { // a rook's reach is the file's
			flags = append(flags, "--move="+row.Move)
		}
		switch row.Modulus {
		case own.Modulus:
		case 0:
			flags = append(flags, "--exact")
		default:
			flags = append(flags, fmt.Sprint("--mod=", row.Modulus))
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// adviseAccepting ends a report that has findings to accept.
func (r *Report) adviseAccepting() (advice, command string) {
	has := func(kind Kind) bool {
		return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
	}
	found := slices.DeleteFunc(slices.Clone(Acceptable), func(kind Kind) bool { return !has(kind) })
	switch {
	case len(found) == 0:
		return "", ""
	case r.Run != r.Finished():
		return "If these changes are meant, accept them once the next run has finished:", r.acceptCommand(found...)
	case r.Run.Stranger != "" && has(Failed):
		return "Only if this run is how the job should be from now on, accept its changes:", r.acceptCommand(found...)
	case r.Run.Stranger != "":
		return "Only if this run is how the job should be from now on, make it the baseline:", r.acceptCommand()
	case has(Failed):
		return "If the other changes are meant, accept them:", r.acceptCommand(found...)
	case len(r.Run.slowerElsewhere()) > 0: // the whole run would take that slowdown with it
		return "If these changes are meant, accept them:", r.acceptCommand(found...)
	case len(found) > 1:
		return "If all these changes are meant, make this run the baseline. To accept only one kind, add --finding and its name:", r.acceptCommand()
	}
	return "If these changes are meant, make this run the baseline:", r.acceptCommand()
}
