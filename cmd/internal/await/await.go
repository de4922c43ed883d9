// Package await keeps calls that cannot be cancelled, such as those on a pipe, from holding up an interrupt.
package await

import (
	"context"
	"io"
	"time"
)

// grace is how long a call may go on after an interrupt.
const grace = 400 * time.Millisecond

// Call returns what call does, or the context's error if call outlasts it by more than a
// moment. call then goes on by itself until the program ends.
func Call[T any](ctx context.Context, call func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := call()
		done <- outcome{value, err}
	}()
	var result outcome
	select {
	case result = <-done:
	case <-ctx.Done():
		select {
		case result = <-done:
		case <-time.After(grace):
			result.err = ctx.Err()
		}
	}
	return result.value, result.err
}

// Writer returns a writer that, once the context is cancelled, gives up on a reader that has
// stopped reading. From then on it discards, so that other outputs can be finished.
func Writer(ctx context.Context, w io.Writer) io.Writer { return &writer{ctx: ctx, to: w} }

type writer struct {
	ctx       context.Context
	to        io.Writer
	kept      []byte
	abandoned bool
}

func (w *writer) Write(p []byte) (int, error) {
	if w.abandoned {
		return len(p), nil
	}
	w.kept = append(w.kept[:0], p...) // the call may outlive this one
	n, err := Call(w.ctx, func() (int, error) { return w.to.Write(w.kept) })
	if w.abandoned = err != nil && w.ctx.Err() != nil; w.abandoned {
		return len(p), nil
	}
	return n, err
}
