package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/console"
)

// allCommands returns the root and the commands below it, by the names that the manual gives them.
func allCommands(t *testing.T) map[string]*cobra.Command {
	commands := map[string]*cobra.Command{}
	var add func(*cobra.Command)
	add = func(command *cobra.Command) {
		commands[strings.TrimPrefix(command.CommandPath(), "batch ")] = command
		for _, below := range command.Commands() {
			add(below)
		}
	}
	add(newRootCommand(console.New(t.Context(), nil, os.Stdout, os.Stderr)))
	return commands
}

// The manual's tables of flags have the flags in their first cell, and the commands in their second.
func TestManualGivesEachCommandItsOwnFlags(t *testing.T) {
	manual, err := os.ReadFile(repository(t, "docs/commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	var documented, actual []string
	for _, row := range regexp.MustCompile("(?m)^\\| (`-[^|]*)\\|([^|]*)\\|").FindAllStringSubmatch(string(manual), -1) {
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(row[1], -1) {
			for command := range strings.SplitSeq(row[2], ",") {
				documented = append(documented, strings.TrimSpace(command)+" "+flag)
			}
		}
	}
	for name, command := range allCommands(t) {
		command.Flags().VisitAll(func(flag *pflag.Flag) { actual = append(actual, name+" --"+flag.Name) })
	}
	slices.Sort(actual)
	for _, use := range actual {
		if !slices.Contains(documented, use) {
			t.Errorf("docs/commands.md lacks %s", use)
		}
	}
	for _, use := range documented {
		if !slices.Contains(actual, use) {
			t.Errorf("docs/commands.md has %s, but batch does not", use)
		}
	}
}

func TestHelpIsWholeAndFitsTheScreen(t *testing.T) {
	for name, command := range allCommands(t) {
		page := help(command, console.Screen{})
		if !strings.Contains(page, "Exit codes:") || !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("the help of %s lacks its exit codes or an example", name)
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !regexp.MustCompile(`(?m)^  (-\w,|   ) --` + flag.Name + " ").MatchString(page) {
				t.Errorf("the help of %s lacks --%s", name, flag.Name)
			}
		})
		for line := range strings.SplitSeq(page, "\n") {
			if utf8.RuneCountInString(line) > 80 {
				t.Errorf("the help of %s is too wide: %s", name, line)
			}
		}
	}
	if page := help(allCommands(t)["check"], console.Screen{}); !regexp.MustCompile(`\nTuning:\n( .*\n)*.*--kernel.*\n( .*\n)*\nExit codes`).MatchString(page) {
		t.Errorf("the tuning flags are not last:\n%s", page)
	}
}
