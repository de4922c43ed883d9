package program

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// The cause of a crash is at the start of standard error for Java and Node, and at its end for Python.
// So an excerpt has both. It also shortens each stack of frames, which could otherwise push out a
// cause that follows the solver's own debugging lines.
const (
	firstLines, lastLines = 6, 10
	mostFrames            = 4
	// lineEnds is how many bytes are kept of each end of a long line.
	lineEnds = 512
)

// gap stands for the lines that an excerpt leaves out.
const gap = "...\n"

// readExcerpt reads a solver's standard error to its end. It makes no garbage however much that is,
// since the supervisor's size would add to the next solver's peak.
func readExcerpt(from io.Reader) []byte {
	var first, line []byte
	var last [lastLines][]byte // a ring
	lines, frames := 0, 0
	reader := bufio.NewReader(from)
	for isOpen := true; isOpen; {
		line, isOpen = readLine(reader, line[:0])
		trimmed := bytes.TrimSpace(line)
		if bytes.HasPrefix(trimmed, []byte("at ")) {
			frames++
		} else {
			frames = 0
		}
		switch {
		case len(trimmed) == 0 || frames > mostFrames+1:
			continue
		case frames == mostFrames+1:
			line = append(line[:0], gap...)
		}
		if lines < firstLines {
			first = append(first, line...)
		} else {
			last[lines%lastLines] = append(last[lines%lastLines][:0], line...)
		}
		lines++
	}

	excerpt := first
	if lines > firstLines+lastLines {
		excerpt = append(excerpt, gap...)
	}
	for i := max(firstLines, lines-lastLines); i < lines; i++ {
		excerpt = append(excerpt, last[i%lastLines]...)
	}
	return excerpt
}

// readLine appends the next line, or the two ends of a long one, and reports whether more may follow.
func readLine(from *bufio.Reader, line []byte) (_ []byte, isOpen bool) {
	for {
		part, err := from.ReadSlice('\n')
		line = append(line, part...)
		if len(line) > 2*lineEnds {
			line = slices.Replace(line, lineEnds, len(line)-lineEnds, []byte("…")...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err == nil
		}
	}
}
