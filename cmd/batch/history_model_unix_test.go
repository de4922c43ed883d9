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
	"testing"
)

// A modelFile is a puzzle on disk, by its answer and that of its expected file. Either is "" if it is broken or missing.
type modelFile struct{ answer, expected string }

// A model is the manual's rules of what a history protects, as plainly as they can be written.
type model struct {
	answers   map[string]string // of the known files; "" until one has had a good row
	unchecked map[string]bool   // the files whose last comparison failed
	findings  []string
	good      map[string]string // the last run's good rows
	names     []string          // and all of them
}

func (m *model) record(files map[string]modelFile, prefix string, compared bool) {
	m.findings, m.good, m.names = nil, map[string]string{}, nil
	for name, file := range files {
		name = prefix + name
		m.names = append(m.names, name)
		old, known := m.answers[name]
		if compared && (file.answer != "" || file.expected != "") {
			m.unchecked[name] = file.answer != file.expected
		}
		if file.answer == "" || m.unchecked[name] {
			m.findings = append(m.findings, "failed:"+name)
		} else if m.good[name] = file.answer; old != "" && old != file.answer {
			m.findings = append(m.findings, "changed:"+name)
		}
		if !known && len(m.answers) > 0 {
			m.findings = append(m.findings, "new:"+name)
		}
	}
	for name := range m.answers {
		if !slices.Contains(m.names, name) {
			m.findings = append(m.findings, "vanished:"+name)
		}
	}
	m.join()
}

func (m *model) join() {
	for i := 0; i < len(m.names) && !m.has("vanished"); i++ {
		if m.answers[m.names[i]] == "" {
			m.answers[m.names[i]] = m.good[m.names[i]]
		}
	}
	maps.DeleteFunc(m.unchecked, func(name string, _ bool) bool {
		_, known := m.answers[name]
		return !known && !slices.Contains(m.names, name)
	})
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
			m.answers[name] = m.good[name]
		default:
			delete(m.answers, name)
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

func (j *modelJob) changeAFile() {
	name, answer := string(rune('a'+j.random.IntN(4))), []string{"28", "130"}[j.random.IntN(2)]
	file := []modelFile{{answer, answer}, {answer, answer}, {answer, answer}, {answer, "1"}, {answer, ""}, {"", answer}, {}}[j.random.IntN(7)]
	input, expected := "inputs/"+name+".txt", "outputs/"+name+".out"
	j.story = append(j.story, fmt.Sprint(name, file))
	_, _ = os.Remove(filepath.Join(j.dir, "job", input)), os.Remove(filepath.Join(j.dir, "job", expected))
	if delete(j.files, input); file == (modelFile{}) {
		return
	}
	j.files[input] = file
	j.write("job/"+input, map[string]string{"28": letterBoard28, "130": unicorn130, "": "broken\n"}[file.answer])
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
	verb := []string{"check", "check", "run"}[j.random.IntN(3)]
	job, runs := []string{verb, prefix + "inputs"}, filepath.Join(j.dir, "runs")
	var code int
	switch j.random.IntN(3) {
	case 0:
		if code = j.batch(dir, append(job, "--history", runs)...); code == 2 && verb == "run" && j.has("failed") {
			return // as it does straight after a failed check
		}
	case 1:
		j.batch(dir, append(job, "--shard", "1/2", "-o", "1.csv")...)
		j.batch(dir, append(job, "--shard", "2/2", "-o", "2.csv")...)
		code = j.batch(dir, "merge", "1.csv", "2.csv", "--inputs", job[1], "--history", runs)
	default:
		j.batch(dir, append(job, "-o", "all.csv")...)
		code = j.batch(dir, "history", "add", runs, "all.csv")
	}
	j.record(j.files, prefix, verb == "check")
	j.want("the exit code", code, map[bool]int{true: 1}[j.has("failed", "changed", "vanished")])
	j.compare("failed", "changed", "vanished", "new")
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
				workspace: newWorkspace(t), model: model{answers: map[string]string{}, unchecked: map[string]bool{}},
				random: rand.New(rand.NewPCG(uint64(seed), 20)), files: map[string]modelFile{"inputs/steady.txt": {"28", "28"}},
			}
			j.write("job/inputs/steady.txt", letterBoard28)
			j.write("job/outputs/steady.out", "28\n")
			for range 30 {
				for range j.random.IntN(3) {
					j.changeAFile()
				}
				for j.recordARun(); len(j.names) > 0 && j.random.IntN(3) == 0; {
					j.acceptSomething()
				}
			}
		})
	}
}
