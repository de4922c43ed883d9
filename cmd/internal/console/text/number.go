package text

import (
	"strings"
	"time"
	"unicode"
)

// Trim cuts white space and invisible characters from both ends.
func Trim(s string) string {
	if s == "" || isVisibleASCII(s[0]) && isVisibleASCII(s[len(s)-1]) { // as is nearly every cell of a CSV
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
	})
}

func isVisibleASCII(b byte) bool { return b > ' ' && b < unicode.MaxASCII }

// ParseNumber returns the one number from 0 up that s holds, without leading zeros.
func ParseNumber(s string) (digits string, ok bool) {
	s = Trim(s)
	if s == "" || leadingDigits(s) < len(s) {
		return "", false
	}
	for len(s) > 1 && s[0] == '0' {
		s = s[1:]
	}
	return s, true
}

func leadingDigits(s string) int {
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return i
		}
	}
	return len(s)
}

// Duration gives a time to three significant digits, as in 21.4µs or 1.5s.
func Duration(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}
