package puzzle

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// wideEncodings lists UTF-32 first, since its little-endian mark begins with UTF-16's.
var wideEncodings = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM)},
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)},
}

// endOfFileMarks are Ctrl-Z, Ctrl-D and NUL padding.
const endOfFileMarks = "\x1a\x04\x00"

// decode turns UTF-16 and UTF-32 into UTF-8. Other bytes are left alone: a puzzle is ASCII,
// so a legacy encoding can differ only in a title, which is skipped.
func (r *Reader) decode(data []byte) ([]byte, error) {
	for _, wide := range wideEncodings {
		if !bytes.HasPrefix(data, []byte(wide.mark)) {
			continue
		}
		if len(data)%2 == 1 && bytes.ContainsAny(data[len(data)-1:], "\x1a\x04") {
			data = data[:len(data)-1] // copy /a appends one byte, whatever the encoding
		}
		// Two bytes become at most three, and a broken tail one replacement character.
		if err := r.grow(&r.decoded, len(data)/2*3+4); err != nil {
			return nil, err
		}
		decoded := r.decoded[:cap(r.decoded)]
		n, _, err := wide.encoding.NewDecoder().Transform(decoded, data, true)
		if err != nil {
			return nil, errorAt(0, "the file cannot be decoded as %v: %v", wide.encoding, err)
		}
		return decoded[:n], nil
	}
	return data, nil
}
