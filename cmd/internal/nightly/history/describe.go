package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A Description is a report in words, for the terminal, Markdown and the page to lay out. None of
// its text is escaped.
type Description struct {
	Verdict Verdict
	// Headline follows the verdict. Facts are sentences about the run.
	Headline string
	Facts    []string
	Sections []Section
	// Advice, if any, is a sentence that leads to Command.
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
}

// mostSections bounds the sections of one kind. The last of them takes all that began earlier.
const mostSections = 3

// Describe gives each section at most some lines, or with 0 all of them.
func (r *Report) Describe(mostLines int) Description {
	d := Description{Verdict: r.Verdict, Headline: r.Run.Describe(), Facts: r.facts()}
	if r.Run.Finished() {
		d.Headline += ", " + text.Plural(r.Run.Files, "file")
	}
	for rest, ofKind := r.Findings, 0; len(rest) > 0; {
		first := rest[0]
		ofKind++
		if len(d.Sections) == 0 || d.Sections[len(d.Sections)-1].Kind != first.Kind {
			ofKind = 1
		}
		end := slices.IndexFunc(rest, func(f Finding) bool { return f.Kind != first.Kind || f.Since != first.Since && ofKind < mostSections })
		if end < 0 {
			end = len(rest)
		}
		d.Sections, rest = append(d.Sections, r.section(rest[:end], mostLines)), rest[end:]
	}
	d.Advice, d.Command = r.advice()
	return d
}

func (r *Report) section(findings []Finding, mostLines int) Section {
	newest, oldest := findings[0], findings[len(findings)-1]
	s := Section{Kind: newest.Kind, Red: newest.Red, Title: "since " + r.run(oldest.Since).Describe()}
	if newest.File != "" {
		s.Title = text.Plural(len(findings), "file") + ", " + s.Title
	} else if newest.Kind != Slower {
		s.Title = r.run(oldest.Since).Describe()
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
	run := r.finished
	if run == nil {
		return nil
	}
	if run != r.Run {
		facts = append(facts, fmt.Sprintf("The last run to finish was %s, which was %s.", run.Describe(), run.Verdict))
	}
	for _, machine := range slices.Sorted(maps.Keys(run.State.Levels)) {
		if since := run.lastState().Levels[machine].SlowerSince; since != 0 && machine != run.Machine {
			facts = append(facts, fmt.Sprintf("On another machine (%s), the job was last seen slower, since run %d.", machine, since))
		}
	}
	switch t := run.Timing; {
	case run.Acceptance != nil && run.Acceptance.Note != "":
		return append(facts, "It was accepted as the baseline: "+run.Acceptance.Note)
	case run.Acceptance != nil:
		return append(facts, "It was accepted as the baseline.")
	case run.State.BaselineRun == 0:
		return append(facts, "There is no baseline yet. It will be the first run in which no file fails.")
	case run.State.BaselineRun == run.ID:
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

func (t *Timing) describe() string {
	measure := func(m Measure) string {
		return fmt.Sprintf("%.2f× (%s → %s)", m.Ratio, text.Duration(m.Level()), text.Duration(m.Time))
	}
	sentence := fmt.Sprintf("Against the baseline, the total time is %s, and a typical file's is %s.", measure(t.Total), measure(t.Typical))
	switch {
	case !t.Enforced && t.SlowerSince != 0:
		return sentence + " Without --max-slowdown, that does not fail the job."
	case !t.Enforced:
		return sentence
	case t.SlowerSince != 0:
		return sentence + fmt.Sprintf(" The limit is %g%%.", t.Limit)
	}
	limit := 1 + t.Limit/100
	return sentence + fmt.Sprintf(" The limit of %g%% and the noise allow %.2f× and %.2f×.", t.Limit, limit*t.Total.Noise, limit*t.Typical.Noise)
}

func (r *Report) advice() (advice, command string) {
	has := func(wanted ...Kind) bool {
		return slices.ContainsFunc(r.Findings, func(f Finding) bool { return slices.Contains(wanted, f.Kind) })
	}
	lostBaseline := r.finished != nil && r.finished.Acceptance == nil && r.finished.Counts[Damaged] > 0
	if !has(Changed, Vanished, Slower) && !lostBaseline {
		return "", ""
	}
	command = text.Command("batch", "history", "accept", pipeline.AsPath(r.history.Dir))
	if has(Failed) || r.Run != r.finished {
		return "If these changes are meant, accept them after the next run in which no file fails:", command
	}
	return "If these changes are meant, make this run the baseline:", command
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
