package csvread

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/pipeline"

	"github.com/google/go-cmp/cmp"
)

var sampleRows = []pipeline.Row{
	{File: "a.txt", Status: pipeline.OK, Answer: "373977054", Solve: 1234500 * time.Nanosecond, Read: 11400, Puzzle: "unicorn", Move: "leaper:1,3", Modulus: 1_000_000_007, Rows: 3, Cols: 4, WordLength: 2, Stripes: 1},
	{File: "./=b, \"c\"\r\n;.txt", Status: pipeline.Invalid, Read: 100, Line: 1, Message: "line 1: expected; found"},
}

const header = "file,status,answer,expected,solve_us,read_us,puzzle,move,modulus,rows,cols,word_length,stripes,message\n"

func csvOf(rows ...pipeline.Row) string {
	return csvWith(pipeline.CSV{Solver: rows[0].Solver != ""}, rows)
}

func parse(table string) ([]pipeline.Row, error) { return Parse([]byte(table)) }

var savedAgain = []string{
	csvOf(sampleRows[0]),
	"Nightly results\r\nsep=;\r\n" + strings.ReplaceAll(header, ",", ";") + "a.txt;ok;373.977.054;;1.234,5;11,40;unicorn;leaper:1,3;1000000007;3;4;2;1;\r\n;;;\r\n",
	strings.ToUpper(strings.ReplaceAll(header, ",", "\t")) + "a.txt\tOK\t373977054.0\t\t1,234.5\t1.14E+01\tunicorn\tleaper:1,3\t1 000 000 007\t3\t4\t2\t1\r",
	"later," + header + `x,a.txt,ok,"'373977054",,1234.500,11.4,unicorn,"leaper:1,3",1000000007,3,4,2,1,`,
}

func TestRowsAreReadBack(t *testing.T) {
	records, err := parse(csvOf(sampleRows...))
	if diff := cmp.Diff(sampleRows, records); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, saved := range savedAgain {
		records, err := parse(saved)
		if diff := cmp.Diff(sampleRows[:1], records); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", saved, err, diff)
		}
	}
}

func TestSolverColumnsFollowTheReleasedOnes(t *testing.T) {
	rows := []pipeline.Row{{File: "a", Status: pipeline.Memory, Solver: "python3 a,b.py", CPU: 1500, PeakKiB: 9}}
	table := csvOf(rows...)
	if want := strings.TrimSpace(header) + ",solver,cpu_us,peak_kib\na,memory,,,,,,,,,,,,,\"python3 a,b.py\",1.5,9\n"; table != want {
		t.Errorf("got %q, want %q", table, want)
	}
	if again, err := parse(table); err != nil || !cmp.Equal(rows, again) {
		t.Error(again, err)
	}
}

func TestOneNumberDecidesTheDecimalMarkOfAll(t *testing.T) {
	for times, want := range map[string][2]float64{
		"1,200;1,200,000": {1200, 1_200_000},
		"1,200;21,4":      {1.2, 21.4},
		"1.200;1.200.000": {1200, 1_200_000},
		"1.200;0.300":     {1.2, 0.3},
		"3,400;1,234.5":   {3400, 1234.5},
		"1 200;7":         {1200, 7},
	} {
		first, second, _ := strings.Cut(times, ";")
		rows, err := parse("file;status;answer;solve_us\na;ok;1;" + first + "\nb;ok;1;" + second + "\n")
		if err != nil || float64(rows[0].Solve)/1000 != want[0] || float64(rows[1].Solve)/1000 != want[1] {
			t.Errorf("%s: got %v, %v", times, rows, err)
		}
	}
}

// Each part keeps its own columns, whatever its line ends and byte order mark.
func TestJoinedTablesAreRead(t *testing.T) {
	judged := pipeline.Row{File: "status", Status: pipeline.Memory, Solver: "a.py", CPU: 1500, PeakKiB: 9}
	reordered := "\ufeff\"Answer\",File,Status\r\n7,b,ok\r\n"
	got, err := parse(csvOf(sampleRows...) + header + csvOf(judged) + reordered + csvOf(sampleRows[0]))
	want := append(slices.Clone(sampleRows), judged, pipeline.Row{File: "b", Status: pipeline.OK, Answer: "7"}, sampleRows[0])
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestBrokenTables(t *testing.T) {
	const header = "file,status,answer,solve_us\n"
	for table, want := range map[string]string{
		"":                                      "not a results CSV",
		"file,status\na,ok\n":                   "not a results CSV",
		"file,status,answer,answer\n":           "two columns named answer",
		"title\n" + header + "a,ok,1":           "line 3: expected 4 cells, found 3",
		header + "\"a,ok,1,1\n":                 "line 2: extraneous or missing \"",
		header + "a,ok,,1\n":                    "there is no answer",
		header + "a,ok,1.5,1\n":                 `expected a whole number for answer, found "1.5"`,
		header + "a,ok,1,NaN\n":                 "expected a time",
		header + "a,=ok,1,1\n":                  "expected a word for status",
		header + "a,ok,1,\"1,200\"\n":           `line 2: "1,200" for solve_us is ambiguous`,
		header + "a,ok,2.000,3\n":               `"2.000" for answer is ambiguous`,
		header + "a,ok,1,2.5\nb,ok,1,\"2,5\"\n": `line 3: expected a time in microseconds for solve_us, found "2,5" ("2.5" on line 2 shows a decimal point)`,
		header + "a,ok,1,2,5\n":                 "line 2: expected 4 cells, found 5",
	} {
		if _, err := parse(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", table, err, want)
		}
	}
}

// FuzzCSV checks that whatever is read is written as safe text, and is the same when read again.
func FuzzCSV(f *testing.F) {
	for _, table := range append(savedAgain, csvOf(sampleRows...)) {
		f.Add([]byte(table))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := Parse(data)
		for _, record := range records {
			if strings.ContainsAny(record.Answer, "eE") {
				continue
			}
			for _, cell := range []string{record.File, string(record.Status), record.Answer, record.Expected, record.Puzzle, record.Move, record.Message, record.Solver} {
				if strings.IndexAny(cell, "=+-@\t\r") == 0 {
					t.Fatalf("the cell %q could be a formula", cell)
				}
			}
			table := csvOf(record)
			if again, err := parse(table); err != nil || csvOf(again...) != table {
				t.Fatalf("%q was read again as %+v, %v", table, again, err)
			}
		}
	})
}

func csvWith(columns pipeline.CSV, rows []pipeline.Row) string {
	var table strings.Builder
	_ = columns.Write(&table, slices.Values(rows))
	return table.String()
}

func TestDigestIsTheLastColumn(t *testing.T) {
	rows := []pipeline.Row{{File: "a", Status: pipeline.Error, Digest: "x00000000000000e1"}}
	table := csvWith(pipeline.CSV{Solver: true, CPU: true, Digest: true}, rows)
	if again, err := parse(table); err != nil || !cmp.Equal(rows, again) || !strings.Contains(table, ",yardstick_us,digest\n") {
		t.Error(table, again, err)
	}
}

func TestEveryColumnThatIsWrittenIsRead(t *testing.T) {
	var names []string
	for _, column := range columns {
		names = append(names, column.name)
	}
	var all pipeline.CSV
	for _, choice := range reflect.ValueOf(&all).Elem().Fields() {
		choice.SetBool(true)
	}
	if written := string(all.AppendHeader(nil)); written != strings.Join(names, ",")+"\n" {
		t.Errorf("%s is written, and %s is read", written, names)
	}
}
