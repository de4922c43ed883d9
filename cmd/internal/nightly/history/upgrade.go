package history

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// The files of format 1 stay as they are. What they lack is filled in here as they are read.

func (r *Record) upgrade() {
	r.After, r.Checked = r.State.Sequence-1, r.Command != "run"
	r.State.upgrade()
	if t := r.Timing; t != nil {
		t.Clock, t.Pace = compare.Wall, 1
		for _, m := range []*Measure{&t.Total, &t.Typical} {
			if m.Deviation = rounded(math.Log(m.Noise) / oneRunDeviations); m.Ratio > 1+t.Limit/100 {
				m.SlowerSince = t.SlowerSince
			}
		}
	}
}

func (s *state) upgrade() {
	for machine, l := range s.Levels {
		s.Levels[machine] = l.slowerSince(l.SlowerSince)
	}
}

func (t *Trouble) upgrade(run *Run) {
	if t.Kind == Changed || t.Kind == Failed && t.Status != pipeline.Skipped {
		t.faultSince, t.lastBad, t.lastCommit = t.Since, run.ID, run.Commit
	}
	// A long detail lost its middle, which may have joined two numbers into one.
	const cutLength = 401
	if letters := []rune(t.Detail); utf8.RuneCountInString(t.Detail) == cutLength {
		t.Detail = shortened(strings.TrimRight(string(letters[:cutLength/2]), "0123456789") + "…")
	}
}

// upgradeStanding takes from the rows of a run what the next one needs: how each file failed, and
// the failed files themselves, which format 1 did not count as known.
func (h *History) upgradeStanding(s *standing, run *Run, known *baseline, before map[results.Key]Trouble) {
	rows, _ := h.Rows(run) // damage to them is reported as such
	for i := range rows {
		row, key := &rows[i], results.KeyOf(&rows[i])
		t := before[key]
		switch old := known.row(key); {
		case t.Kind == Changed && old != nil:
			t.fault = faultOf("", describeChanges(old, row))
		case t.Kind == Failed:
			t.fault = faultOf(row.Status, describeFailure(row))
			if failedComparison(row) {
				t.failedCheck = row.Status
			}
			if old == nil && s.count(Vanished) == 0 {
				known.put(row)
			}
		default:
			continue
		}
		before[key] = t
	}
	for key, t := range before {
		if t.Status == pipeline.Orphan {
			row := pipeline.Row{File: t.File, Status: pipeline.Orphan, Message: "its input is gone"}
			t.Detail = describeFailure(&row)
			t.fault = faultOf(t.Status, t.Detail)
			before[key] = t
		}
	}
}
