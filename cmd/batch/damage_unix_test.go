//go:build unix

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// A corpusLayout gives the input and the expected file of a test, from its set and its number.
type corpusLayout struct{ input, expected string }

var corpusLayouts = []corpusLayout{
	{"inputs/%s/%d.txt", "outputs/%s/%d.out"},
	{"inputs/%s/%d.in", "outputs/%s/%d.ans"},
	{"inputs/%s/%d.txt", "outputs/%s/%d.txt"},
	{"inputs/%s/input%d.txt", "outputs/%s/output%d.txt"},
	{"sets/%s/%d.in", "sets/%s/%d.out"},
	{"sets/%s/%d.in", "sets/%s/%d.in.out"},
	{"sets/%s/%d.TXT", "sets/%s/%d.ans"},
	{"sets/%s/input%d.txt", "sets/%s/output%d.txt"},
	{"sets/%s/in/%d.txt", "sets/%s/out/%d.txt"},
	{"sets/%s/input/Input%d.txt", "sets/%s/output/Output%d.txt"},
	{"sets/%s/tests/%02d", "sets/%s/tests/%02d.a"},
}

// A damage spoils one test, whose files it gets by their full paths.
var damages = map[string]func(w workspace, input, expected, set string) error{
	"the input is lost":         func(_ workspace, input, _, _ string) error { return os.Remove(input) },
	"the expected file is lost": func(_ workspace, _, expected, _ string) error { return os.Remove(expected) },
	"the input is packed":       func(_ workspace, input, _, _ string) error { return os.Rename(input, input+".gz") },
	"the input is cut off":      func(_ workspace, input, _, _ string) error { return os.Truncate(input, 14) },
	"the answer is another":     func(_ workspace, _, expected, _ string) error { return os.WriteFile(expected, []byte("29\n"), 0o666) },
	"the input is a dangling link": func(w workspace, input, _, _ string) error {
		w.check(os.Remove(input))
		return os.Symlink("gone", input)
	},
	"the expected file is a loop": func(w workspace, _, expected, _ string) error {
		w.check(os.Remove(expected))
		return os.Symlink(expected, expected)
	},
	"the input is a pipe": func(w workspace, input, _, _ string) error {
		w.check(os.Remove(input))
		return syscall.Mkfifo(input, 0o666)
	},
	"a linked folder is gone": func(_ workspace, input, _, _ string) error {
		return os.Symlink("gone", filepath.Join(filepath.Dir(input), "more-1.2"))
	},
	"a whole set is a dangling link": func(w workspace, _, _, set string) error {
		w.check(os.RemoveAll(set))
		return os.Symlink("gone", set)
	},
}

// TestDamageIsRedHoweverTheCorpusIsNamed builds a random corpus for each seed. The seeds go
// through every layout and every damage, and in a full sweep through every pair of them.
func TestDamageIsRedHoweverTheCorpusIsNamed(t *testing.T) {
	names := slices.Sorted(maps.Keys(damages))
	seeds := len(corpusLayouts) * len(damages)
	if quick() {
		seeds = len(corpusLayouts)
	}
	for seed := range seeds {
		layout, damage := corpusLayouts[seed%len(corpusLayouts)], names[seed%len(names)]
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, random := newWorkspace(t), rand.New(rand.NewPCG(uint64(seed), 12))
			root, _, _ := strings.Cut(layout.input, "/")
			sets := []string{"a", "set 1.2", "유니", "[b]", "caf\xe9"}
			random.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
			sets = sets[:2+random.IntN(3)]
			w.check(os.MkdirAll(filepath.Join(w.dir, root), 0o777))
			files := 0
			for i, set := range sets {
				if random.IntN(3) == 0 { // it lies on another volume
					volume := filepath.Join(w.dir, fmt.Sprint("volume-", i))
					w.check(os.Mkdir(volume, 0o777))
					w.check(os.Symlink(volume, filepath.Join(w.dir, root, set)))
				}
				for number := range 2 + random.IntN(3) {
					w.write(fmt.Sprintf(layout.input, set, number), letterBoard28)
					w.write(fmt.Sprintf(layout.expected, set, number), "28\n")
					files++
				}
			}
			for way, said := range w.checkInEachWay(root) {
				if !strings.Contains(said, fmt.Sprintf("%d files (", files)) || !strings.HasSuffix(said, "exit 0\n") {
					t.Errorf("%v, whole, as %s: %s", layout, way, said)
				}
			}
			set, number := sets[random.IntN(len(sets))], random.IntN(2)
			full := func(format string) string { return filepath.Join(w.dir, fmt.Sprintf(format, set, number)) }
			w.check(damages[damage](w, full(layout.input), full(layout.expected), filepath.Join(w.dir, root, set)))
			for way, said := range w.checkInEachWay(root) {
				if !strings.HasSuffix(said, "exit 1\n") {
					t.Errorf("%v, where %s in %q, as %s: %s", layout, damage, set, way, said)
				}
			}
		})
	}
}

// checkInEachWay returns what each way of naming the folder's sets prints, and its exit code.
func (w workspace) checkInEachWay(root string) map[string]string {
	said := map[string]string{}
	for way, script := range map[string]string{
		"a folder":      `batch check "$0"`,
		"a shell glob":  `batch check "$0"/*`,
		"a quoted glob": `batch check "$0/*"`,
		"a list":        `printf '%s\n' "$0"/* | batch check --files-from -`,
		"shards":        `for i in 1 2; do batch check -q "$0" --shard $i/2 -o $i.csv; done; batch merge 1.csv 2.csv --inputs "$0" -o /dev/null`,
	} {
		said[way] = w.output(w.command("sh", "-c", "exec 2>&1; "+script+`; echo "exit $?"`, root), 0)
	}
	return said
}
