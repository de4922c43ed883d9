package puzzle

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/batch/batch/dp"
)

// enter makes a folder the working one.
func enter(t *testing.T, root, folder string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Join(root, folder), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, folder))
}

func TestRulesChooseInTheirOrder(t *testing.T) {
	root := t.TempDir()
	const onlyLetterBoard = "2 3 1\nCAT\nATA\nCAT\n" // its lines fit a Unicorn too
	for _, c := range []struct {
		working, path, text string
		want                Kind
	}{
		{"p", "a/UniCorn-1.txt", tie, Unicorn},
		{"p", "unicorn/문자판.txt", tie, LetterBoard},
		{"p", "unicorn-1.txt", onlyLetterBoard, Unicorn},
		{"p", "unicorn/my_LetterBoards/1.txt", tie, LetterBoard},
		{"p", "letterboard/unicorn-vs-letterboard/1.txt", tie, 0},
		{"p", "letterboard/../unicorn/x/../1.txt", tie, Unicorn},
		{"p", norm.NFD.String("2186 유니콘/1.txt"), tie, Unicorn},
		{"p", "unicorn and 문자판/1.txt", tie, 0},
		{"p", "unicorn/1.txt", onlyLetterBoard, 0},
		{"p", "../unicorn-study/1.txt", tie, 0},
		{"p", "../Unicorn/1.txt", tie, Unicorn},
		{"letterboard", "1.txt", tie, LetterBoard},
		{"unicorn/p", "inputs/1.txt", tie, Unicorn},
		{"unicorn-study", "inputs/1.txt", tie, 0},
		{"unicorn-study", "inputs/1.txt", onlyLetterBoard, LetterBoard},
		{"unicorn-study", filepath.Join(root, "unicorn-study/my-letterboards/1.txt"), tie, LetterBoard},
		{"p", "boj1048.txt", tie, 0},
		{"2186", "input.txt", tie, 0},
		{"letterboard", "unicorn-tests/1.txt", tie, Unicorn},
		{"letterboard/unicorn-tests", "1.txt", tie, 0},
		{"p", "1048.txt", onlyLetterBoard, LetterBoard},
		{"p", "1.txt", "2 400 1\n" + strings.Repeat(strings.Repeat("A", 400)+"\n", 2) + "AA\n", LetterBoard},
		{"p", "1.txt", "2 2 1\nAA\nAA\nA\n", LetterBoard},
		{"p", "1.txt", "2 2 1\nAA\nAA\nA", 0},
		{"p", "1.txt", "2 2 6\nAA\nAA\nA\n", 0},
		{"p", "2186/1.txt", "2 2 6\nAA\nAA\nA\n", 0},
		{"p", "letterboard/1.txt", "2 2 6\nAA\nAA\nA\n", LetterBoard},
		{"p", "unicorn/1.txt", "2 2 6\nAA\nAA\nA\n", 0},
	} {
		enter(t, root, c.working)
		if got, err := parse(c.text, c.path); got.Kind != c.want || (err == nil) != (c.want != 0) {
			t.Errorf("%s in %s, %.20q: got %q, %v; want %q", c.path, c.working, c.text, got.Kind, err, c.want)
		}
	}
}

func TestKindComesFirstOrLast(t *testing.T) {
	for _, c := range []struct {
		path, text string
		last       Kind
	}{
		{"/letterboard-1.txt", tie, LetterBoard},
		{"/letterboard/1.txt", tie, LetterBoard},
		{"/2186.txt", tie, Unicorn},
		{"/1.txt", "2 3 1\nCAT\nATA\nCAT\n", LetterBoard},
		{"/1.txt", tie, Unicorn},
	} {
		first, _ := (&Reader{Kind: Unicorn}).Parse(t.Context(), []byte(c.text), c.path)
		last, _ := (&Reader{Kind: Unicorn, KindComesLast: true}).Parse(t.Context(), []byte(c.text), c.path)
		if first.Kind != Unicorn || last.Kind != c.last {
			t.Errorf("%s: got %q and %q", c.path, first.Kind, last.Kind)
		}
	}
}

// drawLegal returns a puzzle whose letters keep to its header. Half have a word as long as a row.
func drawLegal(t *rapid.T) Puzzle {
	kind, param := rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.IntRange(1, 8).Draw(t, "param")
	alphabet := param
	if kind == LetterBoard {
		alphabet = rapid.IntRange(1, 8).Draw(t, "alphabet")
	}
	letters := func(n int) []byte {
		return rapid.SliceOfN(rapid.ByteRange('A', byte('A'+alphabet-1)), n, n).Draw(t, "letters")
	}
	size := rapid.IntRange(1, 6)
	rows, cols := size.Draw(t, "rows"), size.Draw(t, "cols")
	board, err := dp.NewBoard(letters(rows*cols), rows, cols, cols)
	if err != nil {
		t.Fatal(err)
	}
	length := rapid.OneOf(rapid.Just(cols), size).Draw(t, "length")
	return Puzzle{kind, board, string(letters(length)), param}
}

// The folders above a project may hold either puzzle's name, as long as none is called just that.
func TestFileIsReadTrulyOrRefusedFromAnywhere(t *testing.T) {
	const project = "letterboard-notes/unicorn-study"
	root := t.TempDir()
	enter(t, root, project+"/inputs")
	linked := os.Symlink(filepath.Join(root, project), filepath.Join(root, "my-letterboards")) == nil
	for _, working := range []string{project, project + "/inputs", project + "/other", "elsewhere", "my-letterboards"} {
		if working == "my-letterboards" && !linked {
			continue
		}
		enter(t, root, working)
		absolute := filepath.Join(root, project, "inputs", "1.txt")
		relative, _ := filepath.Rel(filepath.Join(root, working), absolute)
		tried, read := 0, 0
		rapid.Check(t, func(t *rapid.T) {
			p := drawLegal(t)
			text := p.Bytes()
			if p.Kind == Unicorn {
				text = text[:len(text)-rapid.IntRange(0, p.Board.Cols()).Draw(t, "cut off")]
			}
			got, err := parse(string(text), rapid.SampledFrom([]string{absolute, relative, "./x/../" + relative}).Draw(t, "path"))
			if err == nil && (got.Kind != p.Kind || !bytes.Equal(got.Bytes(), p.Bytes())) {
				t.Fatalf("the %v %q was read as the %v %q", p.Kind, text, got.Kind, got.Bytes())
			}
			if tried++; err == nil {
				read++
			}
		})
		if read < tried/10 { // or refusing everything would pass
			t.Errorf("from %s, only %d of %d files were read", working, read, tried)
		}
	}
}

// The working folder may be any on the way to the file, or beside it, and may be entered through a link.
func TestFileHasOneAnswerFromEveryFolder(t *testing.T) {
	names := rapid.SampledFrom([]string{
		"1048", "2186", "unicorn", "unicorn-old", "letterboard", "my-letterboards", "유니콘-문자판", "tests",
	})
	tried, read := 0, 0
	rapid.Check(t, func(r *rapid.T) {
		root, folders := t.TempDir(), rapid.SliceOfN(names, 1, 4).Draw(r, "folders")
		folder := filepath.Join(root, filepath.Join(folders...))
		enter(t, folder, "below")
		places := [][2]string{{root, folder}, {filepath.Join(folder, "below"), ".."}} // where, and the way from there
		for i := range len(folders) + 1 {
			places = append(places, [2]string{filepath.Join(root, filepath.Join(folders[:i]...)), filepath.Join(folders[i:]...)})
		}
		enter(t, root, filepath.Join("links", names.Draw(r, "the links' folder")))
		links, _ := os.Getwd()
		if os.Symlink(folder, "same") == nil && os.Symlink(filepath.Join(folder, "below"), "below") == nil {
			places = append(places, [2]string{filepath.Join(links, "same"), "."}, [2]string{filepath.Join(links, "below"), ".."})
		}
		text := rapid.OneOf(rapid.Just(tie), rapid.Map(rapid.Custom(drawLegal), func(p Puzzle) string { return string(p.Bytes()) })).Draw(r, "text")
		name := rapid.SampledFrom([]string{"1.txt", "1048.txt", "2186.txt"}).Draw(r, "name")
		readAs := map[Kind]string{}
		for _, place := range places {
			t.Chdir(place[0])
			if got, err := parse(text, filepath.Join(place[1], name)); err == nil {
				readAs[got.Kind] = place[0]
			}
		}
		if len(readAs) > 1 {
			r.Fatalf("%q was read as both puzzles, from %v", text, readAs)
		}
		tried, read = tried+1, read+len(readAs)
	})
	if read < tried/2 {
		t.Errorf("only %d of %d files were read", read, tried)
	}
}

func TestNotesBelowAPuzzleAreSkipped(t *testing.T) {
	for _, notes := range []string{
		"\n28\n", "Sample Output\n28", "예제 출력 1\n28\n", "```\n## Output:\n```\n28\n```\n", "answer: 28\n", "ANSWER:\n28\n", "// from 2026-12-25\n",
	} {
		for _, clean := range []string{cleanUnicorn, cleanLetterBoard} {
			if got, err := parse(clean+notes, ""); err != nil || string(got.Bytes()) != clean {
				t.Errorf("%q: got %q, %v", notes, got.Bytes(), err)
			}
		}
	}
}
