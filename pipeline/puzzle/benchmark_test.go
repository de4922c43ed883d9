package puzzle

import (
	"strings"
	"testing"
)

func BenchmarkParse(b *testing.B) {
	clean := "300 300 3\nABCA\n" + strings.Repeat(strings.Repeat("ABC", 100)+"\n", 300)
	for _, c := range []struct{ name, text string }{
		{"small", cleanUnicorn},
		{"clean", clean},
		{"crlf", strings.ReplaceAll(clean, "\n", "\r\n")},
		{"spaced", strings.NewReplacer("A", "a ", "B", "b ", "C", "c ").Replace(clean)},
	} {
		b.Run(c.name, func(b *testing.B) {
			var reader Reader
			data := []byte(c.text)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if _, err := reader.Parse(b.Context(), data, "unicorn-1.txt"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
