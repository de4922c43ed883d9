// Package compare says what changed between two runs.
package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/batch/batch/cmd/internal/results"
)

// A Comparison is the differences between an old run and a new one.
type Comparison struct {
	changed, rounded, newFailures, oldFailures, vanished section // these fail the job
	appeared, fixed, rules                               section
	common                                               int
	timing                                               timing
}

// A section is one kind of difference: for each file, what to say about it.
type section []finding

type finding struct{ file, detail string }

func (s *section) add(file, format string, arguments ...any) {
	*s = append(*s, finding{file, fmt.Sprintf(format, arguments...)})
}

// Files compares two results CSVs. maxSlowdown is in percent, and negative for no limit.
func Files(oldPath, newPath string, maxSlowdown float64) (*Comparison, error) {
	before, beforeByFile, err := load(oldPath)
	if err != nil {
		return nil, err
	}
	after, afterByFile, err := load(newPath)
	if err != nil {
		return nil, err
	}
	c := &Comparison{timing: timing{limit: maxSlowdown}}
	for i := range after {
		c.addFile(beforeByFile[after[i].File], &after[i])
	}
	for _, old := range before {
		if afterByFile[old.File] == nil {
			c.vanished.add(old.File, "was %s", old.Status)
		}
	}
	if c.common == 0 {
		return nil, fmt.Errorf("%s and %s have no file in common; were they made from the same folder?", oldPath, newPath)
	}
	c.timing.estimate()
	return c, nil
}

func load(path string) ([]results.Record, map[string]*results.Record, error) {
	records, err := results.ReadFile(path)
	byFile := make(map[string]*results.Record, len(records))
	for i, record := range records {
		if byFile[record.File] != nil {
			return nil, nil, fmt.Errorf("%s has two rows for %s", path, record.File)
		}
		byFile[record.File] = &records[i]
	}
	return records, byFile, err
}

// addFile takes a row of the new run, and the old run's if it has one.
func (c *Comparison) addFile(old, now *results.Record) {
	if !now.Status.Good() {
		failures := &c.newFailures
		if old != nil && !old.Status.Good() {
			failures = &c.oldFailures
		}
		failures.add(now.File, "%s", strings.TrimSuffix(string(now.Status)+": "+now.Message, ": "))
	}
	if old == nil {
		c.appeared.add(now.File, "%s", now.Status)
		return
	}
	c.common++
	if !old.Status.Good() && now.Status.Good() {
		c.fixed.add(now.File, "was %s", old.Status)
	}
	if old.Move != "" && now.Move != "" && rulesOf(old) != rulesOf(now) {
		c.rules.add(now.File, "%s → %s", rulesOf(old), rulesOf(now))
	} else if old.Status.Good() && now.Status.Good() {
		c.timing.add(now.File, old.Solve, now.Solve)
	}
	switch {
	case old.Rounded != "":
		c.rounded.add(now.File, "in the old run, %s", old.RoundedMessage())
	case now.Rounded != "":
		c.rounded.add(now.File, "in the new run, %s", now.RoundedMessage())
	case old.Answer == "" || now.Answer == "" || old.Answer == now.Answer:
	case looksRounded(old.Answer, now.Answer) || looksRounded(now.Answer, old.Answer):
		c.changed.add(now.File, "%s → %s (has a spreadsheet rounded one to 15 digits?)", old.Answer, now.Answer)
	default:
		c.changed.add(now.File, "%s → %s", old.Answer, now.Answer)
	}
}

func rulesOf(r *results.Record) string {
	if r.Modulus == 0 {
		return "move " + r.Move + ", exact"
	}
	return fmt.Sprintf("move %s, modulus %d", r.Move, r.Modulus)
}

func looksRounded(answer, whole string) bool {
	const kept = 15
	return len(answer) > kept && len(answer) == len(whole) && answer[:kept-2] == whole[:kept-2] && strings.Trim(answer[kept:], "0") == ""
}

// Verdict reports whether there is no regression. It fails if a limit on time could not be checked.
func (c *Comparison) Verdict() (green bool, err error) {
	if cmp.Or(len(c.changed), len(c.rounded), len(c.newFailures), len(c.oldFailures), len(c.vanished)) > 0 || c.timing.tooSlow() {
		return false, nil
	}
	if c.timing.limit >= 0 && !c.timing.hasInterval() {
		return false, fmt.Errorf("--max-slowdown needs two or more files that were timed in both runs, and there are %d", len(c.timing.files))
	}
	return true, nil
}
