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

const excerptLetters = 32

// excerpt quotes the start of some text, with everything unprintable escaped.
func excerpt(text []byte) string {
	end := 0
	for range excerptLetters {
		_, size := utf8.DecodeRune(text[end:])
		end += size
	}
	quoted := strconv.Quote(string(text[:end]))
	if end < len(text) {
		quoted += "..."
	}
	return quoted
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
