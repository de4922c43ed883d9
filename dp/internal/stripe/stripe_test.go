package stripe

import (
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/semaphore"
)

func TestEachRowHasOneOwner(t *testing.T) {
	for rows := 1; rows <= 40; rows++ {
		for stripes := 1; stripes <= rows; stripes++ {
			group, next := Group{Rows: rows, Count: stripes}, 0
			for stripe := range stripes {
				top, bottom := group.Bounds(stripe)
				if top != next || bottom <= top || group.Owner(top) != stripe || group.Owner(bottom-1) != stripe {
					t.Fatalf("%d rows, stripe %d of %d: %d to %d", rows, stripe, stripes, top, bottom)
				}
				next = bottom
			}
			if next != rows {
				t.Fatalf("%d stripes cover %d of %d rows", stripes, next, rows)
			}
		}
	}
}

func TestIdleCoresWorkAtTheSameTime(t *testing.T) {
	idle := semaphore.NewWeighted(2)
	group := Group{Context: t.Context(), Rows: 3, Count: 3, MaxHelpers: 8, Idle: idle}
	var all sync.WaitGroup
	all.Add(3)
	err := group.Run(func(int) { all.Done(); all.Wait() })
	if group.Stop(); err != nil || !idle.TryAcquire(2) {
		t.Errorf("got %v, or the cores were not given back", err)
	}
}

func TestRunNeverWaitsForACore(t *testing.T) {
	group, done := Group{Context: t.Context(), Rows: 64, Count: 64, MaxHelpers: 8, Idle: semaphore.NewWeighted(0)}, 0
	if err := group.Run(func(int) { done++ }); err != nil || done != 64 {
		t.Errorf("%d stripes ran, %v", done, err)
	}
}

func TestPanicReachesTheCallerAfterTheJoin(t *testing.T) {
	var finished atomic.Int64
	defer func() {
		if cause := recover(); cause != "boom" || finished.Load() != 7 {
			t.Errorf("recovered %v with %d stripes finished", cause, finished.Load())
		}
	}()
	group := Group{Context: t.Context(), Rows: 8, Count: 8, MaxHelpers: 3}
	defer group.Stop()
	_ = group.Run(func(stripe int) {
		if stripe == 5 {
			panic("boom")
		}
		finished.Add(1)
	})
}

func TestHelperGivesItsCoreToAWaitingWorker(t *testing.T) {
	idle := semaphore.NewWeighted(1)
	group := Group{Context: t.Context(), Rows: 2, Count: 2, MaxHelpers: 1, Idle: idle}
	defer group.Stop()
	var acquired atomic.Bool
	for phases := 0; !acquired.Load(); phases++ {
		if err := group.Run(func(int) {}); err != nil {
			t.Fatal(err)
		}
		if phases == 0 {
			go func() { acquired.Store(idle.Acquire(t.Context(), 1) == nil) }()
		}
	}
	if idle.TryAcquire(1) {
		t.Error("the core was given back twice")
	}
}
