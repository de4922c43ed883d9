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

// allCommands returns the root and the commands below it, by their names, such as "history add".
func allCommands() map[string]*cobra.Command {
	commands := map[string]*cobra.Command{}
	var add func(*cobra.Command)
	add = func(command *cobra.Command) {
		commands[strings.TrimPrefix(command.CommandPath(), "batch ")] = command
		for _, below := range command.Commands() {
			add(below)
		}
	}
	add(newRootCommand(console.New(os.Stdout, os.Stderr)))
	return commands
}

func TestHelpIsWholeAndFitsTheScreen(t *testing.T) {
	for name, command := range allCommands() {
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
	if page := help(allCommands()["check"], console.Screen{}); !regexp.MustCompile(`\nTuning:\n( .*\n)*.*--kernel.*\n( .*\n)*\nExit codes`).MatchString(page) {
		t.Errorf("the tuning flags are not last:\n%s", page)
	}
}

func TestEveryFlagThatTakesAPathCompletesAsOne(t *testing.T) {
	paths := 0
	for name, command := range allCommands() {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			kind, _ := pflag.UnquoteUsage(flag)
			if !slices.Contains([]string{"FILE", "DIR", "PLACE", "PATH", "GLOB", "CMD"}, kind) {
				return
			}
			paths++
			if _, hasOwn := command.GetFlagCompletionFunc(flag.Name); hasOwn {
				t.Errorf("%s --%s offers no file names", name, flag.Name)
			}
		})
	}
	if paths < 20 {
		t.Errorf("only %d flags take a path", paths)
	}
}
