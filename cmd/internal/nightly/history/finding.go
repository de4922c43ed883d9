package history

import (
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A FindingKind is one sort of finding.
type FindingKind string

// The kinds. docs/histories.md says what each means.
const (
	Failed     FindingKind = "failed"
	Changed    FindingKind = "changed"
	Vanished   FindingKind = "vanished"
	Slower     FindingKind = "slower"
	Damaged    FindingKind = "damaged"
	Unfinished FindingKind = "unfinished"
	Elsewhere  FindingKind = "elsewhere"
	Flaky      FindingKind = "flaky"
	Fixed      FindingKind = "fixed"
	Renamed    FindingKind = "renamed"
	Edited     FindingKind = "edited"
	New        FindingKind = "new"
)

// kinds is the order of a report.
var kinds = []FindingKind{
	Failed, Changed, Vanished, Slower, Damaged, Unfinished, Elsewhere, Flaky, Fixed, Renamed, Edited, New,
}

// A Finding is something that the owner of a job should know.
type Finding struct {
	Kind   FindingKind `json:"kind"`
	File   string      `json:"file"` // empty if it is about the whole run
	Solver string      `json:"solver,omitempty"`
	// Since is the run in which it began. That is Estimated for a slow drift. OrEarlier says that the
	// drift may be older than the runs whose times are kept.
	Since     int      `json:"since"`
	Estimated bool     `json:"estimated,omitempty"`
	OrEarlier bool     `json:"or_earlier,omitempty"`
	Detail    string   `json:"detail"`
	Notes     []string `json:"notes,omitempty"`
	// Red says that it makes the run red.
	Red    bool            `json:"red"`
	Status pipeline.Status `json:"status,omitempty"`   // of a failed file
	From   string          `json:"from,omitempty"`     // the old name of a renamed file
	Level  time.Duration   `json:"level_ns,omitempty"` // the usual time of a slower file
	// Command is the next step, in a report. advice leads to it, unless it accepts the finding.
	Command string `json:"command,omitempty"`
	advice  string
}

func (f *Finding) key() results.Key { return results.NewKey(f.File, f.Solver) }

func unfinishedFinding(run *Run) Finding {
	const detail = "it started and never ended: it was killed, it met an error, or it is still running"
	return Finding{Kind: Unfinished, Since: run.ID, Detail: detail}
}

func countKinds(findings []Finding) map[FindingKind]int {
	counts := map[FindingKind]int{}
	for i := range findings {
		counts[findings[i].Kind]++
	}
	return counts
}

func damageFinding(id int, damage error) Finding {
	detail := fmt.Sprintf("the baseline may be out of date or incomplete, since %v", damage)
	return Finding{Kind: Damaged, Since: id, Detail: detail, Red: true}
}

// A Verdict is how a run ended.
type Verdict string

// The verdicts.
const (
	Green      Verdict = "green"
	Red        Verdict = "red"
	NeverEnded Verdict = "unfinished"
)

// verdictOn is the one rule for a run's verdict, given those of its findings that no acceptance has ended.
func verdictOn(run *Run, open []Finding) Verdict {
	switch {
	case !run.hasEnded():
		return NeverEnded
	case slices.ContainsFunc(open, func(f Finding) bool { return f.Red }):
		return Red
	}
	return Green
}
