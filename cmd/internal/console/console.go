// Package console owns the standard streams, so that rows, messages and the progress bar never tangle.
package console

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/batch/batch/cmd/internal/await"
)

// A Console is safe for use by many goroutines.
type Console struct {
	In io.Reader
	// Out takes data, and Err everything else. Write whole lines to them.
	Out, Err io.Writer
	// OutIsTerminal says that Out is read by a person, and acts on control characters.
	OutIsTerminal bool

	mu       sync.Mutex
	rawErr   io.Writer
	errWidth int    // 0 when standard error is no terminal
	bar      []rune // as it is now on the screen
}

// New wraps the standard streams. A stream that blocks is given up once ctx is cancelled.
func New(ctx context.Context, stdin io.Reader, stdout, stderr *os.File) *Console {
	c := &Console{In: stdin, OutIsTerminal: terminalWidth(stdout) > 0, rawErr: patient(ctx, stderr), errWidth: terminalWidth(stderr)}
	c.Out, c.Err = stream{c, patient(ctx, stdout), c.OutIsTerminal}, stream{c, c.rawErr, true}
	return c
}

func patient(ctx context.Context, file *os.File) io.Writer {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file
	}
	return await.Writer(ctx, file)
}

func terminalWidth(file *os.File) int {
	// Fd would put a pipe that others share into blocking mode.
	if info, err := file.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

type stream struct {
	console      *Console
	to           io.Writer
	sharesTheBar bool
}

func (s stream) Write(p []byte) (int, error) {
	if s.sharesTheBar {
		s.console.mu.Lock()
		defer s.console.mu.Unlock()
		if bar := s.console.eraseBar(); s.console.errWidth > 0 {
			defer s.console.drawBar(bar) // below the new lines
		}
	}
	return s.to.Write(p)
}

// Notef prints a line on standard error. If that fails, there is nowhere left to say so.
func (c *Console) Notef(format string, arguments ...any) {
	_, _ = fmt.Fprintf(c.Err, format+"\n", arguments...)
}

// Colour reports whether Out may be coloured, as https://no-color.org asks.
func (c *Console) Colour() bool {
	return c.OutIsTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour()
}
