package pipeline

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/batch/batch/pipeline/schedule"
)

func TestStreamIsOpenedOnceAndCanBeAbandoned(t *testing.T) {
	var opened atomic.Int64
	silent, writer := io.Pipe()
	defer writer.Close()
	streams := []io.ReadCloser{io.NopCloser(strings.NewReader("1 2 1\nAB\nB\n")), silent}
	results, _ := collect(t.Context(), t, Pool{}, 2, func(ctx context.Context, w *Worker, i int) (string, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		reading, err := w.readStream(ctx, func() (io.ReadCloser, error) {
			if opened.Add(1); i == 1 {
				cancel()
			}
			return streams[i], nil
		}, "")
		return reading.Word, err
	})
	if results[0].Value != "B" || !errors.Is(results[1].Err, context.Canceled) || opened.Load() != 2 {
		t.Errorf("got %+v after %d opens", results, opened.Load())
	}
}

// oneWriter returns the openers of some pipes that are filled in order. As with a named pipe,
// an open waits for the writer. The channel is closed once the writer is done.
func oneWriter(indexes []int) (map[int]func() (io.ReadCloser, error), <-chan struct{}) {
	openers := map[int]func() (io.ReadCloser, error){}
	var pipes []chan io.ReadCloser
	for _, index := range indexes {
		pipe := make(chan io.ReadCloser)
		pipes = append(pipes, pipe)
		openers[index] = func() (io.ReadCloser, error) { return <-pipe, nil }
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for _, pipe := range pipes {
			pipe <- io.NopCloser(strings.NewReader("1 2 1\nAB\nB\n"))
		}
	}()
	return openers, done
}

// The files between the streams are slow or need the whole budget, and some runs are longer
// than the scheduler's window.
func TestStreamsAreOpenedInInputOrder(t *testing.T) {
	for seed := range uint64(24) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			pool := Pool{Jobs: 1 + random.IntN(9), MaxMemory: 1 << 20}
			count := []int{12, 100, 2*schedule.Window + 5}[seed%3]
			var streams []int
			delays, needs := make([]time.Duration, count), make([]int64, count)
			for i := range count {
				if random.IntN(count) < 8 {
					streams = append(streams, i)
				}
				if random.IntN(count) < 12 {
					delays[i], needs[i] = time.Duration(random.IntN(1000)), random.Int64N(pool.MaxMemory)
				}
			}
			openers, _ := oneWriter(streams)
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			results, err := collect(ctx, t, pool, count, func(ctx context.Context, w *Worker, i int) (string, error) {
				time.Sleep(delays[i])
				if openers[i] == nil {
					return "B", w.Solver().Reserve(needs[i])
				}
				reading, err := w.readStream(ctx, openers[i], "")
				return reading.Word, err
			})
			for _, result := range results {
				if result.Value != "B" || result.Err != nil || err != nil {
					t.Fatalf("seed %d: %+v, %v", seed, result, err)
				}
			}
		})
	}
}

// A program may fill all its pipes before it reads any of the results.
func TestStreamsDoNotWaitForEmit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		openers, written := oneWriter([]int{0, 1, 2, 3})
		err := Run(t.Context(), Pool{Jobs: 3}, len(openers), func(ctx context.Context, w *Worker, i int) (string, error) {
			time.Sleep(time.Second)
			reading, err := w.readStream(ctx, openers[i], "")
			return reading.Word, err
		}, func(results []Result[string]) error {
			select {
			case <-written:
				return results[0].Err
			case <-time.After(time.Hour):
				return errors.New("the pipes were not read while emit waited")
			}
		})
		if err != nil {
			t.Error(err)
		}
	})
}
