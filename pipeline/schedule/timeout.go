package schedule

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/batch/batch/pipeline/internal/clock"
)

// No system tells a process how long it was suspended. So a timeout is counted in short steps,
// and a step that ends far too late is taken for a suspension and counted again.
const (
	step    = 50 * time.Millisecond
	tooLate = 200 * time.Millisecond
)

// WithTimeout is like [context.WithTimeout], but leaves out the time for which this process
// is suspended, as by Ctrl-Z. The context's error is then [context.DeadlineExceeded].
// A limit of 0 is none.
func WithTimeout(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return parent, func() {}
	}
	inner, cancel := context.WithCancelCause(parent)
	t := &timeout{Context: inner, parent: parent, cancel: cancel, countdown: countdown{left: limit, since: clock.Now()}}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timer = time.AfterFunc(t.nextStep(), t.tick)
	if limit < 0 {
		cancel(context.DeadlineExceeded)
	}
	return t, func() {
		cancel(context.Canceled)
		t.timer.Stop()
	}
}

type timeout struct {
	context.Context
	parent context.Context
	cancel context.CancelCauseFunc

	mu    sync.Mutex
	timer *time.Timer
	countdown
}

func (t *timeout) tick() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.endStep(clock.Now())
	if t.left <= 0 {
		t.cancel(context.DeadlineExceeded)
	}
	if t.Err() == nil {
		t.timer.Reset(t.nextStep())
	}
}

func (t *timeout) Err() error {
	err := t.Context.Err()
	if err != nil && errors.Is(context.Cause(t.Context), context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return err
}

// Value hides the inner context, from which derived contexts would take the error Canceled.
func (t *timeout) Value(key any) any { return t.parent.Value(key) }

// A countdown is the time that is left when a step starts.
type countdown struct {
	left, since time.Duration
	wasLate     bool
}

func (c *countdown) nextStep() time.Duration { return min(c.left, step) }

func (c *countdown) endStep(now time.Duration) {
	took := now - c.since
	isLate := took > c.nextStep()+tooLate
	switch {
	case !isLate:
		c.left -= took
	case c.wasLate: // on a machine so busy that every step is late, the time must still run out
		c.left -= c.nextStep()
	}
	c.since, c.wasLate = now, isLate
}
