package dp

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"unsafe"

	"github.com/batch/batch/dp/internal/arena"
	"github.com/batch/batch/dp/internal/stripe"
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
	Reserve func(total int64) error

	workshop
	unicorn unicornEngine
	general generalEngine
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
}

// Count returns the number of walks. It fails if the problem is incomplete, or with the
// error of the context or of Reserve.
func (s *Solver) Count(ctx context.Context, p Problem) (Result, error) {
	if err := s.begin(ctx, p); err != nil {
		return Result{}, err
	}
	defer s.end()
	var count *big.Int
	var err error
	if s.suitsUnicornEngine() {
		count, err = s.unicorn.count(&s.workshop)
	} else if err = s.turnIfNarrow(); err == nil {
		count, err = s.general.count(&s.workshop)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{count, s.team.Stripes}, nil
}

// turnIfNarrow transposes a tall, narrow board for the prefix step, which pays for each row.
// No move tells rows from columns, so the count stays the same.
func (s *Solver) turnIfNarrow() error {
	board := s.problem.Board
	if s.Stripes > 0 || board.cols > s.tuning.narrowCols || board.rows <= 4*board.cols ||
		s.problem.Move.mostMoves(board.rows, board.cols) <= s.tuning.directJumps {
		return nil
	}
	var cells []byte
	if err := s.memory.Carve(func() { cells = arena.Take[byte](&s.memory, board.size()) }); err != nil {
		return err
	}
	for r := 0; r < board.rows && !s.team.Cancelled(); r++ {
		for c, letter := range board.Row(r) {
			cells[c*board.rows+r] = letter
		}
	}
	s.problem.Board = Board{cells, board.cols, board.rows, board.rows}
	s.team.Rows, s.team.Stripes = board.cols, 1
	return s.team.Context.Err()
}

// Free lets go of the solver's buffers. It can be used again.
func (s *Solver) Free() {
	s.memory.Free()
	s.problem, s.unicorn, s.general = Problem{}, unicornEngine{}, generalEngine{}
}

func (s *Solver) begin(ctx context.Context, p Problem) error {
	if s.busy {
		return errBusy
	}
	if err := cmp.Or(p.validate(), ctx.Err()); err != nil {
		return err
	}
	if s.tuning == nil {
		s.tuning = &measured
	}
	stripes := s.Stripes
	if stripes < 1 {
		stripes = max(1, min(s.Cores, p.Board.size()/s.tuning.stripeCells, p.Board.rows/s.tuning.stripeRows))
	}
	s.problem, s.kernels = p, s.Kernel.functions()
	s.team = stripe.Team{Context: ctx, Rows: p.Board.rows, Stripes: min(stripes, p.Board.rows), Helpers: s.Cores - 1, Idle: s.Idle}
	s.memory.Reserve = s.Reserve
	s.memory.Reset()
	if s.team.Stripes > max(1, s.Cores) {
		// What describes a stripe is on the heap, but so many of them belong in the budget.
		if err := s.memory.Carve(func() { arena.Take[byte](&s.memory, s.team.Stripes*int(unsafe.Sizeof(slab{}))) }); err != nil {
			return err
		}
	}
	s.busy = true
	return nil
}

var errBusy = errors.New("the solver is in the middle of a trace")

func (s *Solver) end() {
	s.team.Dismiss()
	if s.busy = false; s.memory.Outgrew() { // the engines would keep the old blocks alive
		s.unicorn, s.general = unicornEngine{}, generalEngine{}
	}
}
