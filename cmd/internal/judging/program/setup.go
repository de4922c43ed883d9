package program

// This file tells the failures of the set-up from the solver's own.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"

	"github.com/batch/batch/cmd/internal/console/text"
)

// A capacity is the most that a machine gives a solver.
type capacity struct {
	stack, addresses, memory int64 // in bytes
	cpuSeconds               int64
	cpuSignals               []syscall.Signal // that end a process after those
}

var machine = sync.OnceValue(func() capacity {
	c := processLimits()
	c.memory = math.MaxInt64
	if memory, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)(); memory > 0 {
		c.memory = int64(min(memory, math.MaxInt64))
	}
	return c
})

// judgesStack is as large as judges make it: the memory limit, or what a large limit would be.
func (l Limits) judgesStack() int64 { return max(l.Memory, 512<<20) }

// threadStack leaves room for several threads, since each reserves as much.
func (l Limits) threadStack() int64 {
	return min(l.judgesStack(), machine().addresses/8, machine().memory/4)
}

// stack is what the first thread gets.
func (l Limits) stack() int64 { return min(l.threadStack(), machine().stack) }

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }

// setUpFault says why a crash is not the solver's, or cannot be known to be. It is empty if it is the solver's.
func (s *Solver) setUpFault(ctx context.Context, done outcome) string {
	// A full stack leaves little trace if one large array filled it. That is likely only of a small
	// stack, and not of the 64 MiB that macOS gives.
	const smallStack = 60 << 20
	// These are the codes of a shell or a loader that cannot start a program, and of Windows for a missing library.
	startCodes := []int64{126, 127, 0xC0000135}
	printed, stack, m := string(done.Stdout)+string(done.Stderr), s.Limits.stack(), machine()
	says := func(words string) bool { return strings.Contains(printed, words) }
	// No shell starts what batch has built, so there a code without the loader's words is the solver's own.
	isStartMessage := len(done.Stderr) > 0 && (s.spec.Source == "" || says("error while loading"))
	isStackFull := done.Signal == syscall.SIGSEGV && (done.Peak > stack || stack < smallStack) ||
		done.Signal == syscall.SIGABRT && says("has overflowed its stack")
	ended := "; with that, the solver ended with " + s.lastWords(done)
	switch {
	case s.language != nil && slices.ContainsFunc(s.language.cannotStart, says),
		slices.Contains(startCodes, done.Code) && len(done.Stdout) == 0 && (isStartMessage || done.Code > 255):
		return "the solver could not start: " + s.lastWords(done)
	case isStackFull && stack < s.Limits.judgesStack():
		return fmt.Sprintf("this machine gives a stack of only %s, where a judge gives %s (see ulimit -Hs)%s",
			size(stack), size(s.Limits.judgesStack()), ended)
	case m.cpuSeconds < math.MaxInt64 && slices.Contains(m.cpuSignals, done.Signal): // its clock may be ahead of ours
		return fmt.Sprintf("this machine stops a process after %d s of CPU time (see ulimit -t)%s", m.cpuSeconds, ended)
	case m.addresses < s.Limits.Memory:
		return fmt.Sprintf("this machine lets a process reserve only %s, below the memory limit (see ulimit -v -d)%s",
			size(m.addresses), ended)
	case m.memory < s.Limits.Memory && done.Signal == syscall.SIGKILL:
		return fmt.Sprintf("this machine has only %s, which is less than the memory limit%s", size(m.memory), ended)
	}
	return s.emptyProgramsFault(ctx)
}

// lastWords is how a run ended, with the end of all that it printed.
func (s *Solver) lastWords(done outcome) string {
	printed := strings.Join(strings.Fields(s.withOwnNames(string(done.Stdout)+"\n"+string(done.Stderr))), " ")
	return strings.TrimSuffix(done.Failure+": "+text.Shorten(printed, 400), ": ")
}

// A probe is one try of a language's empty program.
type probe struct {
	once  sync.Once
	fault string
}

// emptyProgramsFault says why a program that does nothing fails in the solver's language, if it
// does. That is tried once for each language, and only after a solver has failed.
func (s *Solver) emptyProgramsFault(ctx context.Context) string {
	if s.spec.Source == "" {
		return ""
	}
	known, _ := s.runner.probes.LoadOrStore(s.language, new(probe))
	p, _ := known.(*probe)
	p.once.Do(func() {
		err := s.tryEmptyProgram(ctx)
		if err != nil && ctx.Err() == nil {
			p.fault = fmt.Sprintf("even an empty %s program fails here: %v", s.language.name, err)
		}
	})
	return p.fault
}

func (s *Solver) tryEmptyProgram(ctx context.Context) error {
	dir, err := s.runner.newBuildFolder()
	if err != nil {
		return err
	}
	empty := &Solver{Limits: Limits{Wall: compilerTime, Memory: s.Limits.Memory}, runner: s.runner}
	empty.spec.Source = filepath.Join(dir, "empty"+s.language.extensions[0])
	if err := os.WriteFile(empty.spec.Source, []byte(s.language.empty), 0o600); err != nil {
		return err
	}
	err = empty.build(ctx)
	if refusal, ok := errors.AsType[*BuildError](err); ok && refusal.SetUp == "" {
		return errors.New(firstError(refusal.Output))
	} else if err != nil {
		return nil // a runtime that is missing is told once a solver compiles
	}
	done, err := empty.run(ctx, nil)
	switch _, pastMemory := done.exceeds(empty.enforced()); {
	case pastMemory:
		return fmt.Errorf("it needs more than the memory limit of %s", size(s.Limits.Memory))
	case done.Failure != "":
		return errors.New(empty.lastWords(done))
	}
	return err
}
