package history

import (
	"fmt"
	"path"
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
	Kind  FindingKind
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
	if r.Run.IsFinished() {
		d.Headline += ", " + text.Plural(r.Run.FileCount, "file")
	}
	isAlike := func(a, b Finding) bool {
		return a.Kind == b.Kind && a.advice == b.advice && (a.File == "") == (b.File == "")
	}
	for rest, alike := r.Findings, 1; len(rest) > 0; alike++ {
		first := rest[0]
		end := slices.IndexFunc(rest, func(f Finding) bool {
			return !isAlike(f, first) || f.Since != first.Since && alike < mostSections
		})
		if end < 0 {
			end = len(rest)
		}
		s := r.section(rest[:end], mostLines)
		rest = rest[end:]
		if len(rest) == 0 || !isAlike(rest[0], first) {
			alike = 0
			if first.advice != "" {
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
	s := Section{Kind: newest.Kind, Red: newest.Red}
	began, files := r.runs[oldest.Since].Describe(), text.Plural(len(findings), "file")
	if oldest.Estimated {
		began = "about " + began
	}
	if oldest.OrEarlier {
		began += " or earlier"
	}
	switch {
	case newest.Kind == Fixed || newest.Kind == Renamed || newest.Kind == Edited:
		s.Title = files
	case newest.File != "":
		s.Title = files + ", since " + began
	case newest.Kind == Slower:
		s.Title = "since " + began
	default:
		s.Title = began
	}
	mixed := newest.Since != oldest.Since
	if mixed {
		s.Title += " or later"
	}
	if newest.Kind == Renamed {
		findings = joinRenamedFolders(findings)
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

// joinRenamedFolders makes one finding of all the files that went from one folder to another.
func joinRenamedFolders(renames []Finding) (joined []Finding) {
	type route struct{ from, to, solver string }
	routeOf := func(f Finding) route {
		from, to := f.From, f.File
		for from != "." && to != "." && from != to && path.Base(from) == path.Base(to) {
			from, to = path.Dir(from), path.Dir(to)
		}
		return route{from, to, f.Solver}
	}
	files, isListed := map[route]int{}, map[route]bool{}
	for _, f := range renames {
		files[routeOf(f)]++
	}
	for _, f := range renames {
		r := routeOf(f)
		if files[r] > 1 {
			f.File = strings.TrimSuffix(r.to, "/") + "/"
			f.Detail = fmt.Sprintf("%d files were in %s/", files[r], strings.TrimSuffix(r.from, "/"))
		}
		if !isListed[r] {
			joined = append(joined, f)
		}
		isListed[r] = true
	}
	return joined
}

// Describe reads as in: run 7 (2026-03-01 03:17, commit 1a2b3c4, "label").
func (r *Run) Describe() string {
	var parts []string
	if !r.Time.IsZero() {
		parts = append(parts, r.When())
	}
	if r.Commit != "" {
		parts = append(parts, r.describeCode())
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

// DescribeCounts reads as in: 2 changed, slower.
func DescribeCounts(counts map[FindingKind]int) string {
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

// facts are the sentences below the headline.
func (r *Report) facts() (facts []string) {
	run := r.Finished
	if run == nil {
		return nil
	}
	if run != r.Run {
		facts = append(facts, fmt.Sprintf("The last run to finish was %s, which was %s.", run.Describe(), run.Verdict))
	}
	if r.isTrial {
		facts = append(facts, "It was not recorded.")
	}
	if run.GitError != "" {
		facts = append(facts, "Its commit is not known, since git said: "+run.GitError)
	}
	if run.OvertakenBy != 0 {
		const sentence = "It was overtaken by run %d, which finished after it began. So it clears no finding, and " +
			"repeats the red ones of that run."
		facts = append(facts, fmt.Sprintf(sentence, run.OvertakenBy))
	}
	for _, m := range r.state.slowerMachines(run.Machine) {
		const sentence = "On another machine (%s), the job was last seen slower, since run %d."
		facts = append(facts, fmt.Sprintf(sentence, m.Name, m.SlowerSince))
	}
	t := run.Timing
	switch {
	case run.Acceptance != nil:
		return append(facts, run.Acceptance.describe())
	case r.state.BaselineRun == 0 && run.Counts[Failed] > 0:
		return append(facts, "There is no baseline yet for the files that have never passed.")
	case r.state.BaselineRun == run.ID && r.isTrial:
		return append(facts, "The history has no baseline to compare it with.")
	case r.state.BaselineRun == run.ID:
		return append(facts, "It is the baseline, which later runs are compared with.")
	case t == nil:
		return append(facts, "Time: not compared, since no file has a time both here and in the baseline.")
	case t.LevelRun == run.ID:
		return append(facts, "Time: not compared. It starts a level of its own for its machine ("+run.Machine+").")
	case t.SlowerSince == 0:
		return append(facts, t.describe())
	}
	return facts
}

func (a *Acceptance) describe() string {
	sentence := "It was accepted as the baseline"
	if !a.isWhole() {
		var words []string
		for _, kind := range a.Only {
			words = append(words, string(kind))
		}
		sentence = "Its findings of the kind " + strings.Join(words, " or ") + " were accepted"
	}
	if a.Note == "" {
		return sentence + "."
	}
	return sentence + ": " + a.Note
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
