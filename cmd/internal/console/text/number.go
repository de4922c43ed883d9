package text

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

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

// ShortenWords is Shorten for a sentence. It never joins two numbers into one: each long number
// keeps its own ends and says how long it is, and the sentence loses only its last words.
func ShortenWords(s string, most int) string {
	const longestNumber, kept = 60, 12
	var short strings.Builder
	var last string // the long number before this one
	for s != "" {
		digits := leadingDigits(s)
		if digits <= longestNumber {
			short.WriteString(s[:max(digits, 1)])
			s = s[max(digits, 1):]
			continue
		}
		number := s[:digits]
		fmt.Fprintf(&short, "%s…%s (%d digits", number[:kept], number[digits-kept:], digits)
		if len(last) == digits && last != number && last[:kept] == number[:kept] &&
			last[digits-kept:] == number[digits-kept:] {
			same := kept
			for last[same] == number[same] {
				same++
			}
			fmt.Fprintf(&short, ", which differ from digit %d on", same+1)
		}
		short.WriteString(")")
		s, last = s[digits:], number
	}
	if utf8.RuneCountInString(short.String()) <= most {
		return short.String()
	}
	return strings.TrimRight(string([]rune(short.String())[:most-1]), "0123456789") + "…"
}
