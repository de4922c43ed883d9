package history

import (
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Trouble is what there is to say about one file in a run.
type Trouble struct {
	results.Key
	// Kind is Failed, Changed or Vanished, or empty if the file is good now.
	Kind   Kind
	Status pipeline.Status // of a failed row
	Detail string
	Since  int
	Slow   Slow

	notice notice
	memory
}

// A notice is a finding that is not red: New or Fixed.
type notice struct {
	kind   Kind
	since  int
	detail string
}

// memory outlasts a run in which the file is skipped or vanished, so that such a run hides nothing.
type memory struct {
	fault, faultSince int // how it is bad, and since when in that way
	badSince          int // since when it has been bad in any way, after having been good
	lastBad           int
	lastCommit        string
	failedCheck       pipeline.Status // of a failed comparison that no other has mended
	// flakes are the runs in which it went bad and from which it recovered.
	flakes []int
}

// after returns what is left of a trouble after an acceptance.
func (t Trouble) after(a *Acceptance) Trouble {
	if a.covers(Slower) {
		t.Slow = Slow{}
	}
	if a.covers(Vanished) && t.notice.kind == New {
		t.notice = notice{}
	}
	switch {
	case t.Kind == Vanished && a.covers(Vanished):
		return Trouble{Key: t.Key}
	case t.Kind == Changed && a.covers(Changed):
		return Trouble{Key: t.Key, Slow: t.Slow, memory: memory{flakes: t.flakes}}
	}
	return t
}

// findings appends what a report says of the file. timeIsRed says that the run had a limit.
func (t *Trouble) findings(findings []Finding, timeIsRed bool) []Finding {
	add := func(kind Kind, since int, detail string, red bool) {
		findings = append(findings, Finding{Kind: kind, File: t.File, Solver: t.Solver, Since: since, Detail: detail, Red: red, status: t.Status})
	}
	if t.Kind != "" {
		add(t.Kind, t.Since, t.Detail, true)
	}
	if t.Slow.Since != 0 {
		add(Slower, t.Slow.Since, compare.Timed{Old: t.Slow.Level, New: t.Slow.Time}.Detail(), timeIsRed)
	}
	if len(t.flakes) > 0 {
		add(Flaky, t.flakes[0], describeFlakes(t.flakes), false)
	}
	if t.notice.kind != "" {
		add(t.notice.kind, t.notice.since, t.notice.detail, false)
	}
	return findings
}

// Format 1 has only the first columns, and calls fault_since changed_since.
const firstTroubleColumns = 9

var troubleColumns = []string{
	"file", "solver", "kind", "status", "detail", "since", "fault_since", "bad_since", "flakes",
	"fault", "last_bad", "last_commit", "failed_check", "notice", "notice_since", "notice_detail", "slower_since", "level_ns", "time_ns",
}

func encodeTroubles(troubles []Trouble) []byte {
	return encodeTable(troubleColumns, troubles, func(t Trouble) (results.Key, []string) {
		return t.Key, []string{
			string(t.Kind), string(t.Status), t.Detail, cell(t.Since), cell(t.faultSince), cell(t.badSince), joinNumbers(t.flakes, " "),
			cell(t.fault), cell(t.lastBad), t.lastCommit, string(t.failedCheck), string(t.notice.kind), cell(t.notice.since), t.notice.detail,
			cell(t.Slow.Since), cell(int(t.Slow.Level)), cell(int(t.Slow.Time)),
		}
	})
}

// Troubles returns what there was to say about the files of a finished run when it ended.
func (h *History) Troubles(run *Run) (troubles []Trouble, err error) {
	counted := 0
	for _, count := range run.Counts {
		counted += count
	}
	const mostAtOnce = 1 << 16 // the counts may be damaged
	troubles = make([]Trouble, 0, min(max(counted, 0), mostAtOnce))
	err = readTable(h.path(run.ID, troublesFile), firstTroubleColumns, func(key results.Key, cells []string) {
		t := Trouble{Key: key, Kind: Kind(cells[0]), Status: pipeline.Status(cells[1]), Detail: cells[2], Since: number(cells[3])}
		t.faultSince, t.badSince = number(cells[4]), number(cells[5])
		for word := range strings.FieldsSeq(cells[6]) {
			t.flakes = append(t.flakes, number(word))
		}
		if len(cells) < len(troubleColumns)-2 {
			t.upgrade(run)
		} else {
			t.fault, t.lastBad, t.lastCommit, t.failedCheck = number(cells[7]), number(cells[8]), cells[9], pipeline.Status(cells[10])
			t.notice = notice{Kind(cells[11]), number(cells[12]), cells[13]}
			t.Slow = Slow{number(cells[14]), time.Duration(number(cells[15])), time.Duration(number(cells[16]))}
		}
		troubles = append(troubles, t)
	})
	if err != nil {
		return nil, err
	}
	return troubles, nil
}
