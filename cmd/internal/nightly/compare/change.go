package compare

import (
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Kind is one way in which a file's row can differ between runs.
type Kind int

// The kinds, in the order of a report.
const (
	OtherRules  Kind = iota // it was counted with another move or modulus
	OtherAnswer             // both runs have an answer, and they differ
	Rounded                 // a spreadsheet has rounded an answer, so they cannot be compared
	NewFailure
	StillFailing
	Vanished
	Appeared
	Fixed
)

// A Change is one difference in one file. Old is nil if the file appeared, and New if it vanished.
type Change struct {
	Kind     Kind
	Old, New *pipeline.Row
}

// Key returns the file and the solver that changed.
func (c Change) Key() results.Key {
	if c.New != nil {
		return results.KeyOf(c.New)
	}
	return results.KeyOf(c.Old)
}

// Between returns the changes from one row of a file to the next. Either may be nil.
func Between(old, now *pipeline.Row) (changes []Change) {
	add := func(kind Kind) { changes = append(changes, Change{kind, old, now}) }
	switch {
	case now == nil:
		return []Change{{Vanished, old, nil}}
	case !now.Status.Good() && old != nil && !old.Status.Good():
		add(StillFailing)
	case !now.Status.Good():
		add(NewFailure)
	case old != nil && !old.Status.Good():
		add(Fixed)
	}
	if old == nil {
		add(Appeared)
		return changes
	}
	if !sameRules(old, now) {
		add(OtherRules)
	}
	if results.IsRounded(old) || results.IsRounded(now) {
		add(Rounded)
	} else if old.Answer != "" && now.Answer != "" && old.Answer != now.Answer {
		add(OtherAnswer)
	}
	return changes
}

// sameRules takes rows that do not give their rules to agree.
func sameRules(a, b *pipeline.Row) bool {
	return a.Move == "" || b.Move == "" || a.Move == b.Move && a.Modulus == b.Modulus
}

// Detail describes the change to a person.
func (c Change) Detail() string {
	switch c.Kind {
	case OtherRules:
		return results.Rules(c.Old) + " → " + results.Rules(c.New)
	case OtherAnswer:
		if looksRounded(c.Old.Answer, c.New.Answer) || looksRounded(c.New.Answer, c.Old.Answer) {
			return fmt.Sprintf("%s → %s (has a spreadsheet rounded one to 15 digits?)", c.Old.Answer, c.New.Answer)
		}
		return c.Old.Answer + " → " + c.New.Answer
	case Rounded:
		if results.IsRounded(c.Old) {
			return "in the old run, " + results.RoundedMessage(c.Old)
		}
		return "in the new run, " + results.RoundedMessage(c.New)
	case Vanished, Fixed:
		return "was " + string(c.Old.Status)
	case Appeared:
		return string(c.New.Status)
	}
	return results.Outcome(c.New)
}

func looksRounded(answer, whole string) bool {
	const kept = 15
	return len(answer) > kept && len(answer) == len(whole) && answer[:kept-2] == whole[:kept-2] && strings.Trim(answer[kept:], "0") == ""
}

// Index returns a run's rows by their keys. It fails if two have the same one.
func Index(rows []pipeline.Row) (map[results.Key]*pipeline.Row, error) {
	index := make(map[results.Key]*pipeline.Row, len(rows))
	for i := range rows {
		key := results.KeyOf(&rows[i])
		if index[key] != nil {
			return nil, fmt.Errorf("has two rows for %v", key)
		}
		index[key] = &rows[i]
	}
	return index, nil
}
