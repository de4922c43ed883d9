// Package await lets a caller stop waiting for a stream that may never end.
package await

import "context"

// Call returns what call does, or the context's error once that is done. call then goes on by itself.
func Call[T any](ctx context.Context, call func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
