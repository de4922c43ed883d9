package text

import (
	"fmt"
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

func TestShortenedNumbersShowWhereTheyDiffer(t *testing.T) {
	const ends = "111111111111…111111111111 (100 digits"
	right := strings.Repeat("1", 100)
	for _, at := range []int{12, 50, 87} {
		got := ShortenNumbers("expected " + right + ", got " + right[:at] + "7" + right[at+1:])
		want := fmt.Sprintf("expected %s), got %[1]s, which differ from digit %d on: 711111111111… in place of %s…)",
			ends, at+1, right[:12])
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShortenedSentenceKeepsBothEnds(t *testing.T) {
	got := ShortenWords("TypeError "+strings.Repeat("123456 ", 100)+"IndexError", 60)
	if want := "TypeError 123456 123456 123456 123456 … 123456 IndexError"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
