package compare

import (
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A ChangeKind is one way in which a file's row can differ between runs. It is the title of its section.
type ChangeKind string

// The kinds.
const (
	otherRules   ChangeKind = "Counted with a different move or modulus"
	otherAnswer  ChangeKind = "Changed answers"
	rounded      ChangeKind = "Answers that cannot be compared"
	newFailure   ChangeKind = "New failures"
	stillFailing ChangeKind = "Still failing"
	vanished     ChangeKind = "Vanished"
	appeared     ChangeKind = "Appeared"
	renamed      ChangeKind = "Renamed"
	edited       ChangeKind = "Edited"
	fixed        ChangeKind = "Fixed"
)

// A Change is one difference in one file.
type Change struct {
	Kind   ChangeKind
	Detail string
}

// between returns the changes from one row of a file to the next. old is nil if the file appeared.
func between(old, now *pipeline.Row) (changes []Change) {
	wasBad := old != nil && !old.Status.Good()
	switch {
	case !now.Status.Good() && wasBad:
		changes = append(changes, Change{stillFailing, results.Outcome(now)})
	case !now.Status.Good():
		changes = append(changes, Change{newFailure, results.Outcome(now)})
	case wasBad:
		changes = append(changes, Change{fixed, "was " + string(old.Status)})
	}
	switch {
	case old == nil:
		return append(changes, Change{appeared, string(now.Status)})
	case IsRenamed(old, now):
		changes = append(changes, Change{renamed, "was " + old.File})
	case IsEdited(old, now):
		changes = append(changes, Change{edited, string(now.Status)})
		if IsChecked(now) {
			return changes // its expected file says what the answer is now
		}
	}
	return append(changes, Differences(old, now)...)
}

// Differences returns how two rows differ in their rules and their answers.
func Differences(old, now *pipeline.Row) (changes []Change) {
	if !sameRules(old, now) {
		changes = append(changes, Change{otherRules, results.Rules(old) + " → " + results.Rules(now)})
	}
	switch {
	case results.IsRounded(old):
		return append(changes, Change{rounded, "in the old run, " + results.RoundedMessage(old)})
	case results.IsRounded(now):
		return append(changes, Change{rounded, "in the new run, " + results.RoundedMessage(now)})
	case old.Answer == "" || now.Answer == "" || old.Answer == now.Answer:
		return changes
	}
	detail := old.Answer + " → " + now.Answer
	if looksRounded(old.Answer, now.Answer) || looksRounded(now.Answer, old.Answer) {
		detail += " (has a spreadsheet rounded one to 15 digits?)"
	}
	return append(changes, Change{otherAnswer, detail})
}

// sameRules takes rows that do not give their rules to agree.
func sameRules(a, b *pipeline.Row) bool {
	return a.Move == "" || b.Move == "" || a.Move == b.Move && a.Modulus == b.Modulus
}

func looksRounded(answer, whole string) bool {
	const kept = 15
	if len(answer) <= kept || len(answer) != len(whole) {
		return false
	}
	return answer[:kept-2] == whole[:kept-2] && strings.Trim(answer[kept:], "0") == ""
}
