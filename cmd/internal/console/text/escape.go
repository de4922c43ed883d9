// Package text puts names, numbers and times into words, and keeps what users wrote plain text.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/batch/batch/pipeline/puzzle"
)

// Printable escapes whatever could move a terminal's cursor, hide in a report or break XML, and
// the mark that GitHub's runner takes for a command anywhere in a line.
func Printable(s string) string {
	var escaped strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			escaped.WriteString(s[:size])
		} else {
			escaped.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return strings.ReplaceAll(escaped.String(), "##[", `##\x5b`)
}

// Excerpt quotes the start of s.
func Excerpt(s string) string { return puzzle.Excerpt(s, 60) }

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
