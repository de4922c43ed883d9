package puzzle

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

const (
	cleanUnicorn     = "5 6 3\nABCA\nABCABC\nCCABBA\nBACACB\nACBBAC\nCABACA\n"
	cleanLetterBoard = "3 5 2\nTEAET\nEATAE\nAETEA\nTEAT\n"
	tie              = "2 2 1\nAA\nAA\nAA\n"
)

func parse(text, path string) (Reading, error) {
	return new(Reader).Parse(context.Background(), []byte(text), path)
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSavedAndBrokenFiles(t *testing.T) {
	cases, err := csv.NewReader(bytes.NewReader(readFile(t, "testdata/cases/expected.csv"))).ReadAll()
	if err != nil || len(cases) < 50 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	for _, c := range cases[1:] {
		file, status, answer, kind, messageHolds := c[0], c[1], c[2], c[3], c[4]
		t.Run(file, func(t *testing.T) {
			// The folder of this checkout must not name the puzzle.
			reading, err := parse(string(readFile(t, filepath.Join("testdata/cases", file))), "/"+file)
			if status == "invalid" {
				if _, isError := errors.AsType[*Error](err); !isError || !strings.Contains(err.Error(), messageHolds) {
					t.Fatalf("got %v, want %q", err, messageHolds)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			count, err := reading.Problem().Count(t.Context())
			if err != nil || count.String() != answer || reading.Kind.String() != kind {
				t.Errorf("got %v as %v, %v; want %s as %s", count, reading.Kind, err, answer, kind)
			}
		})
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range []struct{ text, path, want string }{
		{" \n\ufeff\n", "", "the file is empty"},
		{"Sample\n5 6 3.5\nAB\n", "", `line 2: expected a header of three numbers, found "5 6 3.5"`},
		{"5\x00 \x006\x00 \x003\x00\n\x00", "", "UTF-16 without a byte order mark"},
		{"1\n" + cleanUnicorn, "", `line 2: expected three numbers in the header that starts on line 1, found a fourth: "3"`},
		{"5 6", "", "the file ends after 2"},
		{"1 1 0\nA\nA\n", "", "line 1: expected at least 1 for the third number"},
		{"10001 10000 1\nA\n", "", "past the limit of 100000000 cells"},
		{"1 2 1\nAB\n" + strings.Repeat("A", 10_001) + "\n", "", "line 3: the word has 10001 letters, past the limit of 10000"},
		{"3 5 2\nTEAET\nEATA\nAETEA\nTEAT\n", "", `line 3: expected 5 letters in row 2, found 4: "EATA"`},
		{"3 5 2\nTEAET\nEATAE\nTEAT\n", "", "line 4: expected the word and 3 rows, but the puzzle ends after 3 of these 4"},
		{"```\n3 5 2\nTEAET\nEATAE\nTEAT\n```\n", "", "line 5: expected the word and 3 rows"},
		{"1 3 1\r\r\nA\x1b[31mB\r\r\n", "", `line 2: expected only the letters A to Z, found "\x1b" in "A\x1b[31mB"`},
		{"1 3 1\n\rABC\n\rA?\n\r", "", "line 3: "},
		{"1 3 1\nAВC\nA\n", "", `found "В"`},
		{"1 3 1\n" + strings.Repeat("AB", 500) + "\nAB\n", "/letterboard", `found 1000: "` + strings.Repeat("AB", 16) + `"...`},
		{cleanLetterBoard + "\x1a\nTEAT\n", "", "line 7: expected no more letters"},
		{cleanLetterBoard + "28\nT E A\n", "", "line 7: expected no more letters"},
		{"3 5 2\nTEAET EATAE\nAETEA TEAET\nTEAET TEAT\n", "", "line 4: expected no more letters"},
		{"3 5 2 TEAET EATAE AETEA TEAT 28", "", "line 1: expected the line to end"},
		{"3 5 2\nTEAET\nEATAE\nAETEA\nSample Output\n28\n", "", "line 5: expected the line to end"},
		{"3 5 2\nTEAET\nEATAE\nAETEA\nOutput\n28\n", "", `line 5: expected a row or the word, found the heading "Output"`},
		{"3 5 2\nTEAET\nEATAE\nAETEA\nanswer\n28\n", "", `found the heading "answer"`},
		{"2 5 2\nTEAET\nEATAE\nAETEA\nTEAT // the word\n", "/letterboard", "line 5: expected no more letters"},
		{"2 4 2\nAB\nABBA\nAAAA\nBBB8\n", "", "line 5: expected no more letters"},
		{cleanLetterBoard + "1 1 1 A A 0", "", "line 6: a second puzzle"},
		{cleanLetterBoard + "28\n\n" + cleanUnicorn, "", "line 8: a second puzzle"},
		{cleanLetterBoard + "28\n1\n1\n1\nA\nA\n", "", "line 7: a second puzzle"},
		{cleanLetterBoard + "Sample 2\n1 1 1 A A", "", "line 7: a second puzzle"},
		{cleanLetterBoard, "/unicorn.txt", `line 5: expected 5 letters in row 3, found 4: "TEAT" (read as unicorn because of the name "unicorn.txt")`},
		{cleanLetterBoard, "/unicorn/1.txt", `because of the name "unicorn"), and the content allows only letterboard`},
		{"2 3 1\nCAT\nATA\nCAT\n", "/unicorn/1.txt", "row 1 holds T"},
		{"2 2 1\nAA\nAA\nA", "/unicorn-1.txt", "expected 2 letters in row 2"},
		{tie, "", "both as unicorn, with the word \"AA\", and as letterboard"},
		{"2 2 99\nAA\nAA\nAA\n", "", "--puzzle"},
	} {
		if _, err := parse(c.text, c.path); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestStrict(t *testing.T) {
	for _, c := range []struct{ text, path, want string }{
		{cleanUnicorn, "/unicorn", ""},
		{cleanLetterBoard, "/letterboard", ""},
		{cleanUnicorn, "", "--strict needs --puzzle"},
		{"1 1 1\nZ\nB\n", "/unicorn", "row 1 holds B, past the statement's limit"},
		{"1 1 6\nA\nA\n", "/letterboard", "K is 6, past the statement's limit of 5"},
		{"1 1 1\nA\n" + strings.Repeat("A", 81) + "\n", "/letterboard", "the word's length is 81"},
		{"01 1 1\nA\nA\n", "/unicorn", `line 1: expected "1 1 1\n", found "01 1 1\n"`},
		{"1 1 1\nA\r\nA\n", "/unicorn", `line 2: expected "A\n", found "A\r\n"`},
		{"1 1 1\nA\nA", "/unicorn", `line 3: expected "A\n", found "A"`},
		{"1 1 1\nA\nA\n\n", "/unicorn", `line 4: expected the end of the file, found "\n"`},
	} {
		_, err := (&Reader{Strict: true}).Parse(t.Context(), []byte(c.text), c.path)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestLimitsComeBeforeMemory(t *testing.T) {
	for _, c := range []struct {
		head string
		size int64
	}{
		{"1 1 1\n", MaxFileSize + 1},
		{"20000 20000 1\n", MaxFileSize},
		{"20000 20000 1 A", 0},
	} {
		var held int64
		reader := Reader{Reserve: func(total int64) error { held = total; return nil }}
		_, err := reader.Read(t.Context(), io.MultiReader(strings.NewReader(c.head), new(endless)), c.size, "")
		if err == nil || !strings.Contains(err.Error(), "limit") || held > headSize {
			t.Errorf("%q, %d bytes: got %v, with %d bytes held", c.head, c.size, err, held)
		}
	}
}

func TestEndlessInputStopsAtTheSizeLimit(t *testing.T) {
	var source endless
	_, err := new(Reader).Read(t.Context(), &source, 0, "")
	if err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") || source.read != MaxFileSize+1 {
		t.Errorf("got %v after %d bytes", err, source.read)
	}
}

func TestReadTakesTheWholeFileWhateverItsSizeWasSaidToBe(t *testing.T) {
	text := strings.Repeat("a long title\n", 30_000) + cleanLetterBoard
	for _, size := range []int{0, 1, headSize, len(text) - 3, len(text), len(text) + 5} {
		got, err := new(Reader).Read(t.Context(), strings.NewReader(text), int64(size), "")
		if err != nil || string(got.Bytes()) != cleanLetterBoard {
			t.Errorf("size %d: got %q, %v", size, got.Bytes(), err)
		}
	}
	broken := io.MultiReader(strings.NewReader(cleanLetterBoard), iotest.ErrReader(os.ErrClosed))
	if _, err := new(Reader).Read(t.Context(), broken, 0, ""); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v, want the read's error", err)
	}
}

// The head of a file may end anywhere, even where a title still looks like a bad header.
func TestHeadIsNotJudgedByItsCutEnd(t *testing.T) {
	for cut := range 40 {
		text := strings.Repeat("#", headSize-cut) + "\n0 0 0 유니콘\n" + cleanLetterBoard
		if _, err := new(Reader).Read(t.Context(), strings.NewReader(text), 0, ""); err != nil {
			t.Errorf("cut at %d: %v", cut, err)
		}
	}
}
