package disk

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/batch/batch/pipeline/internal/await"
)

// ReadFile returns the whole of a file, which may be a pipe. It fails past limit bytes, and
// refuses a regular file from its size alone. Its error does not name the file.
func ReadFile(ctx context.Context, path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Cause(err)
	case info.Mode().IsRegular() && info.Size() > limit:
		return nil, pastLimit(limit)
	case info.Mode().IsRegular():
		content, err := os.ReadFile(path)
		return content, Cause(err)
	}
	return await.Call(ctx, func() ([]byte, error) {
		stream, err := os.Open(path)
		if err != nil {
			return nil, Cause(err)
		}
		defer stream.Close()
		return ReadAll(ctx, stream, limit)
	})
}

// ReadAll returns the whole of a stream. It fails past limit bytes, or once the context is done.
func ReadAll(ctx context.Context, stream io.Reader, limit int64) ([]byte, error) {
	content, err := await.Call(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(stream, limit+1)) })
	if int64(len(content)) > limit {
		return nil, pastLimit(limit)
	}
	return content, Cause(err)
}

func pastLimit(limit int64) error { return fmt.Errorf("it is past the limit of %d MiB", limit>>20) }

// IsWide reports whether text starts with the byte order mark of UTF-16 or UTF-32.
func IsWide(data []byte) bool { return hasMark(data, "\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff") }

// Decode returns a file's text as UTF-8, without a byte order mark or a closing Ctrl-Z. Only wide
// text is copied. Bytes in a legacy encoding are kept as they are.
func Decode(data []byte) []byte {
	if IsWide(data) {
		decoder := unicode.BOMOverride(transform.Nop)
		if hasMark(data, "\xff\xfe\x00\x00", "\x00\x00\xfe\xff") { // BOMOverride knows no UTF-32
			decoder = utf32.UTF32(utf32.BigEndian, utf32.UseBOM).NewDecoder()
		}
		if len(data)%2 == 1 { // copy /a appends one byte, whatever the encoding
			data = bytes.TrimSuffix(data, []byte{0x1a})
		}
		data, _, _ = transform.Bytes(decoder, data) // what cannot be decoded becomes U+FFFD
	}
	return bytes.TrimRight(bytes.TrimPrefix(data, []byte("\ufeff")), "\x1a\x00")
}

func hasMark(data []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) })
}
