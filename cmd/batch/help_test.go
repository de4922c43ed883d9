package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/batch/batch/cmd/internal/console"
)

func TestEveryCommandAndFlagIsDocumented(t *testing.T) {
	manual, err := os.ReadFile(repository(t, "docs/commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	root := newRootCommand(console.New(t.Context(), nil, os.Stdout, os.Stderr))
	for _, command := range append(root.Commands(), root) {
		if !strings.Contains(command.Long, "Exit codes:") || !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("the help of %s lacks its exit codes or an example", command.Name())
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(string(manual), "--"+flag.Name) {
				t.Errorf("docs/commands.md lacks --%s", flag.Name)
			}
		})
	}
}
