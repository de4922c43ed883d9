//go:build unix

package program

// On Unix, solvers are started by a supervisor: this same program under another name, which runs
// one solver at a time. It does three things that batch cannot do itself.
//
//   - It outlives batch, even after SIGKILL, and then kills the solver.
//   - Every process below it belongs to one run, so none can slip out of that run's accounts.
//   - It is small. Linux starts a process's peak memory at the size of its parent.
//
// It prints an empty line when it is ready. For each run it reads a request as a line of JSON, and then
// the solver's input, and prints the outcome as such a line. When its own input ends, it stops the
// run, answers and exits.

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
)

const supervisorName = "solver-supervisor"

// init takes over before main, so that every program with this package can be a supervisor, tests too.
func init() {
	if len(os.Args) == 1 && os.Args[0] == supervisorName {
		serve()
		os.Exit(0)
	}
}

// serve ignores a failure to print, since batch is then gone and the input ends too.
func serve() {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(10) // to stay small
	outliveSignals()
	adoptOrphans()
	// Go raised the limit on open files at the start, and a solver must not inherit that. Only Exec
	// puts the first limit back, which it does before it fails.
	_ = syscall.Exec("", nil, nil)
	_ = syscall.SetNonblock(syscall.Stdin, true) // or a read would hold up the only thread
	requests := bufio.NewReader(os.NewFile(uintptr(syscall.Stdin), ""))
	_, _ = os.Stdout.WriteString("\n")
	for {
		var r request
		if receive(requests, &r) != nil {
			return
		}
		input, err := inputFile(requests, r.InputSize)
		if err != nil {
			_ = json.NewEncoder(os.Stdout).Encode(outcome{StartError: err.Error()})
			return
		}
		ctx, stop := context.WithCancel(context.Background())
		go func() {
			_, _ = requests.Peek(1) // returns at the end of the input, or at the next request after this run
			stop()
		}()
		_ = json.NewEncoder(os.Stdout).Encode(supervise(ctx, r, input))
		<-ctx.Done()
	}
}

func receive[T request | outcome](from *bufio.Reader, message *T) error {
	line, err := from.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, message)
}

// outliveSignals leaves it to batch when to stop, if a scheduler signals every process of a job.
// The signals are caught and not ignored, because the solver would inherit that.
func outliveSignals() {
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}
