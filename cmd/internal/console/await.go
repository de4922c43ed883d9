package console

import (
	"context"
	"io"
	"time"

	"github.com/batch/batch/pipeline"
)

// grace is how long a call may go on after an interrupt.
const grace = 400 * time.Millisecond

// Await keeps a call that may block, such as one on a pipe, from holding up an interrupt for more than a moment.
func Await[T any](ctx context.Context, call func() (T, error)) (T, error) {
	return pipeline.Await(ctx, grace, call)
}

// AwaitWrites returns a writer that, once the context is cancelled, gives up on a reader that has
// stopped reading. From then on it discards, so that other outputs can be finished.
func AwaitWrites(ctx context.Context, w io.Writer) io.Writer { return &writer{ctx: ctx, to: w} }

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
	n, err := Await(w.ctx, func() (int, error) { return w.to.Write(w.kept) })
	if w.abandoned = err != nil && w.ctx.Err() != nil; w.abandoned {
		return len(p), nil
	}
	return n, err
}
