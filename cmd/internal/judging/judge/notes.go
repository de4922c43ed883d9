package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A note is what stands below the table about a solver that surprised, or about what was not judged.
type note struct {
	Title string
	Items []item
}

// An item is a sentence, with the lines of a compiler or a traceback that must stay as they are.
type item struct {
	Line   string
	Output []string
}

func (n *note) addf(format string, arguments ...any) {
	n.Items = append(n.Items, item{Line: fmt.Sprintf(format, arguments...)})
}

func (n note) lines() []string {
	lines := []string{} // which is no null in JSON
	for _, item := range n.Items {
		lines = append(append(lines, item.Line), item.Output...)
	}
	return lines
}

func (r *report) noteOn(s *standing) note {
	n := note{Title: s.Name}
	if s.Unbuilt != nil {
		n.Items = []item{{s.Unbuilt.Cause(), s.Unbuilt.Output}}
		return n
	}
	for _, f := range s.failures {
		run := s.runs[f.file]
		n.Items = append(n.Items, item{results.Line(&pipeline.Row{File: r.files[f.file], Status: run.status, Message: run.message}), run.stderr})
	}
	if surprise := r.surpriseOf(s); surprise != "" {
		n.addf("it is in %s, so it %s", s.Expected.Folder, surprise)
	}
	for _, hint := range s.Hints.Sentences() {
		n.addf("hint: %s", hint)
	}
	return n
}

var doings = map[pipeline.Status]string{
	pipeline.Wrong: "give a wrong answer", pipeline.Timeout: "time out", pipeline.Crash: "crash", pipeline.Memory: "run out of memory",
}

// surpriseOf completes "so it", for a solver that must fail and did not do so as it should.
func (r *report) surpriseOf(s *standing) string {
	must := "must " + s.Expected.Must
	switch {
	case !s.Expected.MustFail() || s.failedWith(pipeline.Error) || s.ran == 0:
		return ""
	case len(s.forbidden()) > 0 && (!s.lacksFailure() || s.ran < r.total):
		var forbidden []string
		for _, status := range s.forbidden() {
			forbidden = append(forbidden, doings[status])
		}
		return must + ", and may not " + strings.Join(forbidden, " or ")
	case !s.lacksFailure() || r.interrupted:
		return ""
	}
	isUnlimited := s.Expected.Requires(pipeline.Timeout) && r.limits.CPU == 0 && !r.hasOwnWall
	unlimited := fmt.Sprintf("no time limit was given; its slowest file took %s, so give a --time-limit", text.Duration(s.mostCPU()))
	switch {
	case isUnlimited && !s.Expected.Requires(pipeline.Wrong):
		return must + ", but " + unlimited
	case len(s.failures) > 0:
		return must + ", but it fails only in other ways"
	case isUnlimited:
		return must + ", but it passes every file: the corpus is too weak, or else it is too slow, and " + unlimited
	}
	return must + ", but it passes every file: the corpus is too weak"
}

// notes leaves out a solver that failed as it should, unless there is a hint that it was not its fault.
func (r *report) notes() (notes []note) {
	for _, s := range r.standings {
		if r.all || !r.isAsExpected(s) || len(s.Hints.Sentences()) > 0 {
			notes = append(notes, r.noteOn(s))
		}
	}
	notes = append(notes, r.noteOfRows("Files that were not judged", r.problems), r.noteOfRows("Passed over", r.passedOver))
	n := note{Title: "Not followed"}
	for _, sentence := range r.unfollowed {
		n.addf("%s", sentence)
	}
	return slices.DeleteFunc(append(notes, n), func(n note) bool { return len(n.Items) == 0 })
}

func (r *report) noteOfRows(title string, rows []pipeline.Row) note {
	const mostListed = 20
	n := note{Title: title}
	for i := range rows {
		if i == mostListed && !r.all {
			n.addf("and %d more, which --all lists", len(rows)-mostListed)
			break
		}
		n.addf("%s", results.Line(&rows[i]))
	}
	return n
}
