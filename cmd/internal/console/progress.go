package console

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Verbosity is how much is said besides data and errors.
type Verbosity struct {
	Progress string // auto, always or never
	Quiet    bool   // no closing summary, and no bar unless it is always wanted
	All      bool   // a terminal gets every failure, and not the first few of each kind
}

const (
	redrawEvery = 100 * time.Millisecond
	// figuresWidth is about what the counts, rate and times take beside the bar itself.
	figuresWidth = 68
)

// A Progress counts finished items. Workers only add to a counter: one ticker owns the bar.
type Progress struct {
	done, failed atomic.Int64
	stop         func()
}

// Add counts one item.
func (p *Progress) Add() { p.done.Add(1) }

// AddFailure counts one item that failed.
func (p *Progress) AddFailure() {
	p.failed.Add(1)
	p.Add()
}

// Stop takes the bar off a terminal, and leaves its last state in a log.
func (p *Progress) Stop() { p.stop() }

// StartProgress draws a bar on standard error, if one is wanted there.
func (c *Console) StartProgress(v Verbosity, total int, unit string) *Progress {
	p := &Progress{stop: func() {}}
	if total == 0 || v.Progress != "always" && (v.Progress == "never" || v.Quiet || c.Err.Width == 0) {
		return p
	}
	// The bar only renders: drawing it here lets it be erased for each row, and cut to fit.
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(min(max(c.Err.Width-figuresWidth, 10), 40)),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit))
	draw := func() {
		if failed := p.failed.Load(); failed > 0 && c.Err.IsTerminal() {
			bar.Describe(fmt.Sprint(failed, " failed"))
		}
		if bar.Set64(p.done.Load()) == nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.drawBar([]rune(strings.Trim(bar.String(), "\r")))
		}
	}
	draw()

	var ticking sync.WaitGroup
	ticker, stopped := time.NewTicker(redrawEvery), make(chan struct{})
	ticking.Go(func() {
		for {
			select {
			case <-ticker.C:
				draw()
			case <-stopped:
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		ticker.Stop()
		close(stopped)
		ticking.Wait()
		draw()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.eraseBar()
	})
	return p
}

// drawBar draws over the last bar. The caller holds the lock.
func (c *Console) drawBar(bar []rune) {
	if c.Err.Width > 0 {
		bar = bar[:min(len(bar), c.Err.Width-1)] // a line that wraps cannot be drawn over
	}
	if len(bar) > 0 {
		_, _ = io.WriteString(c.Err.to, "\r"+string(bar)+strings.Repeat(" ", max(0, len(c.bar)-len(bar))))
		c.bar = bar
	}
}

// eraseBar leaves the cursor at the start of an empty line. The caller holds the lock.
func (c *Console) eraseBar() (erased []rune) {
	switch erased, c.bar = c.bar, nil; {
	case erased == nil:
	case c.Err.Width == 0:
		_, _ = io.WriteString(c.Err.to, "\n")
	default:
		_, _ = io.WriteString(c.Err.to, "\r"+strings.Repeat(" ", len(erased))+"\r")
	}
	return erased
}
