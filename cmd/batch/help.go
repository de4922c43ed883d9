package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/console"
)

// helpTemplate is executed on a cobra command.
const helpTemplate = `{{paragraphs (or .Long .Short)}}

{{bold "Usage:"}}
  {{if .HasSubCommands}}{{.CommandPath}} COMMAND [flags]{{else}}{{.UseLine}}{{end}}
{{with .Example}}
{{bold "Examples:"}}
{{.}}
{{end}}{{if .HasSubCommands}}
{{bold "Available Commands:"}}
{{range $group := .Groups}}  {{.Title}}
{{range $.Commands}}{{if eq .GroupID $group.ID}}{{item 4 .Name .Short}}{{end}}{{end}}{{end}}
{{- if .Groups}}  Others
{{end}}{{range .Commands}}{{if not (or .GroupID .Hidden)}}{{item 4 .Name .Short}}{{end}}{{end}}{{end}}
{{- range groupFlags .}}{{if .Flags.HasFlags}}
{{bold (print .Title ":")}}
{{.Flags.FlagUsagesWrapped width}}{{end}}{{end}}{{if index .Annotations "0"}}
{{bold "Exit codes:"}}
{{item 2 "0" (index .Annotations "0")}}{{with index .Annotations "1"}}{{item 2 "1" .}}{{end}}
{{- item 2 "2" "bad usage, nothing to work on, or an output that cannot be written"}}
{{- item 2 "130, 143" "interrupted by SIGINT, SIGTERM"}}{{end}}`

// exitCodes is a command's annotations: what the codes 0 and 1 mean. failed is empty if it never exits with 1.
func exitCodes(fine, failed string) map[string]string {
	return map[string]string{"0": fine, "1": failed}
}

// help returns a command's help, wrapped for the screen or else for 80 columns.
func help(command *cobra.Command, screen console.Screen) string {
	const widest = 100 // which keeps lines readable on a wide terminal
	screen.Width = min(cmp.Or(screen.Width, 80), widest)
	var page strings.Builder
	must(template.Must(template.New("help").Funcs(template.FuncMap{
		"width":      func() int { return screen.Width },
		"bold":       func(title string) string { return screen.Paint(console.Bold, title) },
		"paragraphs": func(prose string) string { return wrapParagraphs(screen, prose) },
		"groupFlags": groupFlags,
		"item": func(indent int, name, meaning string) string {
			start := fmt.Sprintf("%*s%-12s", indent, "", name)
			return screen.Wrap(start+meaning, strings.Repeat(" ", len(start))) + "\n"
		},
	}).Parse(helpTemplate)).Execute(&page, command))
	return page.String()
}

// wrapParagraphs leaves a paragraph with an indented line as it was set.
func wrapParagraphs(screen console.Screen, prose string) string {
	paragraphs := strings.Split(strings.TrimSpace(prose), "\n\n")
	for i, paragraph := range paragraphs {
		if !strings.Contains("\n"+paragraph, "\n\t") && !strings.Contains("\n"+paragraph, "\n ") {
			paragraphs[i] = screen.Wrap(strings.ReplaceAll(paragraph, "\n", " "), "")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// flagGroups are the headings of a command's flags, after those that are particular to it.
var flagGroups = []struct {
	title string
	flags []string
}{
	{"Choosing files", []string{
		"inputs", "check-arg", "files-from", "exclude", "only", "within-limits", "shard", "last-failed", "expected",
	}},
	{"Reading and counting", []string{"puzzle", "strict", "move", "mod", "exact", "verify", "fail-fast", "timeout"}},
	{"Judging a solver", []string{"exec", "source", "time-limit", "memory-limit"}},
	{"Sizes", []string{"rows", "cols", "letters", "word-length", "reach"}},
	{"Output", []string{"format", "output", "junit", "html", "all", "progress", "quiet"}},
	{"History", []string{"history", "no-record", "cpu-time", "max-slowdown", "label", "machine"}},
	{"Tuning", []string{"jobs", "repeat", "max-memory", "stripes", "kernel"}},
}

type flagGroup struct {
	Title string
	Flags *pflag.FlagSet
}

func groupFlags(command *cobra.Command) []flagGroup {
	const fewFlags = 9 // need no headings
	groups := []flagGroup{{"Flags", new(pflag.FlagSet)}}
	for _, group := range flagGroups {
		groups = append(groups, flagGroup{group.title, new(pflag.FlagSet)})
	}
	count := 0
	command.Flags().VisitAll(func(*pflag.Flag) { count++ })
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		group := groups[0]
		for i, named := range flagGroups {
			if count > fewFlags && slices.Contains(named.flags, flag.Name) {
				group = groups[1+i]
			}
		}
		if flag.Name != "help" {
			group.Flags.AddFlag(flag)
		}
	})
	return groups
}
