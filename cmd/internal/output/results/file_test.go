package results

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/csvread"
)

func saved(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.csv")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWhatIsNoCSVIsRefusedFromItsStart(t *testing.T) {
	for start, want := range map[string]string{
		"":                        "not a results CSV: no header",
		"a log\n":                 "in its first 4 MiB",
		"\x7fELF\x00\n":           "it is binary",
		header + "and no table\n": "line 2: expected 13 cells",
	} {
		path := saved(t, start)
		if err := os.Truncate(path, 2*startSize); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadBytes(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", start, err, want)
		}
	}
}

func TestLargeTablesAreReadWhole(t *testing.T) {
	long := pipeline.Row{File: "a", Status: pipeline.Error, Message: strings.Repeat("a line\n", startSize/20)}
	table := csvOf(long, long, long, long) // whose start ends inside quotes
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(table)
	for name, content := range map[string]string{
		"plain": table, "UTF-16": wide, "below a log": strings.Repeat("a log\r\n", startSize/8) + table,
	} {
		if rows, err := ReadFile(t.Context(), saved(t, content)); err != nil || len(rows) != 4 {
			t.Errorf("%s: got %d rows, %v", name, len(rows), err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	const count = 20_000
	table := []byte(header + strings.Repeat(strings.TrimPrefix(csvOf(pipeline.Row{
		File: "inputs/unicorn-00001.txt", Status: pipeline.OK, Answer: "373977054", Expected: "373977054", Solve: 2100, Read: 11400,
		Puzzle: "unicorn", Move: "unicorn", Modulus: 1_000_000_007, Rows: 3, Cols: 4, WordLength: 2, Stripes: 1,
	}), header), count))
	for b.Loop() {
		if _, err := csvread.Parse(table); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/row")
}

func csvOf(rows ...pipeline.Row) string { return string(EncodeCSV(rows)) }

var header = csvOf()
