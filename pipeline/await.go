package pipeline

import (
	"context"
	"time"
)

// Await is for a call that cannot be cancelled, such as one on a pipe. It returns what call does,
// or the context's error if call outlasts it by more than grace. call then goes on by itself.
func Await[T any](ctx context.Context, grace time.Duration, call func() (T, error)) (value T, err error) {
	done := make(chan Result[T], 1)
	go func() {
		value, err := call()
		done <- Result[T]{Value: value, Err: err}
	}()
	select {
	case result := <-done:
		return result.Value, result.Err
	case <-ctx.Done():
	}
	select {
	case result := <-done:
		return result.Value, result.Err
	case <-time.After(grace):
		return value, ctx.Err()
	}
}
