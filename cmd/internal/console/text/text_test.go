package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestEscapes(t *testing.T) {
	const name = "한 글\n\x1b[0m\u202e\xff'"
	if got, want := Printable(name), `한 글\n\x1b[0m\u202e\xff'`; got != want {
		t.Errorf("Printable: %s, want %s", got, want)
	}
}

func FuzzPrintable(f *testing.F) {
	f.Add("a\x1b[0m\xff\n")
	f.Fuzz(func(t *testing.T, content string) {
		if shown := Printable(content) + Excerpt(content); !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Fatalf("%q is shown as %q", content, shown)
		}
	})
}
