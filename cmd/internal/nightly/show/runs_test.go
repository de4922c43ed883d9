package show

import (
	"testing"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

func TestTheLatestMarkAgreesWithTheHeading(t *testing.T) {
	var overlapping *history.Recording
	record(t, 2, func(n *night) {
		if n.id == 2 {
			overlapping, _ = history.Expect(t.Context(), n.Options)
		}
	})
	rows := []pipeline.Row{{File: "a.txt", Status: pipeline.Crash}}
	_, err := overlapping.Finish(t.Context(), results.CSV(rows), rows)
	must(t, err)
	v, err := load("runs", 0)
	must(t, err)
	if strip := v.strip(console.Screen{}); v.report.Verdict != history.Red || strip != "Runs 1 to 3: ✓ ✗ ✗" {
		t.Errorf("the heading is %s, above %s", v.report.Verdict, strip)
	}
}
