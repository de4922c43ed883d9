package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A searcher gives the solver one puzzle after another.
type searcher struct {
	*tester
	started time.Time
	// duration ends when the search may.
	duration context.Context
	next     int // the index of the first puzzle that has not been judged
}

var errStop = errors.New("the search stops here")

// search returns the first failure that repeats, which does not depend on the number of jobs.
func (t *tester) search(ctx context.Context) (*failure, error) {
	duration, cancel := pipeline.WithTimeout(ctx, t.Duration)
	defer cancel()
	s := &searcher{tester: t, started: time.Now(), duration: duration}
	for {
		suspect, err := s.untilFailure(ctx)
		if err != nil {
			return nil, err
		}
		if suspect == nil {
			t.sayf("%s", s.summary())
			return nil, nil
		}
		name := fmt.Sprint("puzzle ", s.next)
		if s.next <= t.Count {
			name += fmt.Sprint(" of ", t.Count)
		}
		if found, err := t.confirm(ctx, *suspect, name); found != nil || err != nil {
			return found, err
		}
	}
}

// untilFailure goes on to Count, and from there until the time is up.
func (s *searcher) untilFailure(ctx context.Context) (suspect *trial, err error) {
	if s.next < s.Count {
		suspect, err = s.run(ctx, s.Count, s.bar(s.Count, "puzzles", func() int { return s.next }))
	}
	if suspect != nil || err != nil || s.isOver(s.next) {
		return suspect, cmp.Or(err, ctx.Err())
	}
	seconds := func() int { return int(time.Since(s.started).Seconds()) }
	return s.run(ctx, math.MaxInt32, s.bar(max(1, int(s.Duration.Seconds())), "seconds", seconds))
}

func (s *searcher) isOver(index int) bool {
	return index >= s.Count && (s.Duration == 0 || s.duration.Err() != nil)
}

// run judges the puzzles before the index end, and stops at the first that fails.
func (s *searcher) run(ctx context.Context, end int, progress *bar) (suspect *trial, err error) {
	defer progress.Stop()
	first := s.next
	var cutoff job.Cutoff
	task := func(ctx context.Context, worker *pipeline.Worker, i int) (failed *trial, err error) {
		if s.isOver(first+i) || cutoff.Excludes(i) {
			return nil, errStop
		}
		var t trial
		if t.puzzle, err = s.puzzleAt(ctx, worker.Solver(), first+i); err == nil {
			err = t.solve(ctx, worker.Solver())
		}
		if err == nil {
			err = t.judge(ctx, s.solverFor(t.puzzle))
		}
		if err != nil || !t.failed() {
			return nil, err
		}
		cutoff.StopAfter(i)
		return &t, nil
	}
	err = pipeline.Run(ctx, pipeline.Pool{Jobs: s.Jobs}, end-first, task, func(judged []pipeline.Result[*trial]) error {
		defer progress.update()
		for _, result := range judged {
			if result.Err != nil {
				return result.Err
			}
			s.next++
			if suspect = result.Value; suspect != nil {
				return errStop
			}
		}
		return nil
	})
	if errors.Is(err, errStop) {
		err = ctx.Err()
	}
	return suspect, err
}

func (s *searcher) summary() string {
	line := "no failure in "
	if len(s.oneOffs) > 0 {
		line = "no failure that repeats in "
	}
	line += text.Plural(s.next, "puzzle")
	if s.triesBoundaries() && !s.HasRanges() {
		line += ", with every boundary,"
	}
	return line + " " + results.Pace(s.next, time.Since(s.started))
}

// A bar is a progress bar that follows a count.
type bar struct {
	*console.Progress
	shown, total int
	done         func() int
}

func (s *searcher) bar(total int, unit string, done func() int) *bar {
	return &bar{Progress: s.console.StartProgress(s.Verbosity, total, unit), total: total, done: done}
}

func (b *bar) update() {
	for ; b.shown < min(b.done(), b.total); b.shown++ {
		b.Add()
	}
}
