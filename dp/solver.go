package dp

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/batch/batch/dp/internal/general"
	"github.com/batch/batch/dp/internal/prune"
	"github.com/batch/batch/dp/internal/stripe"
	"github.com/batch/batch/dp/internal/task"
	"github.com/batch/batch/dp/internal/unicorn"
)

// A Solver counts one problem after another, and keeps its buffers between them. The zero
// value works on one core. A Solver and its copies are for one goroutine at a time.
type Solver struct {
	Kernel Kernel
	// Stripes forces min(Stripes, rows) row stripes. With 0, a large board gets one for each core.
	Stripes int
	// Cores is the most cores that one problem may use, the caller's among them.
	Cores int
	// Idle, if set, must lend each core beyond the caller's.
	Idle IdleCores
	// Reserve, if set, is told the total bytes that the solver is about to hold, each time
	// before that grows. An error from it ends the count.
	//
	// A long exact count reserves its memory well ahead. If it is refused a part of its memory,
	// it asks once more, for all that it would need, and ends with that error.
	Reserve func(total int64) error
	// MeasureCPU fills in each result's CPU, which costs about a microsecond.
	MeasureCPU bool

	state *engineState // nil until the first problem
}

// engineState is what a solver keeps from one problem to the next.
type engineState struct {
	task    task.Task
	unicorn unicorn.Engine
	prune   prune.Engine
	general general.Engine
	busy    bool
}

// IdleCores lends cores without waiting. A semaphore.Weighted from golang.org/x/sync is one.
type IdleCores interface {
	TryAcquire(n int64) bool
	Release(n int64)
}

// A Result is a count, and how it was made.
type Result struct {
	Count   *big.Int
	Stripes int // the most that a step used
	// CPU is the processor time of all stripes together, if the solver measures it. It is 0 on Windows.
	CPU time.Duration
}

// Count returns the number of walks. It fails if the problem is incomplete, or with the
// error of the context or of Reserve.
func (s *Solver) Count(ctx context.Context, p Problem) (Result, error) {
	t, err := s.begin(ctx, p)
	if err != nil {
		return Result{}, err
	}
	defer s.end()
	if s.MeasureCPU {
		t.Stripes.Meter = new(stripe.Meter)
		t.Memory.Meter = t.Stripes.Meter
	}
	count, err := s.state.count(t)
	if err != nil {
		return Result{}, err
	}
	return Result{count, t.Stripes.Count, t.Stripes.Meter.Total()}, nil
}

func (e *engineState) count(t *task.Task) (*big.Int, error) {
	t.Stripes.Meter.Start()
	defer t.Stripes.Meter.Stop()
	if unicorn.Suits(t) {
		return e.unicorn.Count(t)
	}
	if prune.Suits(t) {
		count, err := e.prune.Count(t)
		if count != nil || err != nil {
			return count, err
		}
	}
	return e.general.Count(t)
}

// Free lets go of the solver's buffers. It can be used again.
func (s *Solver) Free() {
	if s.state == nil || s.state.busy {
		return
	}
	s.state.task.Memory.Free()
	*s.state = engineState{task: task.Task{Tuning: s.state.task.Tuning}}
}

var errBusy = errors.New("the solver is in the middle of a trace")

// begin turns a problem and the solver's settings into a task. Unless it fails, end must follow.
func (s *Solver) begin(ctx context.Context, p Problem) (*task.Task, error) {
	if s.state == nil {
		s.state = &engineState{task: task.Task{Tuning: &task.Measured}}
	}
	if s.state.busy {
		return nil, errBusy
	}
	if err := cmp.Or(p.validate(), ctx.Err()); err != nil {
		return nil, err
	}
	t := &s.state.task
	t.Board, t.Word, t.Move, t.Modulus = p.Board.board, p.Word, p.Move.move, p.Modulus
	t.Kernels, t.StripesForced = s.Kernel.functions(), s.Stripes > 0
	stripes := s.Stripes
	if !t.StripesForced {
		stripes = max(1, min(s.Cores, t.Board.Size()/t.Tuning.StripeCells, t.Board.Rows/t.Tuning.StripeRows))
	}
	t.Stripes = stripe.Group{Context: ctx, Rows: t.Board.Rows, Count: min(stripes, t.Board.Rows), MaxHelpers: s.Cores - 1, Idle: s.Idle}
	t.Memory.Reserve, t.Memory.Meter = s.Reserve, nil
	t.Memory.Reset()
	if err := t.ReserveStripes(); err != nil {
		return nil, err
	}
	s.state.busy = true
	return t, nil
}

// largeTask is the memory, in bytes, from which it costs a task nothing to start with new engines.
const largeTask = 1 << 20

func (s *Solver) end() {
	state := s.state
	state.task.Stripes.Stop()
	state.busy = false
	state.task.Board.Cells, state.task.Word = nil, "" // they are the caller's, and may be large
	// The engines point into the arena's blocks, and must not keep a large one alive once it is dropped.
	if state.task.Memory.Dropped() || state.task.Memory.Used() > largeTask {
		state.unicorn, state.prune, state.general = unicorn.Engine{}, prune.Engine{}, general.Engine{}
	}
}
