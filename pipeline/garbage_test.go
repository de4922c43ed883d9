package pipeline

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
)

const toleratedGarbage = 4 << 20 // as in package schedule

// residentHeap is the heap that the system has to keep in memory, whether it is in use or not.
func residentHeap() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapSys - stats.HeapReleased)
}

// The runtime's own collections are turned off, so only the pool's can keep the limit.
func TestDroppedBuffersCountAgainstTheBudget(t *testing.T) {
	const limit, slack = 21 << 20, toleratedGarbage + 3<<20 // the largest board just fits
	var growing []string
	for side := 300; side <= 1000; side += 70 {
		path, _ := writeBoard(t, side)
		growing = append(growing, path)
	}
	shrinking := slices.Clone(growing)
	slices.Reverse(shrinking)
	paths := slices.Concat(growing, shrinking, growing)

	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for _, jobs := range []int{1, 4} {
		debug.FreeOSMemory()
		before := residentHeap()
		results, _ := collect(t.Context(), t, Pool{Jobs: jobs, MaxMemory: limit}, len(paths), func(ctx context.Context, w *Worker, i int) (int64, error) {
			_, err := solve(ctx, w, paths[i])
			return residentHeap() - before, err
		})
		for _, result := range results {
			if result.Err != nil || result.Value > limit+slack {
				t.Fatalf("%d jobs, file %d: %d MiB, %v", jobs, result.Index, result.Value>>20, result.Err)
			}
		}
	}
}

// The second opinion of --verify and the fast engine each drop the other's buffers.
func TestBuffersThatAreReplacedBySmallerOnesAreCollected(t *testing.T) {
	const limit = 40 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	debug.FreeOSMemory()
	before := residentHeap()
	results, _ := collect(t.Context(), t, Pool{MaxMemory: limit}, 1, func(_ context.Context, w *Worker, _ int) (most int64, _ error) {
		for _, size := range []int64{limit, limit - 1<<20, limit - 2<<20} {
			if err := w.Solver().Reserve(size); err != nil {
				return 0, err
			}
			buffer := make([]byte, size)
			most = max(most, residentHeap()-before)
			runtime.KeepAlive(buffer)
		}
		return most, nil
	})
	if most := results[0].Value; results[0].Err != nil || most < limit/2 || most > limit+2*toleratedGarbage {
		t.Errorf("%d MiB were held, %v", most>>20, results[0].Err)
	}
}
