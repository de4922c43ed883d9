package puzzle

import (
	"bytes"
	"math"
)

type header struct{ rows, cols, param int }

// header skips any title, and reads the three numbers.
func (s *scanner) header() (header, *Error) {
	fault := s.skipTitle()
	if fault != nil {
		return header{}, fault
	}
	var numbers [3]int
	first := s.line
	for i, name := range [...]string{"N, the number of rows", "M, the number of columns", "the third number, L or K"} {
		token := s.tokenOnAnyLine()
		n, isInteger := s.integer(token)
		switch {
		case token == nil:
			return header{}, errorAt(first, "expected three numbers in the header, but the file ends after %d", i)
		case !isInteger:
			return header{}, errorAt(s.line, "expected three numbers in the header that starts on line %d, found %d "+
				"and then %s", first, i, excerpt(token))
		case n < 1:
			return header{}, errorAt(s.line, "expected at least 1 for %s, found %s", name, excerpt(token))
		case n == math.MaxInt:
			return header{}, errorAt(s.line, "%s, is past the limit of a 64-bit integer: %s", name, excerpt(token))
		}
		numbers[i] = n
	}
	h := header{numbers[0], numbers[1], numbers[2]}
	ahead := *s
	token := ahead.tokenOnAnyLine()
	if _, isInteger := s.integer(token); isInteger {
		s.sawEnd = ahead.sawEnd
		return h, errorAt(ahead.line, "expected three numbers in the header that starts on line %d, found a fourth: %s",
			first, excerpt(token))
	}
	if h.rows > MaxCells/h.cols {
		return h, errorAt(first, "a board of %d by %d is past the limit of %d cells", h.rows, h.cols, MaxCells)
	}
	return h, nil
}

// skipTitle stops at the first line that holds only integers, or three and then letters.
func (s *scanner) skipTitle() *Error {
	var closest *Error // the first line, or the first that starts with a digit
	closestHasDigit := false
	for more := true; more; more = s.nextLine() {
		start, integers := *s, 0
		first := s.token()
		token := first
		for _, isInteger := s.integer(token); isInteger; _, isInteger = s.integer(token) {
			integers, token = integers+1, s.token()
		}
		if integers > 0 && token == nil || integers == 3 && startsWithLetter(token) {
			start.sawEnd = s.sawEnd && token == nil
			*s = start
			return nil
		}
		line := s.restOfLine(start.at)
		if first != nil && !closestHasDigit && (closest == nil || first[0]-'0' <= 9) {
			closest = errorAt(s.line, "expected a header of three numbers, found %s", excerpt(line))
			closestHasDigit = first[0]-'0' <= 9
		}
	}
	switch {
	case closest == nil:
		return errorAt(0, "the file is empty")
	case bytes.IndexByte(s.text, 0) >= 0:
		closest.Message += "; the file is binary, or UTF-16 without a byte order mark"
	}
	return closest
}

func startsWithLetter(token []byte) bool {
	r, _ := meaning(token)
	return 'A' <= r && r <= 'Z'
}

// integer reads an optional sign and digits. A number too large becomes math.MaxInt.
func (s *scanner) integer(token []byte) (n int, ok bool) {
	sign := 1
	for at := 0; at < len(token) && s.running(); {
		r, size := meaning(token[at:])
		switch {
		case '0' <= r && r <= '9':
			ok = true
			if digit := int(r - '0'); n > (math.MaxInt-digit)/10 {
				n = math.MaxInt
			} else {
				n = 10*n + digit
			}
		case at == 0 && r == '-':
			sign = -1
		case at == 0 && r == '+', r == invisible:
		default:
			return 0, false
		}
		at += size
	}
	return sign * n, ok
}
