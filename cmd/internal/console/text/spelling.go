package text

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/batch/batch/pipeline"
)

// A respelling is a way in which a name changes between systems, or as it is copied, while people
// still take it for the same name.
type respelling struct {
	cause string
	erase func(name string) string
}

var respellings = []respelling{
	{"the escaping of bytes that are not UTF-8", pipeline.UTF8},
	{"white space or invisible characters", func(name string) string { return strings.TrimSpace(strings.Map(visible, name)) }},
	{"Unicode form (NFD, as from a Mac, against NFC)", norm.NFC.String},
	{"letter case", func(name string) string { return strings.ToLower(strings.ToUpper(name)) }},
	{`slashes (\, as from Windows, against /)`, func(name string) string { return strings.ReplaceAll(name, `\`, "/") }},
}

func visible(r rune) rune {
	switch {
	case r <= unicode.MaxASCII:
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// SpellingKey is equal for two names that differ at most in their spelling. It is no path.
func SpellingKey(name string) string { return erase(respellings, name) }

func erase(some []respelling, name string) string {
	for _, respelling := range some {
		name = respelling.erase(name)
	}
	return name
}

// SpellingDifference ends the sentence "The names differ only in", as with "letter case". It is
// empty if they are equal, or differ in more than their spelling.
func SpellingDifference(a, b string) string {
	return SpellingCause(func(respell func(string) string) bool { return respell(a) == respell(b) })
}

// SpellingCause is SpellingDifference for any way of matching, such as a glob's. matches must
// pass both of its sides through respell.
func SpellingCause(matches func(respell func(string) string) bool) string {
	if !matches(SpellingKey) {
		return ""
	}
	needed, causes := respellings, []string(nil)
	for i, respelling := range slices.Backward(respellings) {
		if others := slices.Concat(needed[:i], needed[i+1:]); matches(func(name string) string { return erase(others, name) }) {
			needed = others
		} else {
			causes = slices.Insert(causes, 0, respelling.cause)
		}
	}
	return strings.Join(causes, " and ")
}
