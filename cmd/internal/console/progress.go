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

// Count is Add for an item that may have failed.
func (p *Progress) Count(failed bool) {
	if failed {
		p.failed.Add(1)
	}
	p.Add()
}

// Stop takes the bar off a terminal, and leaves its last state in a log.
func (p *Progress) Stop() { p.stop() }

// WantsBar reports whether to draw a bar. By default there is none beside a pipe, since its reader,
// such as tee, may print on the same terminal.
func (c *Console) WantsBar(v Verbosity) bool {
	return v.Progress == "always" || v.Progress != "never" && !v.Quiet && c.Err.Escapes && !c.Out.isPipe
}

// StartProgress draws a bar on standard error, if one is wanted there.
func (c *Console) StartProgress(v Verbosity, total int, unit string) *Progress {
	p := &Progress{stop: func() {}}
	if total == 0 || !c.WantsBar(v) {
		return p
	}
	// The bar only renders: drawing it here lets it be erased for each row, and cut to fit.
	// It predicts no time, since one file can take longer than all the others.
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(min(max(c.Err.Width-figuresWidth, 10), 40)),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit))
	draw := func() {
		if failed := p.failed.Load(); failed > 0 && c.Err.IsTerminal() {
			bar.Describe(fmt.Sprint(failed, " failed"))
		}
		if bar.Set64(p.done.Load()) == nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.drawBar(strings.Trim(bar.String(), "\r"))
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

// eraseBelow clears from the cursor to the end of the screen. The cursor rests at the start of the
// bar, so this also clears the lines that a narrowed window has broken the bar into.
const eraseBelow = "\x1b[J"

// drawBar draws over the last bar. The caller holds the lock.
func (c *Console) drawBar(bar string) {
	width := c.Err.Width
	if c.Err.terminal != nil {
		width = widthOfTerminal(c.Err.terminal)
	}
	switch {
	case c.Err.isInBackground():
		bar = ""
	case c.Err.Escapes: // a line that wraps cannot be drawn over
		_, _ = fmt.Fprintf(c.Err.to, "\r%.*s%s\r", width-1, bar, eraseBelow)
	default:
		_, _ = io.WriteString(c.Err.to, "\r"+bar)
	}
	c.bar = bar
}

func (s *Stream) isInBackground() bool { return s.terminal != nil && isInBackground(s.terminal) }

// eraseBar leaves the cursor at the start of an empty line. The caller holds the lock.
func (c *Console) eraseBar() (erased string) {
	erased, c.bar = c.bar, ""
	switch {
	case erased == "" || c.Err.isInBackground():
	case c.Err.Escapes:
		_, _ = io.WriteString(c.Err.to, "\r"+eraseBelow+"\r")
	default:
		_, _ = io.WriteString(c.Err.to, "\n")
	}
	return erased
}
