package history

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"unicode"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// These are the words of a finding about one file.

// describeFailure leaves out the advice that a stored message may end with, since a report gives its own.
func describeFailure(row *pipeline.Row) string {
	outcome, _, _ := strings.Cut(results.Outcome(row), "; to make it, run: ")
	if row.Status == pipeline.Orphan {
		outcome, _, _ = strings.Cut(outcome, "; restore that")
	}
	return outcome
}

func describeChanges(old, row *pipeline.Row) string {
	var details []string
	for _, found := range compare.Between(old, row) {
		details = append(details, found.Detail())
	}
	return strings.Join(details, "; ")
}

func describeUnmended(t *Trouble) string {
	return fmt.Sprintf("%s in run %d, and not compared with an expected answer since", t.failedCheck, t.lastBad)
}

func describeFix(t *Trouble, run *Run) string {
	return fmt.Sprintf("bad in run %d (commit %.7s), and good in run %d (commit %.7s)", t.lastBad, t.lastCommit, run.ID, run.Commit)
}

func describeFlakes(ids []int) string {
	runs := "run " + strconv.Itoa(ids[0])
	if len(ids) > 1 {
		runs = "runs " + joinNumbers(ids[:len(ids)-1], ", ") + " and " + strconv.Itoa(ids[len(ids)-1])
	}
	return "went bad in " + runs + ", and then was good again"
}

// shortened bounds a detail, since an answer may have 50,000 digits.
func shortened(detail string) string { return text.ShortenWords(detail, 400) }

// faultOf is equal for two runs in which a file was bad in the same way. What a crash or a timeout
// prints can differ from run to run, so only its first words count.
func faultOf(status pipeline.Status, detail string) int {
	if status != "" && status != pipeline.Wrong {
		detail, _, _ = strings.Cut(detail, ";")
		if status != pipeline.Crash && status != pipeline.Invalid {
			detail = strings.Join(strings.FieldsFunc(detail, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
		}
	}
	return int(crc32.ChecksumIEEE([]byte(detail)) >> 1)
}

func (t *Trouble) noteNew(before Trouble, run *Run, row *pipeline.Row) {
	t.notice = notice{kind: New, since: run.ID}
	if before.notice.kind == New { // it could not join
		t.notice.since = before.notice.since
	}
	if row.Status == pipeline.Missing || row.OwnExpected {
		t.notice.detail = "it has no expected file"
	} else if row.Status == pipeline.OK && row.Expected == "" {
		t.notice.detail = "no expected file was compared with its answer"
	}
}

// explainNew names the vanished file that a new one seems to be.
func explainNew(troubles []Trouble, known *baseline, rows []pipeline.Row) {
	type content struct {
		solver, puzzle, answer string
		rows, cols, letters    int
	}
	contentOf := func(r *pipeline.Row) content {
		return content{r.Solver, r.Puzzle, r.Answer, r.Rows, r.Cols, r.WordLength}
	}
	news, byContent := map[results.Key]*notice{}, map[content][]string{}
	for i := range troubles {
		if t := &troubles[i]; t.notice.kind == New {
			news[t.Key] = &t.notice
		}
	}
	for i := 0; i < len(troubles) && len(news) > 0; i++ {
		if t := &troubles[i]; t.Kind == Vanished {
			c := contentOf(known.row(t.Key))
			byContent[c] = append(byContent[c], t.File)
		}
	}
	for i := 0; i < len(rows) && len(byContent) > 0; i++ {
		n, c, likeness := news[results.KeyOf(&rows[i])], contentOf(&rows[i]), ""
		if n == nil {
			continue
		}
		if c.answer != "" && len(byContent[c]) > 0 {
			likeness, byContent[c] = "likely renamed from "+byContent[c][0], byContent[c][1:]
		}
		n.detail = strings.Trim(likeness+"; "+n.detail, "; ")
	}
}
