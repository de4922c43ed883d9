package judge

import (
	"fmt"
	"slices"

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

func (r *report) noteOn(s *scorecard) note {
	n := note{Title: s.entrant.Name}
	if s.entrant.Unbuilt != nil {
		n.Items = []item{{s.entrant.Unbuilt.Cause(), s.entrant.Unbuilt.Output}}
		return n
	}
	for _, f := range s.failures {
		run := s.runs[f.file]
		row := pipeline.Row{File: r.files[f.file], Status: run.status, Message: run.message}
		n.Items = append(n.Items, item{results.Line(&row), run.stderr})
	}
	if surprise := r.surpriseOf(s); surprise != "" {
		n.addf("it is in %s, so it %s", s.entrant.Expected.Folder, surprise)
	}
	for _, hint := range s.entrant.hints.sentences() {
		n.addf("hint: %s", hint)
	}
	return n
}

// surpriseOf completes "so it", for a solver that did not do what its folder says.
func (r *report) surpriseOf(s *scorecard) string {
	must, took := "must "+s.entrant.Expected.Must, text.Duration(s.mostCPU())
	switch {
	case r.lacksMargin(s):
		const tooNear = "may use only 1/%v of the time limit, but it needs %s; limits.time_limit must be at least %s"
		return fmt.Sprintf(tooNear, r.rules.Margin, took, text.Duration(r.leastLimitFor(s)))
	case !s.entrant.Expected.MustFail() || s.failedWith(pipeline.Error) || s.ran == 0:
		return ""
	case len(s.forbidden()) > 0 && (!s.lacksFailure() || s.ran < r.total):
		return fmt.Sprintf("%s, and may not get the verdict %s", must, s.forbidden()[0])
	case !s.lacksFailure() || r.interrupted:
		return ""
	case s.entrant.Expected.MustBeTooSlow() && r.rules.Limits.CPU == 0:
		return must + ", but no time limit was given; its slowest file took " + took + ", so give a --time-limit"
	case len(s.failures) > 0:
		return must + ", but it fails only in other ways"
	}
	passes, g := must+", but it passes every file", r.suggestLimit()
	isComparable := s.entrant.Expected.MustBeTooSlow() && g != nil
	switch {
	case s.entrant.Expected.MustBeWrong(), isComparable && s.mostCPU()*2/3 < r.leastLimitFor(g.slowest):
		return passes + ": the corpus is too weak"
	case isComparable && s.mostCPU() >= shortestLimit:
		return passes + ": the time limit is too loose, since the solver needs only " + took
	}
	return passes + ", in at most " + took + "; add harder tests, or lower the limits on time or memory"
}

// notes leaves out a solver that failed as it should, unless there is a hint that it was not its fault.
func (r *report) notes() (notes []note) {
	for _, s := range r.scorecards {
		if r.all || !r.isAsExpected(s) || len(s.entrant.hints.sentences()) > 0 {
			notes = append(notes, r.noteOn(s))
		}
	}
	notJudged := r.noteOfRows("Not judged", r.notJudged())
	if r.makeAnswers != "" {
		notJudged.addf("to write the missing answers, run: %s", r.makeAnswers)
	}
	notes = append(notes, notJudged, r.noteOfRows("Passed over", r.passedOver))
	n := note{Title: "Not followed"}
	for _, sentence := range r.rules.Unfollowed {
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
