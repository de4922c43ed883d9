package disk

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/batch/batch/pipeline/internal/clock"
)

// On NFS, a cloud disk or a folder that is shared with a container, opening a file takes a hundred times as
// long as solving it. Many opens at once then take no longer than one, while on a quick disk they only
// get in each other's way. This file alone decides which of the two a disk is, and how many to try.

const (
	// quickRead is the most that opening and reading a small file takes from memory.
	quickRead = 100 * time.Microsecond
	// A disk is slow once its reads have lost slowLoss against quickRead. One read counts for at most
	// largestLoss, since a busy machine delays one now and then.
	slowLoss, largestLoss = 3 * time.Millisecond, 800 * time.Microsecond
	// It is quick again once they have made up for that, which mostLoss keeps within reach.
	mostLoss = 12 * time.Millisecond

	mostExtraReads = 32
)

// MostFilesPerJob is the most files that any job has open, which is for a solver's pipes.
const MostFilesPerJob = 10

// A Gauge tells from the time of recent reads whether a disk is slow. The zero value starts with a quick
// one. Many goroutines may use it.
type Gauge struct {
	mutex  sync.Mutex   // for changing the next two
	loss   atomic.Int64 // a time.Duration
	isSlow atomic.Bool

	countExtra sync.Once
	extra      int
}

// IsSlow reports whether it pays to wait for several reads at once.
func (g *Gauge) IsSlow() bool { return g.isSlow.Load() }

// Time calls read, which should open a file or a folder and compute little.
func (g *Gauge) Time(read func()) {
	start := clock.Now()
	read()
	lost := clock.Now() - start - quickRead
	if lost < 0 && g.loss.Load() == 0 { // so that the cores share no writes while the disk is quick
		return
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	loss := time.Duration(g.loss.Load()) + min(lost, largestLoss)
	g.loss.Store(int64(min(max(loss, 0), mostLoss)))
	g.isSlow.Store(loss >= slowLoss || loss > 0 && g.IsSlow())
}

// ExtraReads returns how many reads may wait for a slow disk beside some jobs. Each takes an open file and a
// thread. They get half of the files that the process has to spare when it first asks.
func (g *Gauge) ExtraReads(jobs int) int {
	g.countExtra.Do(func() {
		files := (spareFiles() - jobs*MostFilesPerJob) / 2
		g.extra = max(0, min(mostExtraReads, files, spareThreads()))
	})
	return g.extra
}

// Each calls read for each index from 0 to count-1: one by one while the disk is quick, and several at once
// from when it is slow. It starts no read once the context is done, and returns when all have ended.
func (g *Gauge) Each(ctx context.Context, count int, read func(index int)) {
	next := 0
	for ; next < count && ctx.Err() == nil && !g.IsSlow(); next++ {
		g.Time(func() { read(next) })
	}
	if next == count {
		return
	}
	var reads errgroup.Group
	reads.SetLimit(1 + g.ExtraReads(0))
	for index := next; index < count && ctx.Err() == nil; index++ {
		reads.Go(func() error {
			g.Time(func() { read(index) })
			return nil
		})
	}
	_ = reads.Wait() // none fails
}
