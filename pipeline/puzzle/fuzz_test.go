package puzzle

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func addCases(f *testing.F) {
	paths, _ := filepath.Glob("testdata/cases/*.txt")
	for _, path := range paths {
		f.Add(readFile(f, path))
	}
}

// FuzzLoose checks that any bytes give a short, printable error, or a puzzle that --strict's
// form of it gives again.
func FuzzLoose(f *testing.F) {
	addCases(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, reader := range []Reader{{}, {Kind: Unicorn}, {Kind: LetterBoard}, {Kind: Unicorn, Strict: true}} {
			got, err := reader.Read(t.Context(), bytes.NewReader(data), 0, "")
			if err != nil {
				message := err.Error()
				if _, isError := errors.AsType[*Error](err); !isError || len(message) > 1000 || !utf8.ValidString(message) || strings.ContainsFunc(message, unicode.IsControl) {
					t.Fatalf("unfit error %q", message)
				}
				continue
			}
			again, err := parse(string(got.Bytes()), "/"+got.Kind.String())
			if err != nil || !bytes.Equal(again.Bytes(), got.Bytes()) || reader.Strict && !bytes.Equal(data, got.Bytes()) {
				t.Fatalf("read %q, and from that %q, %v", got.Bytes(), again.Bytes(), err)
			}
		}
	})
}

// FuzzCanonical checks that the fast path takes only canonical files, and reads them as the
// loose parser does.
func FuzzCanonical(f *testing.F) {
	addCases(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		var fast, loose candidates
		if !fast.takeCanonical(t.Context(), data, 0) {
			return
		}
		if err := new(Reader).takeLoose(t.Context(), &loose, data); err != nil {
			t.Fatal(err)
		}
		for _, kind := range kinds {
			a, b := fast.as(kind), loose.as(kind)
			if a.fits != b.fits || a.fits && (!bytes.Equal(a.puzzle.Bytes(), data) || !bytes.Equal(b.puzzle.Bytes(), data) || a.wordLine != b.wordLine) {
				t.Fatalf("as %v: the fast path gives %+v, the loose one %+v", kind, a, b)
			}
		}
	})
}
