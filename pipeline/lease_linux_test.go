package pipeline

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// takeLease holds a file as a file server does, and calls onDemand once somebody else opens it.
func takeLease(t *testing.T, path string, onDemand func(held *os.File)) {
	t.Helper()
	held, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { held.Close() })
	demands := make(chan os.Signal, 1)
	signal.Notify(demands, syscall.SIGIO)
	t.Cleanup(func() { signal.Stop(demands) })
	if _, err := unix.FcntlInt(held.Fd(), unix.F_SETLEASE, unix.F_WRLCK); err != nil {
		t.Skipf("this file system has no leases: %v", err)
	}
	go func() {
		<-demands
		onDemand(held)
	}()
}

func TestLeasedFileIsReadOnceItIsGivenUp(t *testing.T) {
	path, answer := writeBoard(t, 4)
	takeLease(t, path, func(held *os.File) { held.Close() })
	results, _ := collect(t.Context(), t, Pool{}, 1, func(ctx context.Context, w *Worker, _ int) (string, error) { return solve(ctx, w, path) })
	if results[0].Value != answer {
		t.Errorf("got %+v, want %s", results[0], answer)
	}
}

func TestWaitForALeaseCanBeCancelled(t *testing.T) {
	path, _ := writeBoard(t, 4)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	takeLease(t, path, func(*os.File) { cancel() })
	results, _ := collect(ctx, t, Pool{}, 1, func(ctx context.Context, w *Worker, _ int) (string, error) { return solve(ctx, w, path) })
	if !errors.Is(results[0].Err, context.Canceled) {
		t.Errorf("got %+v", results[0])
	}
}
