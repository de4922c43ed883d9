package puzzle

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestKeptReadingsStayTheSame(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.txt")
	var reader Reader
	var kept []Reading
	var want []string
	describe := func(r Reading) string { return string(r.Bytes()) + r.Reason() + r.Reason() }
	for _, path := range paths {
		reused, err := reader.Read(t.Context(), bytes.NewReader(readFile(t, path)), 0, path)
		owned, ownedErr := ReadFile(path)
		if err != nil {
			if _, wraps := errors.AsType[*Error](ownedErr); !wraps || ownedErr.Error() != path+": "+err.Error() {
				t.Errorf("ReadFile gives %v, and a Reader %v", ownedErr, err)
			}
			continue
		}
		kept, want = append(kept, reused.Clone(), owned), append(want, describe(reused), describe(reused))
	}
	if len(kept) < 40 {
		t.Fatalf("only %d readings", len(kept))
	}
	for i, reading := range kept {
		if got := describe(reading); got != want[i] {
			t.Errorf("%q became %q", want[i], got)
		}
	}
}

func TestReadFileNamesWhatItCannotRead(t *testing.T) {
	if _, err := ReadFile("testdata/gone.txt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := ReadFile("testdata"); err == nil || !strings.Contains(err.Error(), "testdata") {
		t.Errorf("a folder: %v", err)
	}
}
