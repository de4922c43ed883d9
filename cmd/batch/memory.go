package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func addMemoryFlag(command *cobra.Command, limit *int64) {
	addFlag(command, limit, parseSize, flagSpec{name: "max-memory", kind: "SIZE", shown: "4GiB", usage: "memory for all puzzles in flight"})
}

// limitRuntimeMemory makes the garbage collector work harder as the heap nears the budget.
func limitRuntimeMemory(budget int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		const overhead = 256 << 20 // paths, rows and the runtime
		debug.SetMemoryLimit(budget + overhead)
	}
}
