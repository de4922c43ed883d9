package console

import (
	"io/fs"
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// A Screen is what is at the other end of a stream. The zero value is a file or a pipe.
type Screen struct {
	Width   int  // in cells; 0 unless it is a terminal
	Escapes bool // it acts on escape sequences
	Colour  bool // as https://no-color.org asks
	GitHub  bool // it may be the log of GitHub Actions
}

func screenOf(file *os.File, info fs.FileInfo) Screen {
	screen := Screen{GitHub: UnderGitHub()}
	// Fd would put a pipe that others share into blocking mode.
	if info.Mode()&os.ModeCharDevice == 0 || !term.IsTerminal(int(file.Fd())) {
		return screen
	}
	screen.Width, screen.Escapes = widthOfTerminal(file), os.Getenv("TERM") != "dumb" && enableEscapes(file)
	screen.Colour = screen.Escapes && os.Getenv("NO_COLOR") == ""
	return screen
}

func widthOfTerminal(file *os.File) int {
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// UnderGitHub reports whether GitHub Actions is running the command.
func UnderGitHub() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// IsTerminal reports whether a person reads the stream as it is written.
func (s Screen) IsTerminal() bool { return s.Width > 0 }

// ObeysText reports whether what is written could be taken for a command, so that users' text must be escaped.
func (s Screen) ObeysText() bool { return s.IsTerminal() || s.GitHub }

// A Style is a way to show text, as its SGR code. The zero value is plain.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "1;36"
)

// Paint returns text in a style, if the screen has colour.
func (s Screen) Paint(style Style, text string) string {
	if !s.Colour || style == "" || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Wrap breaks a line between words to fit the screen, and starts each new line with indent.
// A word that is too long stays whole, so that it can be copied.
func (s Screen) Wrap(line, indent string) string {
	if !s.IsTerminal() {
		return line
	}
	var wrapped strings.Builder
	words := strings.TrimLeft(line, " ")
	used, hasWord := len(line)-len(words), false
	wrapped.WriteString(line[:used])
	for word := range strings.SplitSeq(words, " ") {
		width := widthOf(word)
		switch {
		case hasWord && used+1+width > s.Width:
			wrapped.WriteString("\n" + indent)
			used = len(indent)
		case hasWord:
			wrapped.WriteByte(' ')
			used++
		}
		wrapped.WriteString(word)
		used, hasWord = used+width, true
	}
	return wrapped.String()
}

// widthOf returns the cells that text takes: two for a Korean letter, and none for Paint's codes.
func widthOf(text string) (width int) {
	for text != "" {
		shown, code, _ := strings.Cut(text, "\x1b[")
		_, text, _ = strings.Cut(code, "m")
		width += uniseg.StringWidth(shown)
	}
	return width
}
