//go:build unix

package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A suite is a nightly job on three puzzles.
type suite struct {
	workspace
	flags   string
	sharded bool
}

const (
	rightSolver = "exec batch run -q --format plain --puzzle letterboard -\n"
	otherBoard  = "1 5 1\nABABA\nAB\n"
)

func (s suite) shell(line string) string {
	s.Helper()
	return s.output(s.command("sh", "-c", line), 0)
}

// night returns the report, and whether it is green.
func (s suite) night() (report string, green bool) {
	line := "batch check inputs --history runs " + s.flags
	if s.sharded {
		line = "for i in 1 2; do batch check inputs --cpu-time --shard $i/2 -o $i.csv " + s.flags + "; done >/dev/null\n" +
			"batch merge 1.csv 2.csv --inputs inputs -o all.csv --history runs"
	}
	output, err := s.command("sh", "-c", line).Output()
	return string(output), err == nil
}

var advisedCommand = regexp.MustCompile(`(?m)^ +((?:batch|mkdir) .*)$`)

// follow runs each of a report's commands once. One that only checks again may fail.
func (s suite) follow(report string) {
	s.Helper()
	var done []string
	for _, match := range advisedCommand.FindAllStringSubmatch(report, -1) {
		if line := match[1]; !slices.Contains(done, line) && !strings.HasPrefix(line, "batch check") {
			s.shell(line)
			done = append(done, line)
		}
	}
}

func TestFollowingTheReportMakesTheNextNightGreen(t *testing.T) {
	for _, change := range []struct {
		name, do    string
		undo        string // for a fault, which no advice may hide
		isGreen     bool   // at once
		keptAnswers string // a glob
	}{
		{name: "add", do: "cp other inputs/new.txt"},
		{name: "edit", do: "cp other inputs/set/a.txt"},
		{name: "edit with the answer", do: "cp other inputs/set/a.txt; echo 4 >outputs/set/a.out", isGreen: true},
		{name: "rename", do: "mv inputs/set inputs/old; mv outputs/set outputs/old", isGreen: true},
		{name: "move only the inputs", do: "mv inputs/set inputs/old", keptAnswers: "outputs/old/*.out"},
		{name: "rename only an input", do: "mv inputs/set/a.txt inputs/set/z.txt", keptAnswers: "outputs/set/*.out"},
		{name: "delete", do: "rm inputs/set/a.txt outputs/set/a.out"},
		{name: "delete only the input", do: "rm inputs/set/a.txt"},
		{name: "break the solver", do: "cp solve.sh right; echo 'echo 77' >solve.sh", undo: "cp right solve.sh"},
	} {
		for name, s := range map[string]suite{
			"check": {}, "solver": {flags: "--exec 'sh solve.sh'"},
			"shards with a modulus": {flags: "--mod 3", sharded: true},
			"shards":                {sharded: true}, "solver in shards": {flags: "--exec 'sh solve.sh'", sharded: true},
		} {
			hasSolver, hasRules := strings.HasPrefix(s.flags, "--exec"), strings.HasPrefix(s.flags, "--mod")
			if change.undo != "" && !hasSolver || hasRules && change.name != "add" || quick() && s.sharded && hasSolver {
				continue
			}
			t.Run(change.name+", "+name, func(t *testing.T) {
				s.workspace = newWorkspace(t)
				s.write("inputs/set/a.txt", letterBoard28)
				s.write("inputs/set/b.txt", "1 4 1\nABAB\nAB\n")
				s.write("inputs/steady.txt", "1 2 1\nAB\nAB\n")
				s.write("other", otherBoard)
				s.write("solve.sh", rightSolver)
				if hasRules {
					s.shell("batch update inputs " + s.flags)
				} else {
					s.shell("batch update inputs; echo 003 >outputs/set/b.out") // as only a jury would write it
				}
				if report, green := s.night(); !green {
					t.Fatal(report)
				}
				s.shell(change.do)
				report, green := s.night()
				standsIn := change.name == "add" && hasSolver // batch's own answer, for the missing file
				if green != (change.isGreen || standsIn) {
					t.Fatal(report)
				}
				if s.follow(report); change.undo != "" {
					if again, green := s.night(); green {
						t.Fatal(report, again)
					}
					s.shell(change.undo)
				}
				if next, green := s.night(); !green {
					t.Fatal(report, next)
				}
				if change.keptAnswers != "" && !slices.Equal(slices.Sorted(strings.FieldsSeq(s.shell("cat "+change.keptAnswers))), []string{"003", "28"}) {
					t.Error("the answers did not move:\n", report)
				}
			})
		}
	}
}

// Each change is to the test $f, whose files are now $in and $out.
var everydayChanges = []struct{ name, do string }{
	{"add", `cp other inputs/set/new-$f.txt || cp other inputs/new-$f.txt`},
	{"edit", `cp other "$in"`},
	{"edit with the answer", `cp other "$in"; echo 4 >"$out"`},
	{"rename", `mv "$in" "${in%.txt}2.txt"; mv "$out" "${out%.out}2.out"`},
	{"rename only the input", `mv "$in" "${in%.txt}3.txt"`},
	{"rename the folder", `mv inputs/set inputs/old; mv outputs/set outputs/old`},
	{"move only the inputs", `mv inputs/set inputs/moved`},
	{"delete", `rm "$in" "$out"`},
	{"delete only the input", `rm "$in"`},
	{"delete only the answer", `rm "$out"`},
	{"empty the answer", `: >"$out"`},
	{"merge with a conflict", `printf '<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> topic\n' >"$out"`},
}

func TestOneReportIsEnoughAfterAnyTwoChanges(t *testing.T) {
	jobs := []suite{{}, {flags: "--exec 'sh solve.sh'"}, {sharded: true}}
	for i, first := range everydayChanges {
		for k, second := range everydayChanges {
			for n, files := range []string{"a a", "a b"} {
				if quick() && (i+k)%4 != 0 {
					continue
				}
				s := jobs[(i+k+n)%len(jobs)]
				t.Run(first.name+", "+second.name+", "+files, func(t *testing.T) {
					s.workspace = newWorkspace(t)
					s.write("inputs/set/a.txt", letterBoard28)
					s.write("outputs/set/a.out", "28\n")
					s.write("inputs/set/b.txt", "1 4 1\nABAB\nAB\n")
					s.write("outputs/set/b.out", "3\n")
					s.write("inputs/steady.txt", "1 2 1\nAB\nAB\n")
					s.write("outputs/steady.out", "1\n")
					s.write("other", otherBoard)
					s.write("solve.sh", rightSolver)
					if report, green := s.night(); !green {
						t.Fatal(report)
					}
					for place, change := range []string{first.do, second.do} {
						s.shell("f=" + strings.Fields(files)[place] + `
							in=$(ls inputs/*/$f*.txt) out=$(ls outputs/*/$f*.out)
							[ -z "$in" ] || [ -z "$out" ] || { ` + change + "; }; true")
					}
					report, _ := s.night()
					s.follow(report)
					if next, green := s.night(); !green {
						t.Fatal(report, next)
					}
				})
			}
		}
	}
}

// Its times come from CSVs, so that no test depends on the machine's speed.
func TestFollowingTheReportEndsASlowdown(t *testing.T) {
	for _, machine := range []string{"same", "other"} {
		for _, cure := range []string{"follow", "undo"} {
			t.Run(machine+" machine, "+cure, func(t *testing.T) {
				s := suite{workspace: newWorkspace(t)}
				night := func(micros, machine string, code int) string {
					s.write("night.csv", "file,status,answer,solve_us\na,ok,1,"+micros+"\n")
					return s.output(s.command("batch", "history", "add", "runs", "night.csv", "--max-slowdown=10", "--machine", machine), code)
				}
				night("1000", "same", 0)
				night("3000", "same", 1)
				if report := night("3000", machine, 1); cure == "follow" {
					s.follow(report)
					night("3000", machine, 0)
				} else {
					night("1000", "same", 0)
				}
			})
		}
	}
}
