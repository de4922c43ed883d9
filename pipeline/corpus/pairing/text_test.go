package pairing

import (
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/batch/batch/pipeline/disk"
)

var savedNumbers = []string{"130", "130\n", "\ufeff 0130 \r\n\r\n\x1a", "\xff\xfe1\x003\x000\x00\r\x00\n\x00", "\xfe\xff\x001\x003\x000", "\u00a0130\u200b", "\xff\xfe\x00\x001\x00\x00\x003\x00\x00\x000\x00\x00\x00"}

func TestCount(t *testing.T) {
	for _, saved := range savedNumbers {
		if got, _ := ParseAnswer(string(disk.Decode([]byte(saved)))); got != "130" {
			t.Errorf("%q: got %q", saved, got)
		}
	}
	if i := slices.IndexFunc([]string{"", "1 2", "1\n2", "-1", "+1", "1.0", "1e3", "1,000", "1\x1a2", "１"}, func(s string) bool {
		_, ok := ParseAnswer(string(disk.Decode([]byte(s))))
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
		content := string(disk.Decode(data))
		if digits, ok := ParseAnswer(content); ok {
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
	})
}
