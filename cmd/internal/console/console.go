// Package console is the terminal: the standard streams, the progress bar, colours and tables.
// It owns the streams, so that rows, messages and the bar never tangle.
package console

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// A Console is safe for use by many goroutines.
type Console struct {
	// Out takes data, and Err everything else. Write whole lines to them.
	Out, Err *Stream

	mu  sync.Mutex
	bar string // as it is now on the screen
}

// A Stream is standard output or standard error.
type Stream struct {
	Screen
	console      *Console
	to           io.Writer
	sharesTheBar bool
	isPipe       bool
	terminal     *os.File // nil unless it is one
}

// New wraps the standard streams.
func New(stdout, stderr *os.File) *Console {
	c := &Console{}
	c.Out, c.Err = c.newStream(stdout), c.newStream(stderr)
	c.Out.sharesTheBar, c.Err.sharesTheBar = c.Out.IsTerminal(), true
	return c
}

func (c *Console) newStream(file *os.File) *Stream {
	info, err := file.Stat()
	if err != nil || info.Mode().IsRegular() {
		return &Stream{console: c, to: file}
	}
	s := &Stream{Screen: screenOf(file, info), console: c, to: file}
	s.isPipe = info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
	if s.IsTerminal() {
		s.terminal = file
	}
	return s
}

func (s *Stream) Write(p []byte) (int, error) {
	if s.sharesTheBar {
		s.console.mu.Lock()
		defer s.console.mu.Unlock()
		bar := s.console.eraseBar()
		if bar != "" && s.console.Err.IsTerminal() {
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

// AskForInput says how to type something, if standard input is a terminal. It reports whether it is.
func (c *Console) AskForInput(what string) bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return false
	}
	c.Notef("Type or paste %s, and then press %s on a line of its own.", what, endOfInput)
	return true
}
