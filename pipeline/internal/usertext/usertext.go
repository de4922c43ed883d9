// Package usertext reads the words and numbers that users wrote, and keeps them text in a report.
package usertext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AsPath keeps a path from being taken as a formula by a spreadsheet, or as a flag by a command.
func AsPath(path string) string {
	if path != "" && strings.IndexByte("=+-@\t\r", path[0]) >= 0 {
		return "./" + path
	}
	return path
}

// UTF8 makes text fit for a row. It escapes the bytes that are not UTF-8, so that different names stay different.
func UTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var escaped strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&escaped, `\x%02x`, s[0])
		} else {
			escaped.WriteRune(r)
		}
		s = s[size:]
	}
	return escaped.String()
}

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
	if s == "" || !IsDigits(s) {
		return "", false
	}
	for len(s) > 1 && s[0] == '0' {
		s = s[1:]
	}
	return s, true
}

// IsDigits reports whether s holds nothing but digits.
func IsDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
