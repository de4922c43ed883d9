package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/console"
)

// flagGroups are the headings of a command's flags, after those that are particular to it.
var flagGroups = []struct {
	title string
	flags []string
}{
	{"Choosing files", []string{"inputs", "check-arg", "files-from", "exclude", "only", "within-limits", "shard", "last-failed", "expected"}},
	{"Reading and counting", []string{"puzzle", "strict", "move", "mod", "exact", "verify", "fail-fast", "timeout"}},
	{"Judging a solver", []string{"exec", "source", "time-limit", "memory-limit"}},
	{"Sizes", []string{"rows", "cols", "letters", "word-length", "reach"}},
	{"Output", []string{"format", "output", "junit", "html", "all", "progress", "quiet"}},
	{"History", []string{"history", "cpu-time", "max-slowdown", "label", "machine"}},
	{"Tuning", []string{"jobs", "repeat", "max-memory", "stripes", "kernel"}},
}

const (
	// fewFlags need no headings.
	fewFlags = 8
	// widestHelp keeps lines readable on a wide terminal.
	widestHelp = 100
)

// A helpPage is text that is wrapped as it is added.
type helpPage struct {
	strings.Builder
	screen console.Screen
}

// help returns a command's help, wrapped for the screen or else for 80 columns.
func help(command *cobra.Command, screen console.Screen) string {
	screen.Width = min(cmp.Or(screen.Width, 80), widestHelp)
	p := &helpPage{screen: screen}
	description := cmp.Or(command.Long, command.Short)
	for paragraph := range strings.SplitSeq(strings.TrimSpace(description), "\n\n") {
		if strings.Contains("\n"+paragraph, "\n\t") || strings.Contains("\n"+paragraph, "\n ") { // set by hand
			p.WriteString(paragraph + "\n\n")
		} else {
			p.WriteString(screen.Wrap(strings.ReplaceAll(paragraph, "\n", " "), "") + "\n\n")
		}
	}
	usage := command.UseLine()
	if command.HasSubCommands() {
		usage = command.CommandPath() + " COMMAND [flags]"
	}
	p.WriteString(screen.Paint(console.Bold, "Usage:") + "\n  " + usage + "\n")
	if command.Example != "" {
		p.heading("Examples:")
		p.WriteString(command.Example + "\n")
	}
	p.commands(command)
	p.flags(command)
	if command.Annotations["0"] != "" {
		p.heading("Exit codes:")
	}
	for _, codes := range []string{"0", "1", "2", "130, 143"} {
		if meaning := command.Annotations[codes]; meaning != "" {
			p.item(codes, len("130, 143"), meaning)
		}
	}
	return p.String()
}

// exitCodes is a command's annotations: what each code means. failed is empty if it never exits with 1.
func exitCodes(fine, failed string) map[string]string {
	return map[string]string{
		"0": fine, "1": failed, "2": "bad usage, nothing to work on, or an output that cannot be written",
		"130, 143": "interrupted by SIGINT, SIGTERM",
	}
}

func (p *helpPage) heading(title string) {
	p.WriteString("\n" + p.screen.Paint(console.Bold, title) + "\n")
}

// item adds a name in a column of some width, and its meaning wrapped beside it.
func (p *helpPage) item(name string, width int, meaning string) {
	indent := strings.Repeat(" ", width+4)
	wrapped := p.screen.Wrap(indent+meaning, indent)
	p.WriteString("  " + name + wrapped[2+len(name):] + "\n")
}

func (p *helpPage) commands(parent *cobra.Command) {
	if !parent.HasSubCommands() {
		return
	}
	p.heading("Available Commands:")
	for _, group := range append(parent.Groups(), &cobra.Group{Title: "Others"}) {
		title := group.Title
		for _, command := range parent.Commands() {
			if command.GroupID != group.ID || command.Hidden {
				continue
			}
			if title != "" && len(parent.Groups()) > 0 {
				p.WriteString("  " + title + "\n")
			}
			title = ""
			p.item("  "+command.Name(), len("  completion"), command.Short)
		}
	}
}

func (p *helpPage) flags(command *cobra.Command) {
	var all []*pflag.Flag
	width := 0
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "help" && !flag.Hidden {
			all, width = append(all, flag), max(width, len(flagName(flag)))
		}
	})
	groups := make([][]*pflag.Flag, 1+len(flagGroups))
	for _, flag := range all {
		place := 0
		for i, group := range flagGroups {
			if len(all) > fewFlags && slices.Contains(group.flags, flag.Name) {
				place = 1 + i
			}
		}
		groups[place] = append(groups[place], flag)
	}
	for i, flags := range groups {
		switch {
		case len(flags) == 0:
		case i == 0:
			p.heading("Flags:")
		default:
			p.heading(flagGroups[i-1].title + ":")
		}
		for _, flag := range flags {
			p.item(flagName(flag), width, flagMeaning(flag))
		}
	}
}

func flagName(flag *pflag.Flag) string {
	name := "    --" + flag.Name
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", --" + flag.Name
	}
	value, _ := pflag.UnquoteUsage(flag)
	return strings.TrimRight(name+" "+value, " ")
}

func flagMeaning(flag *pflag.Flag) string {
	_, usage := pflag.UnquoteUsage(flag)
	if slices.Contains([]string{"", "false", "[]"}, flag.DefValue) {
		return usage
	}
	return fmt.Sprintf("%s (default: %s)", usage, flag.DefValue)
}
