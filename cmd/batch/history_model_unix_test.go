//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// modelPuzzles are by their answers. The one without an answer is broken.
var modelPuzzles = map[string]string{
	"28": letterBoard28, "130": unicorn130, "3": "1 4 1\nABAB\nAB\n", "4": "1 5 1\nABABA\nAB\n", "": "broken\n",
}

// A modelFile is a puzzle on disk, by its answer and that of its expected file, which is "" if it is missing.
type modelFile struct{ answer, expected string }

// A modelTest is what is known of a file. Its puzzle and its answer are "" until a row has shown them.
type modelTest struct {
	name, puzzle, answer    string
	failedCheck, isVanished bool
}

// A model is the manual's rules of what a history protects, as plainly as they can be written.
// No machine appears in it, since those rules are the same for all.
type model struct {
	known, waiting []*modelTest
	last           map[string]modelFile
	findings       []string
}

// match returns the known test of each file that has one.
func (m *model) match(files map[string]modelFile) map[string]*modelTest {
	tests := map[string]*modelTest{}
	first := func(name string) *modelTest {
		return m.known[slices.IndexFunc(m.known, func(t *modelTest) bool { return t.name == name })]
	}
	for _, test := range m.known {
		test.isVanished = true
	}
	for _, matches := range []func(name, puzzle string, t *modelTest) bool{
		func(name, p string, t *modelTest) bool {
			return name == t.name && t == first(name) && (p == t.puzzle || p == "" || t.puzzle == "")
		},
		func(name, p string, t *modelTest) bool {
			return p != "" && p == t.puzzle && path.Base(name) == path.Base(t.name)
		},
		func(_, p string, t *modelTest) bool { return p != "" && p == t.puzzle },
		func(name, _ string, t *modelTest) bool { return name == t.name && t.puzzle != "" },
	} {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			for _, test := range m.known {
				if tests[name] == nil && test.isVanished && matches(name, files[name].answer, test) {
					tests[name], test.isVanished = test, false
				}
			}
		}
	}
	return tests
}

func (m *model) record(files map[string]modelFile, compared bool) {
	tests, before, waited := m.match(files), m.known, m.waiting
	m.known, m.waiting, m.findings, m.last = nil, nil, nil, files
	find := func(kind, name string, holds bool) {
		if holds {
			m.findings = append(m.findings, kind+":"+name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, test := files[name], tests[name]
		find("new", name, test == nil && len(before) > 0)
		find("renamed", name, test != nil && test.name != name)
		if test == nil {
			test = &modelTest{failedCheck: slices.ContainsFunc(waited, func(t *modelTest) bool { return t.name == name && t.failedCheck })}
			m.waiting = append(m.waiting, test)
		} else {
			m.known = append(m.known, test)
		}
		isEdited := test.puzzle != "" && file.answer != "" && test.puzzle != file.answer
		if find("edited", name, isEdited); isEdited && (compared || test.answer == "") {
			*test = modelTest{failedCheck: test.failedCheck}
		}
		test.name, test.puzzle = name, cmp.Or(test.puzzle, file.answer)
		if compared && (file.answer != "" || file.expected != "") {
			test.failedCheck = file.answer != file.expected
		}
		isFailed := file.answer == "" || test.failedCheck
		if find("failed", name, isFailed); !isFailed {
			test.answer = cmp.Or(test.answer, file.answer)
			find("changed", name, test.answer != file.answer)
		}
	}
	for _, test := range before {
		if find("vanished", test.name, test.isVanished); test.isVanished {
			m.known = append(m.known, test)
		}
	}
	m.join()
}

// recordOvertaken takes a check that began before the last run finished. It only adds failures.
func (m *model) recordOvertaken(files map[string]modelFile) {
	m.findings = slices.DeleteFunc(m.findings, func(f string) bool {
		return !slices.Contains([]string{"failed", "changed", "vanished"}, strings.Split(f, ":")[0])
	})
	standing := slices.Clone(m.findings)
	find := func(kind, name string) {
		if i := slices.Index(standing, kind+":"+name); i >= 0 {
			standing = slices.Delete(standing, i, i+1)
		} else {
			m.findings = append(m.findings, kind+":"+name)
		}
	}
	wasVanished := slices.DeleteFunc(slices.Clone(m.known), func(t *modelTest) bool { return !t.isVanished })
	tests := m.match(files)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, test := files[name], tests[name]
		if file.answer != "" && file.answer == file.expected {
			continue
		}
		if i := slices.IndexFunc(m.waiting, func(t *modelTest) bool { return t.name == name }); test == nil && i >= 0 {
			test = m.waiting[i]
		} else if test == nil {
			test = &modelTest{name: name, puzzle: file.answer}
			m.waiting = append(m.waiting, test)
		}
		test.failedCheck = test.failedCheck || file.answer != "" || file.expected != ""
		find("failed", test.name)
	}
	for _, test := range m.known {
		if test.isVanished {
			find("vanished", test.name)
		}
		test.isVanished = test.isVanished || slices.Contains(wasVanished, test)
	}
}

func (m *model) join() {
	if !m.has("vanished") {
		m.known, m.waiting = append(m.known, m.waiting...), nil
	}
}

func (m *model) has(kinds ...string) bool {
	return slices.ContainsFunc(m.findings, func(f string) bool { return slices.Contains(kinds, strings.Split(f, ":")[0]) })
}

func (m *model) accept(kinds ...string) {
	m.findings = slices.DeleteFunc(m.findings, func(finding string) bool {
		kind, name, _ := strings.Cut(finding, ":")
		switch {
		case !slices.Contains(kinds, kind):
			return false
		case kind == "changed":
			test := m.known[slices.IndexFunc(m.known, func(t *modelTest) bool { return t.name == name })]
			test.puzzle, test.answer = m.last[name].answer, m.last[name].answer
		default:
			m.known = slices.DeleteFunc(m.known, func(t *modelTest) bool { return t.isVanished })
		}
		return true
	})
	m.join()
}

// A modelJob is a model beside the real thing.
type modelJob struct {
	workspace
	model
	random *rand.Rand
	files  map[string]modelFile
	story  []string
}

func (j *modelJob) batch(dir string, arguments ...string) int {
	j.story = append(j.story, dir+": "+strings.Join(arguments, " "))
	command := j.command("batch", arguments...)
	command.Dir = filepath.Join(j.dir, dir)
	_ = command.Run()
	return command.ProcessState.ExitCode()
}

// changeAFile adds, edits, breaks, deletes, copies or renames one.
func (j *modelJob) changeAFile() {
	anyName := func() string { return string(rune('a' + j.random.IntN(4))) }
	name, other, answer := anyName(), anyName(), []string{"28", "130", "3", "4"}[j.random.IntN(4)]
	existing := j.files["inputs/"+other+".txt"]
	choices := []modelFile{{answer, answer}, {answer, answer}, {answer, "1"}, {answer, ""}, {"", answer}, {}, existing, existing}
	pick := j.random.IntN(len(choices))
	if pick == len(choices)-1 {
		j.put(other, modelFile{})
	}
	j.put(name, choices[pick])
}

func (j *modelJob) put(name string, file modelFile) {
	input, expected := "inputs/"+name+".txt", "outputs/"+name+".out"
	j.story = append(j.story, fmt.Sprint(name, file))
	_, _ = os.Remove(filepath.Join(j.dir, "job", input)), os.Remove(filepath.Join(j.dir, "job", expected))
	if delete(j.files, input); file == (modelFile{}) {
		return
	}
	j.files[input] = file
	j.write("job/"+input, modelPuzzles[file.answer])
	if file.expected != "" {
		j.write("job/"+expected, file.expected+"\n")
	}
}

// recordARun takes any way of recording one, and now and then the wrong folder.
func (j *modelJob) recordARun() {
	dir, prefix := "job", ""
	if j.random.IntN(8) == 0 {
		dir, prefix = ".", "job/"
	}
	machine := []string{"--machine", []string{"arm", "x86"}[j.random.IntN(2)]}
	verb := []string{"check", "check", "run"}[j.random.IntN(3)]
	job, runs := []string{verb, prefix + "inputs"}, filepath.Join(j.dir, "runs")
	var code int
	switch j.random.IntN(3) {
	case 0:
		code = j.batch(dir, slices.Concat(job, machine, []string{"--history", runs})...)
	case 1:
		j.batch(dir, append(job, "--shard", "1/2", "-o", "1.csv")...)
		j.batch(dir, append(job, "--shard", "2/2", "-o", "2.csv")...)
		code = j.batch(dir, "merge", "1.csv", "2.csv", "--inputs", job[1], "--history", runs, machine[0], machine[1])
	default:
		j.batch(dir, append(job, "--cpu-time", "-o", "all.csv")...)
		code = j.batch(dir, "history", "add", runs, "all.csv", machine[0], machine[1])
	}
	files := map[string]modelFile{}
	for name, file := range j.files {
		files[prefix+name] = file
	}
	j.record(files, verb == "check")
	j.want("the exit code", code, map[bool]int{true: 1}[j.has("failed", "changed", "vanished")])
	j.compare("failed", "changed", "vanished", "new", "renamed", "edited")
}

func (j *modelJob) deleteOldRuns() {
	folders := j.matches("runs/0*")
	for _, old := range folders[:len(folders)-1] {
		j.check(os.RemoveAll(old))
	}
}

// overlapTwoRuns holds back a merge of today's files, while they change and a later run finishes.
func (j *modelJob) overlapTwoRuns() {
	earlier := maps.Clone(j.files)
	j.check(os.RemoveAll(filepath.Join(j.dir, "earlier")))
	j.check(os.CopyFS(filepath.Join(j.dir, "earlier"), os.DirFS(filepath.Join(j.dir, "job"))))
	j.batch("earlier", "check", "inputs", "--shard", "1/1", "-o", "shard.csv")

	// The merge has begun its run by the time that it opens its shard.
	pipe := filepath.Join(j.dir, "earlier", "pipe")
	j.check(syscall.Mkfifo(pipe, 0o600))
	slow := j.command("batch", "merge", "pipe", "--inputs", "inputs", "--history", "../runs", "--machine", "arm")
	slow.Dir = filepath.Dir(pipe)
	j.check(slow.Start())
	shard, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	j.check(err)

	j.changeAFile()
	j.changeAFile()
	j.recordARun()
	_, err = shard.WriteString(j.read("earlier/shard.csv"))
	j.check(errors.Join(err, shard.Close()))
	_ = slow.Wait()
	j.story = append(j.story, "the overtaken run ends")
	j.recordOvertaken(earlier)
	j.want("the exit code", slow.ProcessState.ExitCode(), map[bool]int{true: 1}[j.has("failed", "changed", "vanished")])
	j.compare("failed", "changed", "vanished")
}

func (j *modelJob) acceptSomething() {
	kinds := []string{"changed", "vanished"}
	switch pick := j.random.IntN(3); {
	case pick < len(kinds):
		kinds = kinds[pick : pick+1]
		j.want("the exit code", j.batch(".", "history", "accept", "runs", "--finding", kinds[0]), 0)
	case j.has("failed"):
		j.want("the exit code", j.batch(".", "history", "accept", "runs"), 2)
		return
	default:
		j.want("the exit code", j.batch(".", "history", "accept", "runs"), 0)
	}
	j.accept(kinds...)
	j.compare("failed", "changed", "vanished")
}

func (j *modelJob) compare(kinds ...string) {
	shown := j.show()
	var got []string
	for _, finding := range shown.Findings {
		got = append(got, finding.Kind+":"+finding.File)
	}
	ofKinds := func(findings []string) []string {
		return slices.DeleteFunc(slices.Sorted(slices.Values(findings)), func(f string) bool { return !slices.Contains(kinds, strings.Split(f, ":")[0]) })
	}
	j.want("the findings", ofKinds(got), ofKinds(j.findings))
	j.want("red", shown.Runs[len(shown.Runs)-1].Verdict == "red", j.has("failed", "changed", "vanished"))
}

func (j *modelJob) want(what string, got, want any) {
	if fmt.Sprint(got) != fmt.Sprint(want) {
		j.Fatalf("%s: got %v, want %v, after:\n%s", what, got, want, strings.Join(j.story, "\n"))
	}
}

func TestHistoryFollowsItsModel(t *testing.T) {
	seeds := 12
	if quick() {
		seeds = 2
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			j := &modelJob{
				workspace: newWorkspace(t), model: model{},
				random: rand.New(rand.NewPCG(uint64(seed), 20)), files: map[string]modelFile{"inputs/steady.txt": {"28", "28"}},
			}
			j.write("job/inputs/steady.txt", letterBoard28)
			j.write("job/outputs/steady.out", "28\n")
			for range 30 {
				for range j.random.IntN(3) {
					j.changeAFile()
				}
				for j.recordARun(); len(j.last) > 0 && j.random.IntN(3) == 0; {
					j.acceptSomething()
				}
				switch j.random.IntN(5) {
				case 0:
					j.deleteOldRuns()
				case 1:
					j.overlapTwoRuns()
				}
			}
		})
	}
}
