package show

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/csvread"
)

// FuzzExcerpt checks that each file's excerpt has the rows that reading the whole CSV gives it.
func FuzzExcerpt(f *testing.F) {
	const table = "file,status,answer,solve_us,message\na,ok,1,1.5,\n\"b,\"\"c\",ok,2,2,\n\"d\na\",crash,,3,\"one\na,ok,9,9,\n\"\n=e,ok,4,4,\n\xff,ok,5,5,\n\"f\",ok,6,6,\n\na,ok,7,7,"
	for _, saved := range []string{
		table, "\ufeff" + strings.ReplaceAll(table, "\n", "\r\n"), strings.ReplaceAll(table, "\n", "\r"), strings.ReplaceAll(table, ",\n", ",\r"),
		"A title\n" + table, "answer,file,status\n1,a,ok\n2,b,ok\n", "\"file\";\"status\";answer;solve_us\n\"a\";ok;1;1,200\nb;ok;1;2,5\n",
	} {
		if _, err := csvread.Parse([]byte(saved)); err != nil {
			f.Fatalf("%q: %v", saved, err)
		}
		f.Add([]byte(saved))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		h := history.History{Dir: t.TempDir()}
		must(t, os.Mkdir(filepath.Join(h.Dir, "000001"), 0o777))
		must(t, os.WriteFile(filepath.Join(h.Dir, "000001", "results.csv"), saved, 0o666))
		rows, _ := csvread.Parse(saved)
		for _, row := range rows {
			want := slices.DeleteFunc(slices.Clone(rows), func(other pipeline.Row) bool { return other.File != row.File })
			got, err := h.Excerpt(&history.Run{ID: 1}, map[string]bool{filetree.Key(row.File): true, "absent": true})
			got = slices.DeleteFunc(got, func(other pipeline.Row) bool { return other.File != row.File })
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%q in %q: %v\n%s", row.File, saved, err, diff)
			}
		}
	})
}
