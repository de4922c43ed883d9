package history

import (
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/pipeline"
)

// advise gives each finding that needs one its next step.
func (r *Report) advise() {
	byStatus, accepting := map[pipeline.Status]console.Advice{}, map[Kind]string{}
	for _, kind := range Acceptable {
		accepting[kind] = r.acceptCommand(kind)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		advice := console.Advice{Command: accepting[f.Kind]}
		switch {
		case f.Kind == Failed:
			if _, known := byStatus[f.Status]; !known {
				byStatus[f.Status] = r.adviceOnFailure(f)
			}
			advice = byStatus[f.Status]
		case f.Kind == Damaged && f.Red:
			advice.Sentence = "Restore that file from a copy, or run the job again. If the damage stays, accept it:"
			advice.Command = r.acceptCommand()
		case f.Kind == Damaged:
			advice.Sentence = "Restore that file from a copy, or delete its run's folder, which later runs do not need."
		}
		f.advice, f.Command = advice.Sentence, advice.Command
	}
}

// acceptCommand is empty for a run that was not recorded, since it would accept another.
func (r *Report) acceptCommand(only ...Kind) string {
	if r.isTrial {
		return ""
	}
	words := []string{"batch", "history", "accept", shell.Path(r.history.Dir)}
	for _, kind := range only {
		words = append(words, "--finding", string(kind))
	}
	return shell.Command(words...)
}

// adviceOnFailure is for the first finding of its status.
func (r *Report) adviceOnFailure(f *Finding) console.Advice {
	run := r.Finished
	switch advice, isGiven := run.Advice[string(f.Status)]; {
	case isGiven:
		return advice
	case f.Status.IsLeftover() && run.looksForOrphans(): // its message has the cure
		return console.Advice{}
	case f.Status.IsLeftover():
		return console.Advice{Sentence: "Only a check can see whether they are gone, so record one."}
	}
	lastFailed := "--last-failed " + shell.Command(shell.Path(r.history.Dir))
	advice := console.Advice{Sentence: "To check only these files again", Command: "batch check " + lastFailed}
	needsCheck := run.Checked || f.Solver != "" || f.Status == pipeline.Wrong || f.Status == pipeline.Missing
	if file := shell.Command(shell.Path(f.File)); !needsCheck {
		advice = console.Advice{Sentence: "To try one of them again", Command: "batch run " + file}
	} else if r.isTrial {
		advice = console.Advice{Sentence: "To check one of them again", Command: "batch check " + file}
	}
	advice.Command = strings.TrimSpace(advice.Command + " " + shell.Command(run.Flags...))
	if f.Solver != "" && !hasFlag(run.Flags, "--exec", "--source") {
		advice.Sentence += ", add your solver's --exec or --source to:"
	} else {
		advice.Sentence += ", run:"
	}
	return advice
}

func hasFlag(flags []string, names ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		return slices.Contains(names, name)
	})
}

// adviseAccepting ends a report that has findings to accept.
func (r *Report) adviseAccepting() (advice, command string) {
	counts := countKinds(r.Findings)
	found := slices.DeleteFunc(slices.Clone(Acceptable), func(kind Kind) bool { return counts[kind] == 0 })
	switch {
	case len(found) == 0 || r.isTrial:
		return "", ""
	case r.Run != r.Finished:
		return "If these changes are meant, accept them once the next run has finished:", r.acceptCommand(found...)
	case counts[Vanished] > 0 && counts[New] >= r.Run.FileCount:
		const sentence = "The run shares no file with the baseline. Check its folder, its paths and its solver. " +
			"Only if they are right, accept the change:"
		return sentence, r.acceptCommand(found...)
	case len(found) > 1:
		return "If these changes are meant, accept them. Leave out each kind that is not:", r.acceptCommand(found...)
	}
	// Accepting the whole run would also make its time the baseline, and so hide a slowdown that is just beginning.
	return "If this change is meant, accept it:", r.acceptCommand(found...)
}
