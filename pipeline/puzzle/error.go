package puzzle

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// An Error says why a file is no puzzle, or is past a limit.
type Error struct {
	Line    int // from 1; 0 when the cause is in no one line
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

func errorAt(line int, format string, arguments ...any) *Error {
	return &Error{line, fmt.Sprintf(format, arguments...)}
}

// Excerpt quotes the first letters of some text, with everything unprintable escaped, as an [Error] does.
func Excerpt[T string | []byte](text T, letters int) string {
	start := string(text[:min(len(text), letters*utf8.UTFMax)])
	start = fmt.Sprintf("%.*s", letters, start)
	if len(start) < len(text) {
		return strconv.Quote(start) + "..."
	}
	return strconv.Quote(start)
}

const excerptLetters = 32

func excerpt(text []byte) string { return Excerpt(text, excerptLetters) }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
