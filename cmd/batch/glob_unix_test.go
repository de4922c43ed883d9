//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func newBashWorkspace(t *testing.T) workspace {
	w := newWorkspace(t)
	if w.command("bash", "-O", "globstar", "-c", ":").Run() != nil {
		t.Skip("needs Bash 4")
	}
	return w
}

func TestQuotedGlobFindsWhatBashFinds(t *testing.T) {
	w := newBashWorkspace(t)
	for _, name := range []string{"s/1.txt", "s/10.in", "s/a/2.txt", "s/a/x/03.txt", "s/.hidden/4.txt", "s/\xe9/\xe8.txt", "s/\xe8/\xe8.txt", "s/[c]/5.txt", "far/x/6.txt", "far/7.txt"} {
		w.write(name, letterBoard28)
	}
	w.check(os.Symlink("../far", filepath.Join(w.dir, "s/b")))
	for _, glob := range []string{
		"s/*", "s/*/", "s/**", "s/**/*.txt", "s/*/**/*.txt", "s/*/x/*", "s/\xe9/*", "s/\xe9*/*.txt", "s/?/*.txt", "s/.h*/*", "s/{a/x,b}/*.txt",
		"s/*.{txt,in}", "s/[!a]/*.txt", `s/\[c\]/*`, "s/a/x/{03..03}.txt", "s/[[:digit:]].txt", "s/a/../*.txt", "*/x/../7.txt", w.dir + "/s/*/*.txt",
		"s/**/x/**/*.txt",
	} {
		found := func(script string) []string {
			return slices.Sorted(slices.Values(w.column(w.output(w.command("bash", "-O", "globstar", "-c", script, glob), 0), 0)))
		}
		if quoted, expanded := found(`batch run "$0"`), found("batch run "+glob); !slices.Equal(quoted, expanded) {
			t.Errorf("%q finds %q, and Bash %q", glob, quoted, expanded)
		}
	}
}

// randomGlob is made of each piece of syntax that the manual lists.
func randomGlob(random *rand.Rand) string {
	folders := []string{"*", "**", "**", "?", "[ab]", "[!a]", "[a-b]*", "{a,b}", "{?,유*}", "*{1..2}", "a", "[[:lower:]]"}
	files := []string{"*.txt", "?.txt", "[1-2].txt", "[!1]*.txt", "*{1..2}.txt", "*{1,10}.txt", "*{09..10}.txt", "[[:digit:]].txt"}
	parts := []string{"s", folders[random.IntN(5)]} // past the fixed start, which must exist
	for range random.IntN(3) {
		parts = append(parts, folders[random.IntN(len(folders))])
	}
	return strings.Join(append(parts, files[random.IntN(len(files))]), "/")
}

// writeRandomTree fills the folder s. A link leads to a folder of its own, so that no file has two names.
func (w workspace) writeRandomTree(random *rand.Rand, withLinks bool) {
	var fill func(folder string, depth int)
	fill = func(folder string, depth int) {
		for _, name := range []string{"1.txt", "2.txt", "10.txt", "x2.txt", ".2.txt"} {
			if name == "1.txt" || random.IntN(2) == 0 {
				w.write(folder+"/"+name, letterBoard28)
			}
		}
		for _, name := range []string{"a", "b", "c2", "유니", ".h"} {
			if depth == 3 || name != "a" && random.IntN(3) > 0 {
				continue
			}
			if withLinks && random.IntN(3) == 0 {
				w.check(os.Symlink(w.TempDir(), filepath.Join(w.dir, folder, name)))
			}
			fill(folder+"/"+name, depth+1)
		}
	}
	fill("s", 0)
}

// bashFinds returns the files that Bash makes of a glob.
func (w workspace) bashFinds(glob string) []string {
	script := `for f in ` + glob + `; do if [ -f "$f" ]; then echo "$f"; fi; done`
	command := w.command("bash", "-O", "globstar", "-c", script)
	command.Env = append(command.Env, "LC_ALL=C.UTF-8")
	return slices.Compact(slices.Sorted(strings.FieldsSeq(w.output(command, 0))))
}

// batchFinds returns the files that get a row.
func (w workspace) batchFinds(arguments ...string) []string {
	command := w.command("batch", append([]string{"run"}, arguments...)...)
	rows, err := command.Output()
	if err != nil {
		if said := fmt.Sprint(command.Stderr); !strings.Contains(said, "matches nothing") {
			w.Fatalf("%q: %s", arguments, said)
		}
		return nil
	}
	return slices.Sorted(slices.Values(w.column(string(rows), 0)))
}

func TestRandomGlobsAgreeWithBash(t *testing.T) {
	globs := 100
	if quick() {
		globs = 15
	}
	for seed := range 4 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, random := newBashWorkspace(t), rand.New(rand.NewPCG(uint64(seed), 3))
			w.writeRandomTree(random, true)
			for range globs {
				glob := randomGlob(random)
				if got, want := w.batchFinds(glob), w.bashFinds(glob); !slices.Equal(got, want) {
					t.Errorf("%s finds %q, and Bash %q", glob, got, want)
				}
			}
		})
	}
}

func TestExcludeLeavesOutWhatTheGlobFinds(t *testing.T) {
	w, random := newBashWorkspace(t), rand.New(rand.NewPCG(5, 3))
	w.writeRandomTree(random, false)
	all := w.batchFinds("s")
	for range 40 {
		glob := randomGlob(random)
		matches := w.bashFinds(glob)
		want := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(matches, name) })
		if len(want) == 0 {
			continue
		}
		if got := w.batchFinds("s", "--exclude", glob); !slices.Equal(got, want) {
			t.Errorf("--exclude %s leaves %q, want %q", glob, got, want)
		}
	}
}
