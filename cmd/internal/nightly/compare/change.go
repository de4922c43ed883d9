package compare

import (
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Kind is one way in which a file's row can differ between runs. It is the title of its section.
type Kind string

// The kinds.
const (
	OtherRules   Kind = "Counted with a different move or modulus"
	OtherAnswer  Kind = "Changed answers"
	Rounded      Kind = "Answers that cannot be compared"
	NewFailure   Kind = "New failures"
	StillFailing Kind = "Still failing"
	Vanished     Kind = "Vanished"
	Appeared     Kind = "Appeared"
	Renamed      Kind = "Renamed"
	Edited       Kind = "Edited"
	Fixed        Kind = "Fixed"
)

// A Change is one difference in one file.
type Change struct {
	Kind   Kind
	Detail string
}

// between returns the changes from one row of a file to the next. old is nil if the file appeared.
func between(old, now *pipeline.Row) (changes []Change) {
	wasBad := old != nil && !old.Status.Good()
	switch {
	case !now.Status.Good() && wasBad:
		changes = append(changes, Change{StillFailing, results.Outcome(now)})
	case !now.Status.Good():
		changes = append(changes, Change{NewFailure, results.Outcome(now)})
	case wasBad:
		changes = append(changes, Change{Fixed, "was " + string(old.Status)})
	}
	switch {
	case old == nil:
		return append(changes, Change{Appeared, string(now.Status)})
	case IsRenamed(old, now):
		changes = append(changes, Change{Renamed, "was " + old.File})
	case IsEdited(old, now):
		changes = append(changes, Change{Edited, string(now.Status)})
		if IsChecked(now) {
			return changes // its expected file says what the answer is now
		}
	}
	return append(changes, Differences(old, now)...)
}

// Differences returns how two rows differ in their rules and their answers.
func Differences(old, now *pipeline.Row) (changes []Change) {
	if !sameRules(old, now) {
		changes = append(changes, Change{OtherRules, results.Rules(old) + " → " + results.Rules(now)})
	}
	switch {
	case results.IsRounded(old):
		return append(changes, Change{Rounded, "in the old run, " + results.RoundedMessage(old)})
	case results.IsRounded(now):
		return append(changes, Change{Rounded, "in the new run, " + results.RoundedMessage(now)})
	case old.Answer == "" || now.Answer == "" || old.Answer == now.Answer:
		return changes
	}
	detail := old.Answer + " → " + now.Answer
	if looksRounded(old.Answer, now.Answer) || looksRounded(now.Answer, old.Answer) {
		detail += " (has a spreadsheet rounded one to 15 digits?)"
	}
	return append(changes, Change{OtherAnswer, detail})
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
