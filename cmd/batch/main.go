// Batch solves thousands of word-path puzzles in parallel. See "batch help".
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/memory"
	"github.com/batch/batch/cmd/internal/output"
)

const (
	exitFine    = 0
	exitFailed  = 1
	exitTrouble = 2
	// exitSignal plus a signal's number is what a shell reports for a process that the signal killed.
	exitSignal = 128
)

// errFailed is the end of a command that did its job, and has already said what failed.
var errFailed = errors.New("a file failed")

func main() { os.Exit(execute(os.Args[1:])) }

func execute(arguments []string) int {
	memory.SaveAddresses()
	delayFirstCollection()
	ctx := watchSignals()
	streams := console.New(os.Stdout, os.Stderr)
	root := newRootCommand(streams)
	setArguments(root, arguments)
	var old oldReports
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return old.withdraw(command) }
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		readReportFlags(command, arguments)
		return usageError{err}
	})
	command, err := root.ExecuteContextC(ctx)
	if err != nil { // cobra refuses some mistakes before the hook above
		err = errors.Join(err, old.withdraw(command))
	}
	if cause := cmp.Or(context.Cause(ctx), err); cause != nil {
		output.FailJUnit(flagValue(command, "junit"), cause.Error())
	}

	interrupt, interrupted := errors.AsType[interruption](context.Cause(ctx))
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil, errors.Is(err, errFailed), errors.Is(err, context.Canceled), isClosedPipe(err):
	case misused:
		streams.Notef("batch: %s\nSee '%s --help'.", text.Printable(err.Error()), command.CommandPath())
	default:
		streams.Notef("batch: %s", text.Printable(err.Error()))
	}
	switch {
	case interrupted:
		return interrupt.exitCode()
	case err == nil:
		return exitFine
	case errors.Is(err, errFailed):
		return exitFailed
	case isClosedPipe(err):
		return interruption(syscall.SIGPIPE).exitCode()
	}
	return exitTrouble
}

// outcome turns what a command found into its error.
func outcome(green bool, err error) error {
	if err == nil && !green {
		return errFailed
	}
	return err
}

type interruption syscall.Signal

func (i interruption) Error() string { return syscall.Signal(i).String() }
func (i interruption) exitCode() int { return exitSignal + int(i) }

// watchSignals cancels the context at the first signal, and ends the program at the second.
func watchSignals() context.Context {
	// A closed pipe must come back as an error, so that solvers and temporary files are cleared away.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		next := func() interruption {
			number, _ := (<-signals).(syscall.Signal)
			return interruption(number)
		}
		first := next()
		cancel(first)
		// GNU timeout signals the process and then its group, which is still one request.
		const sameRequest = 100 * time.Millisecond
		for started := time.Now(); ; {
			second := next()
			if second != first || time.Since(started) > sameRequest {
				os.Exit(second.exitCode())
			}
		}
	}()
	return ctx
}
