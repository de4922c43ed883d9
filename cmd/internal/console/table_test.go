package console

import (
	"strings"
	"testing"
)

func sampleTable() *Table {
	return &Table{
		Columns: []Column{{Title: "FILE", Least: 8}, {Title: "ANSWER", Right: true}, {Title: "SIZE", Optional: true}},
		Rows: [][]Cell{
			{{Text: "inputs/유니콘-1.txt"}, {Text: "2", Style: Green}, {Text: "3×4"}},
			{{Text: "a\n.txt"}, {Text: "373977054"}, {Text: "20×20"}},
		},
	}
}

func TestTableFitsTheScreen(t *testing.T) {
	for width, want := range map[int]string{
		0:  "FILE                    ANSWER  SIZE\ninputs/유니콘-1.txt          2  3×4\na\\n.txt              373977054  20×20\n",
		31: "FILE              ANSWER  SIZE\ninpu…콘-1.txt          2  3×4\na\\n.txt        373977054  20×20\n",
		22: "FILE            ANSWER\ninp…-1.txt           2\na\\n.txt      373977054\n",
	} {
		if got := sampleTable().Text(Screen{Width: width}); got != want {
			t.Errorf("at %d columns:\n%s\nwant:\n%s", width, got, want)
		}
	}
	coloured := sampleTable().Text(Screen{Width: 80, Colour: true})
	if !strings.Contains(coloured, "          \x1b[32m2\x1b[0m  3×4") {
		t.Errorf("%q", coloured)
	}
}

func TestMarkdownIsTextAndBounded(t *testing.T) {
	table := Table{Columns: []Column{{Title: "File"}}, Rows: [][]Cell{{{Text: "a|<b>*"}}}}
	if got, want := table.markdown(), "| File |\n| --- |\n| a\\|&lt;b&gt;\\* |\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for range 1000 {
		table.Rows = append(table.Rows, []Cell{{Text: strings.Repeat("&", 5000)}})
	}
	if got := table.markdown(); len(got) > 100<<10 || !strings.HasSuffix(got, " more.\n") {
		t.Errorf("%d bytes, which end in %q", len(got), got[len(got)-30:])
	}
}

func TestWrapKeepsWordsWhole(t *testing.T) {
	got := Screen{Width: 12}.Wrap("  유니콘 is \x1b[31mred\x1b[0m and averyverylongword ends", "    ")
	if want := "  유니콘 is\n    \x1b[31mred\x1b[0m and\n    averyverylongword\n    ends"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
