// Package console is the terminal: the standard streams, the progress bar, colours and tables.
// It owns the streams, so that rows, messages and the bar never tangle.
package console

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"sync"
)

// A Console is safe for use by many goroutines.
type Console struct {
	In io.Reader
	// Out takes data, and Err everything else. Write whole lines to them.
	Out, Err *Stream

	mu  sync.Mutex
	bar []rune // as it is now on the screen
}

// A Stream is standard output or standard error.
type Stream struct {
	Screen
	console      *Console
	to           io.Writer
	sharesTheBar bool
}

// New wraps the standard streams. A stream that blocks is given up once ctx is cancelled.
func New(ctx context.Context, stdin io.Reader, stdout, stderr *os.File) *Console {
	c := &Console{In: stdin}
	c.Out, c.Err = c.newStream(ctx, stdout), c.newStream(ctx, stderr)
	c.Out.sharesTheBar, c.Err.sharesTheBar = c.Out.IsTerminal(), true
	return c
}

func (c *Console) newStream(ctx context.Context, file *os.File) *Stream {
	info, err := file.Stat()
	if err != nil || info.Mode().IsRegular() {
		return &Stream{console: c, to: file}
	}
	return &Stream{Screen: screenOf(file, info), console: c, to: AwaitWrites(ctx, file)}
}

func (s *Stream) Write(p []byte) (int, error) {
	if s.sharesTheBar {
		s.console.mu.Lock()
		defer s.console.mu.Unlock()
		bar := s.console.eraseBar()
		if s.console.Err.IsTerminal() {
			defer s.console.drawBar(bar) // below the new lines
		}
	}
	if !s.GitHub {
		return s.to.Write(p)
	}
	// The runner obeys this mark anywhere in a line. In JSON, the escape means the same.
	if _, err := s.to.Write(bytes.ReplaceAll(p, []byte("##["), []byte(`##\u005b`))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Notef prints a line on standard error. If that fails, there is nowhere left to say so.
func (c *Console) Notef(format string, arguments ...any) {
	_, _ = fmt.Fprintf(c.Err, format+"\n", arguments...)
}
