package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/schedule"
)

// A searcher gives the solver one puzzle after another.
type searcher struct {
	tester  *tester
	started time.Time
	// duration ends when the search may.
	duration context.Context
	next     int // the index of the first puzzle that has not been judged
	// certain is any failure other than a timeout. It counts even if it was met beside an earlier timeout.
	certain atomic.Pointer[failure]
}

var errStop = errors.New("the search stops here")

// search returns the first failure, which does not depend on the number of jobs.
func (t *tester) search(ctx context.Context) (*failure, error) {
	duration, cancel := schedule.WithTimeout(ctx, t.options.Duration)
	defer cancel()
	s := &searcher{tester: t, started: time.Now(), duration: duration}
	for !s.isOver(s.next) || s.certain.Load() != nil {
		suspect, err := s.untilFailure(ctx)
		suspect = cmp.Or(suspect, s.certain.Load())
		if suspect != nil && err == nil {
			suspect, err = t.confirm(ctx, *suspect)
		}
		if suspect != nil || err != nil {
			return suspect, err
		}
	}
	if ctx.Err() == nil {
		t.sayf("%s", s.summary())
	}
	return nil, ctx.Err()
}

func (s *searcher) isOver(index int) bool {
	return index >= s.tester.options.Puzzles.Count && (s.tester.options.Duration == 0 || s.duration.Err() != nil)
}

// untilFailure judges the puzzles up to Count, or from there until the time is up. It stops at the first that fails.
func (s *searcher) untilFailure(ctx context.Context) (first *failure, err error) {
	end := s.tester.options.Puzzles.Count
	total, unit := end, "puzzles"
	done := func() int { return s.next }
	if s.next >= s.tester.options.Puzzles.Count {
		end, total, unit = math.MaxInt32, max(1, int(s.tester.options.Duration.Seconds())), "seconds"
		done = func() int { return int(time.Since(s.started).Seconds()) }
	}
	progress, shown := s.tester.console.StartProgress(s.tester.options.Puzzles.Verbosity, total, unit), 0
	defer progress.Stop()
	start := s.next
	var cutoff schedule.Cutoff
	task := func(ctx context.Context, worker *pipeline.Worker, i int) (*failure, error) {
		if s.isOver(start+i) || cutoff.Excludes(i) {
			return nil, errStop
		}
		failed, err := s.tryPuzzle(ctx, worker.Solver(), start+i)
		if failed != nil {
			cutoff.StopAfter(i)
		}
		return failed, err
	}
	pool := pipeline.Pool{Jobs: s.tester.options.Puzzles.Jobs}
	err = pipeline.Run(ctx, pool, end-start, task, func(all []pipeline.Result[*failure]) error {
		for _, result := range all {
			if result.Err != nil {
				return result.Err
			}
			s.next++
			first = result.Value
			if first != nil {
				return errStop
			}
		}
		for ; shown < min(done(), total); shown++ {
			progress.Add()
		}
		return nil
	})
	if errors.Is(err, errStop) {
		err = ctx.Err()
	}
	return first, err
}

// tryPuzzle returns nil if the solver passes the puzzle with an index.
func (s *searcher) tryPuzzle(ctx context.Context, engine *dp.Solver, index int) (f *failure, err error) {
	f = &failure{name: fmt.Sprint("puzzle ", index+1)}
	if index < s.tester.options.Puzzles.Count {
		f.name += fmt.Sprint(" of ", s.tester.options.Puzzles.Count)
	}
	f.puzzle, err = s.tester.options.puzzleAt(ctx, engine, index)
	if err == nil {
		err = f.solve(ctx, engine)
	}
	if err == nil {
		err = f.runSolver(ctx, s.tester.solverFor(f.puzzle))
	}
	if err != nil || !f.failed() {
		return nil, err
	}
	if f.verdict.Status != pipeline.Timeout {
		s.certain.CompareAndSwap(nil, f)
	}
	return f, nil
}

func (s *searcher) summary() string {
	line := "no failure in " + text.Plural(s.next, "puzzle")
	if s.tester.options.triesBoundaries() && !s.tester.options.Puzzles.Spec.HasRanges() {
		line += ", with every boundary,"
	}
	return line + " " + results.Speed(s.next, time.Since(s.started))
}
