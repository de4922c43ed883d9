// Package text handles what users wrote: it decodes, orders and reads it, and prints it as plain text.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes whatever could move a terminal's cursor, hide in a report or break XML, and
// the mark that GitHub's runner takes for a command anywhere in a line.
func Printable(s string) string {
	return strings.ReplaceAll(escape(s, unicode.IsGraphic), "##[", `##\x5b`)
}

// AsPath keeps a path from being taken as a formula by a spreadsheet, or as a flag by a command.
func AsPath(path string) string {
	if path != "" && strings.IndexByte("=+-@\t\r", path[0]) >= 0 {
		return "./" + path
	}
	return path
}

// UTF8 escapes the bytes that are not UTF-8, so that different names stay different.
func UTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return escape(s, func(rune) bool { return true })
}

func escape(s string, keep func(rune) bool) string {
	var escaped strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&escaped, `\x%02x`, s[0])
		case keep(r):
			escaped.WriteRune(r)
		default:
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		s = s[size:]
	}
	return escaped.String()
}

const excerptLength = 60

// Excerpt quotes the start of s.
func Excerpt(s string) string {
	end := 0
	for range excerptLength {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	if end < len(s) {
		return strconv.Quote(s[:end]) + "..."
	}
	return strconv.Quote(s)
}

// Shorten puts an ellipsis in the middle of text that has more than some characters.
func Shorten(s string, most int) string {
	if len(s) <= most || utf8.RuneCountInString(s) <= most {
		return s
	}
	letters := []rune(s)
	return string(letters[:most/2]) + "…" + string(letters[len(letters)-most/2:])
}

// Plural returns "1 file" or "2 files".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
