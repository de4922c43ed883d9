package history

import (
	"strconv"
	"strings"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// describeFailure leaves out the messages that end with advice, since a report gives its own.
func describeFailure(row *pipeline.Row) string {
	switch row.Status {
	case pipeline.Missing:
		return "missing: it has no expected file"
	case pipeline.Orphan:
		return "orphan: its input is gone"
	}
	return results.Outcome(row)
}

// describeChanges is empty unless a good row differs from the baseline's.
func describeChanges(p pair) string {
	if p.Answer == "" || !p.row.Status.Good() {
		return ""
	}
	var details []string
	old := p.baseline()
	for _, change := range compare.Differences(&old, p.row) {
		details = append(details, change.Detail)
	}
	return strings.Join(details, "; ")
}

func describeNew(row *pipeline.Row) string {
	switch {
	case row.Status == pipeline.Missing || row.OwnExpected:
		return "it has no expected file"
	case row.Status == pipeline.OK && row.Expected == "":
		return "no expected file was compared with its answer"
	}
	return ""
}

func describeFlakes(ids []int) string {
	var runs []string
	for _, id := range ids {
		runs = append(runs, "run "+strconv.Itoa(id))
	}
	return "went bad in " + strings.Join(runs, " and ") + ", and then was good again"
}
