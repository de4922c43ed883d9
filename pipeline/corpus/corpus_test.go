package corpus

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/corpus/search"
)

// makeFiles makes some files in a new folder, and enters a folder there. A name with "out" or "ans"
// in its last part holds a number.
func makeFiles(t *testing.T, files, working string) {
	t.Helper()
	root := t.TempDir()
	for name := range strings.FieldsSeq(files) {
		content := "1 1 1\nA\nA\n"
		if base := filepath.Base(name); strings.Contains(base, "out") || strings.Contains(base, "ans") {
			content = "1\n"
		}
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, working))
}

func findPaired(t *testing.T, paths string, request Request) *Corpus {
	t.Helper()
	request.Paths, request.Paired = strings.Fields(paths), true
	c, err := Find(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func relative(t *testing.T, file filetree.File) string {
	t.Helper()
	working, _ := os.Getwd()
	path, err := filepath.Rel(working, file.AbsolutePath())
	if err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(path)
}

func TestWhereTheExpectedFileIs(t *testing.T) {
	for _, c := range []struct{ files, working, path, want string }{
		{"inputs/a/1.txt", "", "inputs", "outputs/a/1.out"},
		{"t/1.in t/1.in.out", "", "t", "t/1.in.out"},
		{"t/1.in t/1.in.ans", "", "t", "t/1.in.ans"},
		{"t/1.in t/1.in.out t/1.out", "", "t", "t/1.out"},
		{"inputs/1.in outputs/1.in.out", "", "inputs", "outputs/1.in.out"},
		{"inputs/1.txt", "inputs", ".", "../outputs/1.out"},
		{"inputs/a/1.txt outputs/0.out", "inputs/a", ".", "../../outputs/a/1.out"},
		{"inputs/project/t/1.in", "inputs/project", "t", "t/1.out"},
		{"inputs/project/inputs/1.in", "inputs/project", "inputs", "outputs/1.out"},
		{"inputs/1.txt other/x", "other", "../inputs", "../outputs/1.out"},
		{"p/problem.yaml p/data/secret/1.in", "p/data/secret", ".", "1.ans"},
	} {
		makeFiles(t, c.files, c.working)
		if got := relative(t, findPaired(t, c.path, Request{}).ExpectedFiles[0]); got != c.want {
			t.Errorf("%s, from %q: got %s, want %s", c.files, c.working, got, c.want)
		}
	}
}

// An orphan is given by its name, and another leftover with "<" and its input.
func TestLeftovers(t *testing.T) {
	const suite = "inputs/1.txt inputs/2.txt outputs/1.out outputs/2.out outputs/3.out "
	for _, c := range []struct {
		files, working, paths string
		request               Request
		want                  string
	}{
		{files: suite, paths: "inputs", want: "outputs/3.out"},
		{files: suite, paths: "inputs/1.txt inputs/2.txt", want: "outputs/3.out"},
		{files: suite, paths: "inputs/*.txt", want: "outputs/3.out"},
		{files: suite, paths: "inputs/1.txt"},
		{files: suite, paths: "inputs/1.txt", request: Request{Exclude: filetree.Patterns{"2.txt"}}, want: "outputs/3.out"},
		{files: suite, paths: "inputs", request: Request{Expected: "outputs"}, want: "outputs/3.out"},
		{files: suite, paths: "inputs/*", request: Request{Expected: "outputs/{name}.out"}, want: "outputs/3.out"},
		{files: suite + "flat/9.out", paths: "inputs", request: Request{Expected: "flat"}},
		{files: suite + "scratch/9.out", paths: "inputs/*.txt", want: "outputs/3.out"},
		{files: suite + "inputs/a/4.txt outputs/a/5.out", paths: "inputs/*.txt", want: "outputs/3.out"},
		{files: suite + "outputs/a/5.out", paths: "inputs/*.txt", want: "outputs/3.out outputs/a/5.out"},
		{files: "inputs/a/1.txt outputs/b/1.out", paths: "inputs/*/*.txt", want: "outputs/b/1.out"},
		{files: "s/a/1.in s/b/1.in s/c/1.out 9.out", paths: "s/*/*.in", want: "s/c/1.out"},
		{files: "input1.txt output1.txt output2.txt", paths: "input*", want: "output2.txt"},
		{files: "inputs/a/1.txt outputs/b/1.out", paths: "inputs/*", want: "outputs/b/1.out"},
		{files: "inputs/a/1.txt inputs/c/1.txt outputs/b/1.out", paths: "inputs/a"},
		{files: "1.in 2.out README.txt", paths: "*.in", want: "2.out"},
		{files: "1.in 2.out 3.txt 3.out", paths: "*.in"},
		{files: "1.dat 1.out 2.dat 2.out", paths: "1.dat"},

		{files: suite + "inputs/3.dat", paths: "inputs", want: "outputs/3.out<inputs/3.dat"},
		{files: suite + "inputs/3.in.gz", paths: "inputs/*.txt", want: "outputs/3.out<inputs/3.in.gz"},
		{files: suite + "inputs/3", paths: "inputs", want: "outputs/3.out<inputs/3"},
		{files: suite + "inputs/3.dat", paths: "inputs inputs/3.dat"},
		{files: suite + "inputs/3.dat", paths: "inputs", request: Request{Exclude: filetree.Patterns{"*.dat"}}},
		{files: suite + "inputs/3.desc inputs/3.stdout inputs/3.1.txt", paths: "inputs", want: "outputs/3.out"},
		{files: "t/1.in t/2.in.gz flat/2.out flat/3.out", paths: "t", request: Request{Expected: "flat"}, want: "flat/2.out<t/2.in.gz"},
		{files: "input1.txt input2.dat output2.txt", paths: ".", want: "output2.txt<input2.dat"},
		{files: "1.in 2.in.gz 2.in.out", paths: ".", want: "2.in.out<2.in.gz"},

		// A quoted glob covers its fixed start, even where no input is left to show that.
		{files: "s/a/1.in s/b/1.out", paths: "s/*/*.in", want: "s/b/1.out"},
		{files: "s/a/1.in s/b/1.out", paths: "s/**/*.in", want: "s/b/1.out"},
		{files: "s/a/1.in s/b/1.out s/c/1.in", paths: "s/[ab]/*.in"},

		// --exclude hides the answer of an input that it would have left out.
		{files: suite, paths: "inputs", request: Request{Exclude: filetree.Patterns{"inputs/3.txt"}}},
		{files: suite, paths: "inputs", request: Request{Exclude: filetree.Patterns{"{3..4}.txt"}}},
		{files: suite, paths: "inputs", request: Request{Exclude: filetree.Patterns{"4.txt"}}, want: "outputs/3.out"},
		{files: "inputs/1.txt outputs/old/1.out", paths: "inputs", request: Request{Exclude: filetree.Patterns{"inputs/old"}}},
		{files: "input1.txt output2.txt", paths: ".", request: Request{Exclude: filetree.Patterns{"input2.txt"}}},
		{files: "1.in 2.out", paths: ".", request: Request{Exclude: filetree.Patterns{"*.txt"}}, want: "2.out"},

		// The names of folders above the working one exclude nothing.
		{
			files: "old/inputs/1.txt old/outputs/2.out", working: "old/inputs", paths: ".",
			request: Request{Exclude: filetree.Patterns{"old"}}, want: "../outputs/2.out",
		},
	} {
		makeFiles(t, c.files, c.working)
		var got []string
		for _, leftover := range findPaired(t, c.paths, c.request).Leftovers {
			if got = append(got, relative(t, leftover.File)); !leftover.IsOrphan() {
				got[len(got)-1] += "<" + relative(t, leftover.Input)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, as %s with %+v: got %q, want %q", c.files, c.paths, c.request, got, c.want)
		}
	}
}

func TestInputsComeInNaturalOrderAndOnce(t *testing.T) {
	makeFiles(t, "d/10.txt d/2.txt d/a/1.in d/a-b.txt d/.hidden.txt d/notes.md e/1.txt ~/1.txt", "")
	for paths, want := range map[string]string{
		"d":                    "d/2.txt d/10.txt d/a/1.in d/a-b.txt",
		"e d/10.txt d/{2,10}*": "e/1.txt d/10.txt d/2.txt",
		"**/1.*":               "d/a/1.in e/1.txt ~/1.txt",
		"d/?*.txt":             "d/2.txt d/10.txt d/a-b.txt",
		"d/.*":                 "d/.hidden.txt",
		"~/*":                  "~/1.txt",
	} {
		var got []string
		for _, input := range findPaired(t, paths, Request{}).Inputs {
			got = append(got, input.Name())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", paths, got)
		}
	}
}

func TestBothSpellingsOfANameAreInOneShard(t *testing.T) {
	for index := range uint64(16) {
		shard := search.Shard{Index: index + 1, Count: 16}
		if shard.Holds("caf\u00e9.txt") != shard.Holds("cafe\u0301.txt") {
			t.Errorf("shard %v has only one spelling", &shard)
		}
	}
}

func TestGlobPastItsLimitSaysSo(t *testing.T) {
	makeFiles(t, "1.txt", "")
	_, err := Find(t.Context(), Request{Paths: []string{"{1..2000}{1..2000}*.txt"}})
	if err == nil || !strings.Contains(err.Error(), "limited to") {
		t.Error(err)
	}
}

func TestACancelledSearchFails(t *testing.T) {
	makeFiles(t, "s/1.in", "")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, Request{Paths: []string{"s"}}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
