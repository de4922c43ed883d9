package text

import (
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/batch/batch/pipeline"
)

func TestNaturalOrder(t *testing.T) {
	ordered := []string{"", "01", "1", "1a", "2", "10", "99999999999999999999998", "99999999999999999999999", "A", "a", "a/2", "a/10", "a-1", "a1", "b"}
	for i, a := range ordered {
		for j, b := range ordered {
			if got := CompareNaturally(a, b); (got < 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("%q against %q: %d", a, b, got)
			}
		}
	}
}

func TestEscapes(t *testing.T) {
	const name = "한 글\n\x1b[0m\u202e\xff'"
	if got, want := Printable(name), `한 글\n\x1b[0m\u202e\xff'`; got != want {
		t.Errorf("Printable: %s, want %s", got, want)
	}
	if got, want := pipeline.UTF8(name), "한 글\n\x1b[0m\u202e\\xff'"; got != want {
		t.Errorf("UTF8: %q, want %q", got, want)
	}
}

var savedNumbers = []string{"130", "130\n", "\ufeff 0130 \r\n\r\n\x1a", "\xff\xfe1\x003\x000\x00\r\x00\n\x00", "\xfe\xff\x001\x003\x000", "\u00a0130\u200b"}

func TestCount(t *testing.T) {
	for _, saved := range savedNumbers {
		if got, _ := ParseNumber(Decode([]byte(saved))); got != "130" {
			t.Errorf("%q: got %q", saved, got)
		}
	}
	if i := slices.IndexFunc([]string{"", "1 2", "1\n2", "-1", "+1", "1.0", "1e3", "1,000", "1\x1a2", "１"}, func(s string) bool {
		_, ok := ParseNumber(Decode([]byte(s)))
		return ok
	}); i >= 0 {
		t.Errorf("case %d was taken for a count", i)
	}
}

// FuzzExpected reads bytes as an expected file is read.
func FuzzExpected(f *testing.F) {
	for _, saved := range savedNumbers {
		f.Add([]byte(saved))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		content := Decode(data)
		if digits, ok := ParseNumber(content); ok {
			onlyDigits := strings.Map(func(r rune) rune {
				if unicode.IsDigit(r) {
					return r
				}
				return -1
			}, content)
			if want, _ := new(big.Int).SetString(onlyDigits, 10); want.String() != digits || !strings.Contains(content, onlyDigits) {
				t.Fatalf("%q was read as %s", content, digits)
			}
		}
		if shown := Printable(content) + Excerpt(content); !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Fatalf("%q is shown as %q", content, shown)
		}
	})
}
