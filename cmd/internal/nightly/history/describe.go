package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
)

// A Description is a report in words, for the terminal, Markdown and the page to lay out. None of
// its text is escaped.
type Description struct {
	Verdict Verdict
	// Headline follows the verdict. Facts are sentences about the run.
	Headline string
	Facts    []string
	Sections []Section
	// Advice, if any, is a sentence that leads to Command, which accepts findings.
	Advice, Command string
}

// A Section is the findings of one kind that began in one run.
type Section struct {
	Kind  Kind
	Red   bool
	Title string // follows the kind
	Lines []string
	// More counts the lines that were left out.
	More int
	// Advice, if any, is for this section and those of its kind before it that have none. Command may be empty.
	Advice, Command string
}

// mostSections bounds the sections of one kind. The last of them takes all that began earlier.
const mostSections = 3

// Describe gives each section at most some lines, or with 0 all of them.
func (r *Report) Describe(mostLines int) Description {
	d := Description{Verdict: r.Verdict, Headline: r.Run.Describe(), Facts: r.facts()}
	if r.Run.Finished() {
		d.Headline += ", " + text.Plural(r.Run.Files, "file")
	}
	isAlike := func(a, b Finding) bool {
		return a.Kind == b.Kind && a.advice == b.advice && (a.File == "") == (b.File == "")
	}
	for rest, alike := r.Findings, 1; len(rest) > 0; alike++ {
		first := rest[0]
		end := slices.IndexFunc(rest, func(f Finding) bool { return !isAlike(f, first) || f.Since != first.Since && alike < mostSections })
		if end < 0 {
			end = len(rest)
		}
		s := r.section(rest[:end], mostLines)
		if rest = rest[end:]; len(rest) == 0 || !isAlike(rest[0], first) {
			if alike = 0; first.advice != "" {
				s.Advice, s.Command = first.advice, first.Command
			}
		}
		d.Sections = append(d.Sections, s)
	}
	d.Advice, d.Command = r.adviseAccepting()
	return d
}

func (r *Report) section(findings []Finding, mostLines int) Section {
	newest, oldest := findings[0], findings[len(findings)-1]
	s := Section{Kind: newest.Kind, Red: newest.Red, Title: "since " + r.run(oldest.Since).Describe()}
	if newest.File != "" {
		s.Title = text.Plural(len(findings), "file") + ", " + s.Title
	}
	if newest.File == "" && newest.Kind != Slower {
		s.Title = r.run(oldest.Since).Describe()
	} else if newest.Kind == Fixed {
		s.Title = text.Plural(len(findings), "file")
	}
	mixed := newest.Since != oldest.Since
	if mixed {
		s.Title += " or later"
	}
	if mostLines > 0 && len(findings) > mostLines {
		findings, s.More = findings[:mostLines], len(findings)-mostLines
	}
	for _, f := range findings {
		line := strings.Trim(results.Key{File: f.File, Solver: f.Solver}.String()+": "+f.Detail, ": ")
		if mixed {
			line += fmt.Sprintf(" (run %d)", f.Since)
		}
		s.Lines = append(append(s.Lines, line), f.Notes...)
	}
	return s
}

// Describe reads as in: run 7 (2026-03-01 03:17, commit 1a2b3c4, "label").
func (r *Run) Describe() string {
	var parts []string
	if !r.Time.IsZero() {
		parts = append(parts, r.When())
	}
	if r.Commit != "" {
		parts = append(parts, "commit "+r.ShortCommit())
	}
	if r.Label != "" {
		parts = append(parts, text.Excerpt(r.Label))
	}
	if parts == nil {
		return fmt.Sprint("run ", r.ID)
	}
	return fmt.Sprintf("run %d (%s)", r.ID, strings.Join(parts, ", "))
}

// When returns the run's time as the clock showed it where it ran, or nothing if it is not known.
func (r *Run) When() string {
	if r.Time.IsZero() {
		return ""
	}
	return r.Time.Format("2006-01-02 15:04")
}

// ShortCommit returns the commit as git abbreviates it.
func (r *Run) ShortCommit() string { return fmt.Sprintf("%.7s", r.Commit) }

// DescribeCounts reads as in: 2 changed, slower.
func DescribeCounts(counts map[Kind]int) string {
	var parts []string
	for _, kind := range kinds {
		if kind == Slower && counts[kind] > 0 {
			parts = append(parts, string(kind))
		} else if counts[kind] > 0 {
			parts = append(parts, fmt.Sprint(counts[kind], " ", kind))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *Report) facts() (facts []string) {
	run := r.Finished()
	if run == nil {
		return nil
	}
	if run != r.Run {
		facts = append(facts, fmt.Sprintf("The last run to finish was %s, which was %s.", run.Describe(), run.Verdict))
	}
	for _, id := range slices.Sorted(maps.Keys(r.runs)) {
		if other := r.runs[id]; other != run && other.Verdict == Red && other.State.Sequence > run.After {
			facts = append(facts, fmt.Sprintf("It overlapped with %s, which was red.", other.Describe()))
		}
	}
	state := run.lastState()
	for _, slow := range run.slowerElsewhere() {
		facts = append(facts, "On another machine "+slow+".")
	}
	switch t, a := run.Timing, run.Acceptance; {
	case a != nil:
		return append(facts, a.describe())
	case run.Stranger != "":
		return append(facts, run.Stranger)
	case state.BaselineRun == 0 && run.Counts[Failed] > 0:
		return append(facts, "There is no baseline yet for the files that have never passed. Each joins it with its first good row.")
	case state.BaselineRun == run.ID:
		return append(facts, "It is the baseline, which later runs are compared with.")
	case t == nil:
		return append(facts, "Its time was not compared, since none of its files has a time in the baseline too.")
	case t.LevelRun == run.ID:
		return append(facts, fmt.Sprintf("Its time was not compared. It starts a level of its own, as the first run on its machine (%s) since the baseline.", run.Machine))
	case t.SlowerSince == 0:
		return append(facts, t.describe())
	}
	return facts
}

// slowerElsewhere describes the slowdowns that stand on other machines than the run's.
func (r *Run) slowerElsewhere() (slowdowns []string) {
	state := r.lastState()
	machines := maps.Collect(maps.All(state.Levels))
	maps.Copy(machines, state.CPULevels)
	delete(machines, r.Machine)
	for _, machine := range slices.Sorted(maps.Keys(machines)) {
		if l := machines[machine]; l.SlowerSince != 0 {
			slowdowns = append(slowdowns, fmt.Sprintf("(%s), the job was last seen slower, since run %d", machine, l.SlowerSince))
		} else if l.SlowFiles > 0 {
			slowdowns = append(slowdowns, fmt.Sprintf("(%s), run %d found %s slower", machine, l.FileLevels, text.Plural(l.SlowFiles, "file")))
		}
	}
	return slowdowns
}

func (a *Acceptance) describe() string {
	sentence := "It was accepted as the baseline"
	if len(a.Only) > 0 {
		var words []string
		for _, kind := range slices.DeleteFunc(slices.Clone(Acceptable), func(kind Kind) bool { return !a.covers(kind) }) {
			words = append(words, string(kind))
		}
		sentence = "Its findings of the kind " + strings.Join(words, " or ") + " were accepted"
	}
	if a.Note == "" {
		return sentence + "."
	}
	return sentence + ": " + a.Note
}

func (t *Timing) describe() string {
	measure := func(m Measure) string {
		return fmt.Sprintf("%.2f× (%s → %s)", m.Ratio, text.Duration(m.Level()), text.Duration(m.Time))
	}
	sentence := fmt.Sprintf("Against the baseline, the total time is %s, and a typical file's is %s, in %s.", measure(t.Total), measure(t.Typical), t.Clock.Describe(t.Pace))
	switch {
	case !t.Enforced && t.SlowerSince != 0:
		return sentence + " Without --max-slowdown, that does not fail the job."
	case !t.Enforced:
		return sentence
	case t.SlowerSince != 0:
		return sentence + fmt.Sprintf(" The limit is %g%%.", t.Limit)
	}
	limit := 1 + t.Limit/100
	return sentence + fmt.Sprintf(" The limit of %g%% and the noise allow %.2f× and %.2f× in one run, as that noise is %.1f%% and %.1f%%.",
		t.Limit, limit*t.Total.Noise, limit*t.Typical.Noise, 100*t.Total.Deviation, 100*t.Typical.Deviation)
}

// Style returns the verdict's colour.
func (v Verdict) Style() console.Style {
	return map[Verdict]console.Style{Green: console.Green, Red: console.Red, NeverEnded: console.Yellow}[v]
}

// Style returns the section's colour.
func (s Section) Style() console.Style {
	if s.Red {
		return console.Red
	}
	return console.Yellow
}
