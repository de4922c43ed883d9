package puzzle

import (
	"bytes"
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/batch/batch/dp"
)

// The properties run from a fixed seed, unless -rapid.seed gives another.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

func drawPuzzle(t *rapid.T) Puzzle {
	letters := func(n int) string { return rapid.StringMatching("[ABZ]{"+strconv.Itoa(n)+"}").Draw(t, "letters") }
	size := rapid.IntRange(1, 4)
	rows, cols := size.Draw(t, "rows"), size.Draw(t, "cols")
	board, err := dp.NewBoard([]byte(letters(rows*cols)), rows, cols, cols)
	if err != nil {
		t.Fatal(err)
	}
	return Puzzle{rapid.SampledFrom(kinds).Draw(t, "kind"), board, letters(size.Draw(t, "word")), rapid.IntRange(1, 26).Draw(t, "param")}
}

// drawSaved returns the lines of a puzzle, each with its end, after a mix of everyday changes.
func drawSaved(t *rapid.T, p Puzzle) []string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	end := pick("\n", "\r\n", "\r", "\r\r\n", "\u2028", "\u0085")
	gap := func() string { return pick(" ", "  ", "\t", ",", ", ", ";", " | ", `","`, "\u00a0", "\u3000", "，") }
	fields := strings.Fields(string(p.Bytes()))
	header, entries := fields[:3], fields[3:]

	var lines []string
	for range rapid.IntRange(0, 2).Draw(t, "titles") {
		lines = append(lines, pick("예제 입력 1", "1048 유니콘", "# 5 6 3", "// case 7", "```text", "sep=;", "2026-12-25", "N M K", "ABC", "1."))
	}
	switch pick("lines", "tall header", "one line") {
	case "one line":
		lines, entries = append(lines, strings.Join(fields, gap())), nil
	case "tall header":
		lines = append(lines, header...)
	default:
		lines = append(lines, strings.Join(header, gap()))
	}
	for _, entry := range entries {
		entry = strings.Join(strings.Split(entry, ""), pick("", "", gap(), "\u200b", "\u00ad"))
		lines = append(lines, pick(entry, strings.ToLower(entry)))
	}
	if rapid.Bool().Draw(t, "fence") {
		lines = append(lines, pick("```", "~~~~"))
	}
	for i, line := range lines {
		lines[i] = pick("", "    ", "\t", "\ufeff") + line + pick("", " ", ",,,", "\u200e") + end + pick("", "", end, ";; "+end)
	}
	return lines
}

func drawEncoding(t *rapid.T) func(string) []byte {
	encoding := rapid.SampledFrom([]string{"UTF-8", "legacy title", "BOM", "UTF-16LE", "UTF-16BE"}).Draw(t, "encoding")
	return func(text string) []byte {
		switch encoding {
		case "UTF-8":
		case "legacy title":
			text = "\xbf\xb9\xc1\xa6 \x8c\x63 1\n" + text
		case "BOM":
			text = "\ufeff" + text
		default:
			text, _ = unicode.UTF16(unicode.Endianness(encoding == "UTF-16LE"), unicode.UseBOM).NewEncoder().String(text)
		}
		return []byte(text)
	}
}

func TestEverydayChangesKeepThePuzzle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawPuzzle(t)
		text := strings.Join(drawSaved(t, p), "")
		text = rapid.SampledFrom([]string{text, strings.TrimRight(text, "\r\n"), text + "\x1a", text + "\x00\x00", text + "\x04\n"}).Draw(t, "ending")
		data := drawEncoding(t)(text)
		got, err := parse(string(data), "/"+p.Kind.String())
		if err != nil || !bytes.Equal(got.Bytes(), p.Bytes()) {
			t.Fatalf("%q: got %q, %v; want %q", data, got.Bytes(), err, p.Bytes())
		}
		// With no name to go by, it fares as the clean file does.
		got, err = parse(string(data), "")
		want, wantErr := parse(string(p.Bytes()), "")
		if err != nil && strings.Contains(err.Error(), "cut off") && wantErr == nil && couldBeCutOff(want.Puzzle, true) {
			return // without its last line end, it may be a Unicorn
		}
		if (err == nil) != (wantErr == nil) || got.Kind != want.Kind || got.Word != want.Word {
			t.Fatalf("%q, unnamed: got %+v, %v; want %+v, %v", data, got, err, want, wantErr)
		}
	})
}

func TestDamageIsNeverReadSilently(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawPuzzle(t)
		lines, encode := drawSaved(t, p), drawEncoding(t)
		for i := range lines {
			data := encode(strings.Join(slices.Delete(slices.Clone(lines), i, i+1), ""))
			if got, err := parse(string(data), "/"+p.Kind.String()); err == nil && !bytes.Equal(got.Bytes(), p.Bytes()) {
				t.Fatalf("without line %d, %q was read as %q", i+1, data, got.Bytes())
			}
		}
		whole := encode(strings.Join(lines, ""))
		for cut := range whole {
			got, err := parse(string(whole[:cut]), "/"+p.Kind.String())
			if p.Kind == LetterBoard && strings.HasPrefix(p.Word, got.Word) {
				got.Word = p.Word // nothing can show that a last word was longer
			}
			if err == nil && !bytes.Equal(got.Bytes(), p.Bytes()) {
				t.Fatalf("%q was read as %q", whole[:cut], got.Bytes())
			}
		}
	})
}
