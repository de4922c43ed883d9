package puzzle

import (
	"bytes"
	"context"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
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

// Ctrl-Z and Ctrl-D mark the end of a file, as NUL padding does.
const ctrlZ, ctrlD = 0x1a, 0x04

// decode turns UTF-16 and UTF-32 into UTF-8. Other bytes are left alone: a puzzle is ASCII,
// so a legacy encoding can differ only in a title, which is skipped.
func (r *Reader) decode(ctx context.Context, data []byte) ([]byte, error) {
	for _, wide := range wideEncodings {
		if !bytes.HasPrefix(data, []byte(wide.mark)) {
			continue
		}
		if last := data[len(data)-1]; len(data)%2 == 1 && (last == ctrlZ || last == ctrlD) {
			data = data[:len(data)-1] // copy /a appends one byte, whatever the encoding
		}
		// Two bytes become at most three, and a broken tail one replacement character.
		if err := r.grow(&r.decoded, len(data)/2*3+4); err != nil {
			return nil, err
		}
		return decodeInto(ctx, r.decoded[:0], data, wide.encoding)
	}
	return data, nil
}

// decodeInto fills the spare capacity of text, a part at a time so that it can be cancelled.
func decodeInto(ctx context.Context, text, data []byte, from encoding.Encoding) ([]byte, error) {
	decoder := from.NewDecoder()
	for ctx.Err() == nil {
		written, read, err := decoder.Transform(text[len(text):min(cap(text), len(text)+stepsPerCheck)], data, true)
		text, data = text[:len(text)+written], data[read:]
		if err == nil {
			return text, nil
		}
		if !errors.Is(err, transform.ErrShortDst) || written == 0 {
			return nil, errorAt(0, "the file cannot be decoded as %v: %v", from, err)
		}
	}
	return nil, ctx.Err()
}
