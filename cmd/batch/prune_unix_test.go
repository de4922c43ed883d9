//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A randomSuite has tests and orphans in random folders, below inputs and elsewhere.
type randomSuite struct {
	workspace
	random  *rand.Rand
	inputs  []string
	answers []string          // those that have an input
	orphans map[string]string // each with the folder that its input was in
}

var suiteFolders = []string{
	".", "thesis/exp", "sets", "sets/a", "sets/a/x", "sets/b", "inputs", "inputs/a", "inputs/a/x", "inputs/b",
}

func answerTo(input string) string {
	return strings.Replace(strings.TrimSuffix(input, ".txt"), "inputs", "outputs", 1) + ".out"
}

func isInside(folder, name string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}

func newRandomSuite(t *testing.T, seed int) *randomSuite {
	s := &randomSuite{workspace: newWorkspace(t), random: rand.New(rand.NewPCG(uint64(seed), 31))}
	s.orphans = map[string]string{}
	for i, folder := range suiteFolders {
		count := s.random.IntN(3)
		if folder == "inputs/a" { // so that there is always something to name
			count++
		}
		for number := range count {
			input := path.Join(folder, fmt.Sprintf("t%d-%d.txt", i, number))
			s.inputs = append(s.inputs, input)
			s.answers = append(s.answers, answerTo(input))
			s.write(input, letterBoard28)
			s.write(answerTo(input), "28\n")
		}
		if s.random.IntN(2) == 0 {
			orphan := answerTo(path.Join(folder, fmt.Sprintf("lost%d.txt", i)))
			s.orphans[orphan] = folder
			s.write(orphan, "4711\n")
		}
	}
	return s
}

func (s *randomSuite) inputsIn(folder string) []string {
	return slices.DeleteFunc(slices.Clone(s.inputs), func(input string) bool { return !isInside(folder, input) })
}

// choosePaths returns some paths, the folders that they name, and the folders whose inputs they all take.
func (s *randomSuite) choosePaths() (paths, named, covered []string) {
	for range 1 + s.random.IntN(2) {
		input := s.inputs[s.random.IntN(len(s.inputs))]
		folder := path.Dir(input)
		if s.random.IntN(3) == 0 {
			folder = path.Dir(folder)
		}
		switch s.random.IntN(5) {
		case 0:
			paths = append(paths, input)
			continue
		case 1:
			paths = append(paths, s.inputsIn(folder)...)
			if !slices.ContainsFunc(s.inputs, func(input string) bool { return path.Dir(input) == folder }) {
				continue // the list does not show where it was made
			}
		case 2:
			paths = append(paths, folder+"/**/*.txt")
		default:
			paths = append(paths, folder)
			named = append(named, folder)
		}
		covered = append(covered, folder)
	}
	return paths, named, covered
}

func (s *randomSuite) has(name string) bool {
	_, err := os.Lstat(filepath.Join(s.dir, name))
	return err == nil
}

func TestPruneDeletesOnlyInNamedFoldersAndCheckLooksWider(t *testing.T) {
	seeds := 400
	if quick() {
		seeds = 60
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := newRandomSuite(t, seed)
			paths, named, covered := s.choosePaths()
			inAny := func(folders []string, name string) bool {
				return slices.ContainsFunc(folders, func(folder string) bool { return isInside(folder, name) })
			}

			checked, _ := s.command("batch", append([]string{"check", "--all"}, paths...)...).Output()
			for orphan, source := range s.orphans {
				if inAny(covered, source) && !strings.Contains(string(checked), "orphan: "+orphan) {
					t.Errorf("check %q passes over %s:\n%s", paths, orphan, checked)
				}
			}

			listed := s.output(s.command("batch", append([]string{"update", "--prune", "--all"}, paths...)...), 0)
			for _, name := range slices.Concat(s.inputs, s.answers) {
				if !s.has(name) {
					t.Errorf("update --prune %q deleted %s", paths, name)
				}
			}
			for orphan, source := range s.orphans {
				if s.has(orphan) == inAny(named, source) {
					t.Errorf("update --prune %q: %s is there: %v", paths, orphan, s.has(orphan))
				}
				if strings.Contains(string(checked), orphan) != strings.Contains(listed, orphan) {
					t.Errorf("check and update of %q differ about %s:\n%s\n%s", paths, orphan, checked, listed)
				}
			}

			for line := range strings.Lines(listed) {
				if _, command, isAdvice := strings.Cut(line, "to delete it, run: "); isAdvice {
					_ = s.command("sh", "-c", command).Run() // an earlier command may have deleted its file
				}
			}
			s.finish(s.command("batch", append([]string{"check"}, paths...)...), 0)
		})
	}
}
