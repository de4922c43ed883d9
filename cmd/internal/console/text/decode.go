package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file that may have a byte order mark, be UTF-16, or end in Ctrl-Z.
// Bytes in a legacy encoding are kept as they are.
func Decode(data []byte) string {
	if len(data) > 0 && data[0] >= utf8.RuneSelf {
		if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
			data = decoded
		}
	}
	return strings.TrimRight(string(data), "\x1a\x00")
}
