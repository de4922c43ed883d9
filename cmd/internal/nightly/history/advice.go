package history

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// advise gives each finding that needs one its next step.
func (r *Report) advise() {
	known := sync.OnceValue(func() map[results.Key]*file { return byKey(r.state.Files) }) // a green run needs none
	accepting := map[FindingKind]string{}
	rechecks := map[pipeline.Status]console.Advice{} // each names the first file of its status
	for _, kind := range Acceptable {
		accepting[kind] = r.acceptCommand(kind)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		advice := console.Advice{Command: accepting[f.Kind]}
		switch {
		case f.Kind == Failed && r.hasOwnAdvice(f, known()[f.key()]):
			advice = r.Finished.Advice[string(f.Status)]
		case f.Kind == Failed:
			if _, isMade := rechecks[f.Status]; !isMade {
				rechecks[f.Status] = r.adviceOnFailure(f)
			}
			advice = rechecks[f.Status]
		case f.Kind == Damaged && f.Red:
			advice.Sentence = "Restore that file from a copy, or run the job again. If the damage stays, accept it:"
			advice.Command = r.acceptCommand()
		case f.Kind == Damaged && r.isNeeded(f.Since):
			advice.Sentence = "Restore that file from a copy. Keep its run's folder, since no later run holds a state."
		case f.Kind == Damaged:
			advice.Sentence = "Restore that file from a copy, or delete its run's folder, which later runs do not need."
		}
		f.advice, f.Command = advice.Sentence, advice.Command
	}
}

// hasOwnAdvice reports whether the run's command had advice that fits a failed file, which may be unknown.
// Replacing an expected file does not fit a solver that has passed the same puzzle, or has never passed the job.
func (r *Report) hasOwnAdvice(f *Finding, known *file) bool {
	_, isGiven := r.Finished.Advice[string(f.Status)]
	if f.Status != pipeline.Wrong || f.Solver == "" {
		return isGiven
	}
	hasPassed := known != nil && known.Answer != ""
	return isGiven && !hasPassed && r.state.BaselineRun != 0
}

// isNeeded reports whether the next run may read a run's folder. An old format's state lies in several.
func (r *Report) isNeeded(id int) bool {
	return id >= r.state.LastRun || r.Finished == nil || r.Finished.hasOldState()
}

// acceptCommand is empty for a run that was not recorded, since it would accept another.
func (r *Report) acceptCommand(only ...FindingKind) string {
	if r.isTrial {
		return ""
	}
	id := cmp.Or(r.Finished, r.Run).ID
	words := []string{"batch", "history", "accept", shell.Path(r.history.Dir), "--run", strconv.Itoa(id)}
	for _, kind := range only {
		words = append(words, "--finding", string(kind))
	}
	return shell.Command(words...)
}

// adviceOnFailure is for the first finding of its status.
func (r *Report) adviceOnFailure(f *Finding) console.Advice {
	run := r.Finished
	switch {
	case f.Status.IsLeftover() && run.looksForOrphans(): // its message has the cure
		return console.Advice{}
	case f.Status.IsLeftover():
		return console.Advice{Sentence: "Only a check can see whether they are gone, so record one."}
	}
	lastFailed := "--last-failed " + shell.Command(shell.Path(r.history.Dir))
	advice := console.Advice{Sentence: "To check only these files again", Command: "batch check " + lastFailed}
	needsCheck := run.Checked || f.Solver != "" || f.Status == pipeline.Wrong || f.Status == pipeline.Missing
	file := shell.Command(shell.Path(f.File))
	if !needsCheck {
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
	found := slices.DeleteFunc(slices.Clone(Acceptable), func(kind FindingKind) bool { return counts[kind] == 0 })
	if len(found) == 0 {
		return "", ""
	}
	var sentences []string
	if counts[Vanished] > 0 && counts[New] > 0 {
		if counts[New] >= r.Finished.FileCount {
			sentences = append(sentences,
				"The run shares no file with the baseline. Check its folder, its paths and its solver.")
		}
		sentences = append(sentences,
			"A test that was both renamed and edited is listed as vanished and as new, since nothing links the two.")
	}
	what := describeAcceptable(found, counts)
	switch {
	case r.isTrial:
		sentences = append(sentences, "A run with --no-record cannot accept "+what+". If that is meant, accept it "+
			"after the merge, when the job has recorded it. The gate for a pull request is a plain batch check, "+
			"without --history.")
	case len(found) > 1:
		sentences = append(sentences, "This accepts "+what+". Leave out each --finding that is not meant:")
	default:
		sentences = append(sentences, "To accept "+what+", if that is meant, run:")
	}
	// Accepting the whole run would also make its time the baseline, and so hide a slowdown that is just beginning.
	return strings.Join(sentences, " "), r.acceptCommand(found...)
}

// describeAcceptable reads as in: 2 changed answers and the slowdown.
func describeAcceptable(found []FindingKind, counts map[FindingKind]int) string {
	words := map[FindingKind]string{
		Changed:  text.Plural(counts[Changed], "changed answer"),
		Vanished: text.Plural(counts[Vanished], "vanished file"),
		Slower:   "the slowdown",
	}
	var parts []string
	for _, kind := range found {
		parts = append(parts, words[kind])
	}
	return strings.Join(parts, " and ")
}
