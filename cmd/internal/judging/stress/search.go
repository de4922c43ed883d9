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
)

// A searcher gives the solver one puzzle after another.
type searcher struct {
	*tester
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
	duration, cancel := pipeline.WithTimeout(ctx, t.Duration)
	defer cancel()
	s := &searcher{tester: t, started: time.Now(), duration: duration}
	for {
		suspect, err := s.untilFailure(ctx)
		if err != nil {
			return nil, err
		}
		if suspect = cmp.Or(suspect, s.certain.Load()); suspect == nil {
			t.sayf("%s", s.summary())
			return nil, nil
		}
		if found, err := t.confirm(ctx, *suspect); found != nil || err != nil {
			return found, err
		}
	}
}

// untilFailure goes on to Count, and from there until the time is up.
func (s *searcher) untilFailure(ctx context.Context) (suspect *failure, err error) {
	if s.next < s.Count {
		suspect, err = s.run(ctx, s.Count, s.Count, "puzzles", func() int { return s.next })
	}
	if suspect != nil || err != nil || s.isOver(s.next) {
		return suspect, cmp.Or(err, ctx.Err())
	}
	seconds := func() int { return int(time.Since(s.started).Seconds()) }
	return s.run(ctx, math.MaxInt32, max(1, int(s.Duration.Seconds())), "seconds", seconds)
}

func (s *searcher) isOver(index int) bool {
	return index >= s.Count && (s.Duration == 0 || s.duration.Err() != nil)
}

// run judges the puzzles before the index end, and stops at the first that fails. Its bar shows done of total units.
func (s *searcher) run(ctx context.Context, end, total int, unit string, done func() int) (first *failure, err error) {
	progress, shown := s.console.StartProgress(s.Verbosity, total, unit), 0
	defer progress.Stop()
	start := s.next
	var cutoff pipeline.Cutoff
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
	err = pipeline.Run(ctx, pipeline.Pool{Jobs: s.Jobs}, end-start, task, func(all []pipeline.Result[*failure]) error {
		for _, result := range all {
			if result.Err != nil {
				return result.Err
			}
			s.next++
			if first = result.Value; first != nil {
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
	if index < s.Count {
		f.name += fmt.Sprint(" of ", s.Count)
	}
	if f.puzzle, err = s.puzzleAt(ctx, engine, index); err == nil {
		err = f.solve(ctx, engine)
	}
	if err == nil {
		err = f.runSolver(ctx, s.solverFor(f.puzzle))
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
	if s.triesBoundaries() && !s.HasRanges() {
		line += ", with every boundary,"
	}
	return line + " " + results.Speed(s.next, time.Since(s.started))
}
