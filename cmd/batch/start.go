package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A run over 20,000 small files takes an eighth of a second, so what comes before it counts.

// delayFirstCollection lets the heap reach 16 MiB, and not 4, before it is first collected. Until
// then nearly all of it is paths that are still needed.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// setArguments gives cobra the command line, but for a long run of paths at its end. Cobra would
// copy those some thirty times, so they go straight to the command.
func setArguments(root *cobra.Command, arguments []string) {
	const kept = 16 // since they may hold the command's name and a flag's value
	cut := len(arguments)
	for cut > 0 && !strings.HasPrefix(arguments[cut-1], "-") {
		cut--
	}
	cut = min(cut+kept, len(arguments))
	command, _, err := root.Find(arguments[:cut])
	if err != nil || !strings.HasSuffix(command.Use, " PATH...") { // any other command counts its arguments
		root.SetArgs(arguments)
		return
	}
	root.SetArgs(arguments[:cut])
	run := command.RunE
	command.RunE = func(command *cobra.Command, paths []string) error {
		return run(command, slices.Concat(paths, arguments[cut:]))
	}
}
