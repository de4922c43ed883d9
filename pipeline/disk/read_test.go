package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	text := strings.Repeat("제목 🦄\n", 20_000) + "28"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		data, err := saved.NewEncoder().String(text)
		for _, end := range []string{"", "\x1a"} {
			if got := Decode([]byte(data + end)); err != nil || string(got) != text {
				t.Errorf("%v, ending in %q: got %d bytes of %d, %v", saved, end, len(got), len(text), err)
			}
		}
	}
}

func TestLimitsHoldForFilesAndStreams(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("12345"), 0o666); err != nil {
		t.Fatal(err)
	}
	for limit, fits := range map[int64]bool{4: false, 5: true} {
		_, fileErr := ReadFile(t.Context(), path, limit)
		_, streamErr := ReadAll(t.Context(), strings.NewReader("12345"), limit)
		if (fileErr == nil) != fits || (streamErr == nil) != fits {
			t.Errorf("with a limit of %d: %v, %v", limit, fileErr, streamErr)
		}
	}
}
