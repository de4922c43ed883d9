package judge

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/judging/kattis"
	"github.com/batch/batch/cmd/internal/judging/program"
	"github.com/batch/batch/pipeline"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777),
			os.WriteFile(name, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func readRules(t *testing.T, flags kattis.Flags, path string) kattis.Rules {
	rules, err := kattis.ReadRules(flags, path)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestEachFolderRequiresAndPermits(t *testing.T) {
	// Each word is the ways in which a solver fails, by their first letters, and a dash is none.
	const all = "- w t c wt wc tc wtc"
	rules := map[string][2]string{ // by default, and in a newer package
		"accepted": {"-", "-"}, "mine": {"-", "-"}, "wrong_answer": {"w", "w"},
		"time_limit_exceeded": {
			"t wt",
			"t",
		}, "run_time_error": {"c wc tc wtc", "c"}, "brute_force": {"t c tc", "t c tc"},
		"rejected": {all[2:], all[2:]}, "partially_accepted": {all, all},
	}
	columns := map[string]int{"": 0, "legacy": 0, "legacy-icpc": 0, "2025-09": 1, "2023-07-draft": 1}
	for version, column := range columns {
		writeFiles(t, map[string]string{"problem.yaml": "problem_format_version: " + version, "data/secret/1.in": ""})
		inPackage := readRules(t, kattis.Flags{}, "data/secret/1.in")
		for folder, good := range rules {
			for ways := range strings.FieldsSeq(all) {
				for _, crash := range []pipeline.Status{pipeline.Crash, pipeline.Memory} {
					s := &scorecard{
						entrant: &entrant{Expected: inPackage.ExpectationOf([]string{folder + "/a.py"}, ".")},
					}
					for _, way := range ways {
						status := map[rune]pipeline.Status{'-': pipeline.OK, 'w': pipeline.Wrong, 't': pipeline.Timeout,
							'c': crash}[way]
						s.add(&judgedRow{Row: pipeline.Row{Status: status, CPU: time.Second}})
					}
					r := newReport(len(ways))
					want := slices.Contains(strings.Fields(good[column]), ways)
					if r.isAsExpected(s) != want || !want && len(r.noteOn(s).Items) == 0 {
						t.Errorf(
							"version %q, %s, %s: want %v, got the note %v",
							version,
							folder,
							ways,
							want,
							r.noteOn(s),
						)
					}
					if s.add(&judgedRow{Row: pipeline.Row{Status: pipeline.Error}}); r.isAsExpected(s) {
						t.Errorf("%s, %s: an error is as expected", folder, ways)
					}
				}
			}
		}
	}
}

func TestWhichFolderDecides(t *testing.T) {
	for path, want := range map[string]string{
		"accepted/brute_force/a.py": "accepted", "submissions/wrong_answer/brute_force/a.py": "wrong_answer",
		"rejected/wrong_answer/a.py": "wrong_answer", "accepted/old/wrong_answer/a.py": "wrong_answer",
	} {
		if got := kattis.Named(path); got.Folder != want {
			t.Errorf("%s: got %s", path, got.Folder)
		}
	}
	writeFiles(t, map[string]string{"problem.yaml": "", "submissions/wrong_answer/a.py": ""})
	t.Chdir("submissions/wrong_answer")
	if got := kattis.Named("a.py"); got.Folder != "wrong_answer" {
		t.Errorf("from within: got %v", got)
	}
}

func TestFoldersAboveTheWorkingOneDecideNothing(t *testing.T) {
	writeFiles(t, map[string]string{"rejected/project/wrong_answer/a.py": "", "rejected/accepted/a.py": ""})
	top, _ := os.Getwd()
	t.Chdir("rejected/project")
	for path, want := range map[string]string{
		top + "/rejected/project/a.py": "", "../../rejected/project/a.py": "", "../a.py": "",
		top + "/rejected/project/wrong_answer/a.py": "wrong_answer", "../accepted/a.py": "accepted",
	} {
		if got := kattis.Named(path); got.Folder != want {
			t.Errorf("%s: got %q, want %q", path, got.Folder, want)
		}
	}
}

func TestFailFastGoesOnAfterAFailureThatIsOnlyPermitted(t *testing.T) {
	e := newReport(0).enter("time_limit_exceeded/a.py", 0, pipeline.OK)
	if e.entrant.isSettledBy(pipeline.OK) || e.entrant.isSettledBy(pipeline.Wrong) || !e.entrant.isSettledBy(pipeline.Timeout) ||
		!e.entrant.isSettledBy(pipeline.Crash) {
		t.Error("only a timeout or a crash settles it")
	}
}

func TestFoldersAreSplitIntoSolvers(t *testing.T) {
	const main, part = "int main() {}", "int n; // int main() {}"
	writeFiles(t, map[string]string{
		"p/problem.yaml": "", "p/input_validators/v.py": "",

		"p/submissions/accepted/main.cpp": main, "p/submissions/accepted/part.cpp": part,
		"p/submissions/accepted/one/a.cpp": main, "p/submissions/accepted/one/b/b.cpp": part,
		"p/submissions/accepted/one/b.h":              "",
		"p/submissions/accepted/team/kim/__main__.py": "", "p/submissions/accepted/team/kim/a.py": "",
		"p/submissions/accepted/team/lee/a.py": "",
		"p/submissions/accepted/two/a.c":       main, "p/submissions/accepted/two/b.c": main,
		"p/submissions/week/main.py": "import sys", "p/submissions/week/park.py": "",
		"p/submissions/accepted/java/Main.java": "void main()", "p/submissions/accepted/java/Lib.java": "void main()",
		"p/submissions/accepted/py/sol.py": "import lib", "p/submissions/accepted/py/lib.py": "",
		"p/submissions/accepted/stray/main.py": "", "p/submissions/accepted/stray/unused.py": "",
		"p/submissions/accepted/brute_force/__main__.py": "", "p/submissions/accepted/brute_force/a.py": "",
		"p/submissions/plain/a.cpp": main, "p/submissions/plain/begun.cpp": part,
		"p/submissions/plain2/submissions.yaml": "",

		"p/submissions/README.md": "", "p/submissions/a.hs": "", "p/submissions/b.rb": "",
		"p/submissions/run":                "#!/bin/sh",
		"p/submissions/accepted/new.gleam": "", "p/submissions/accepted/main": "", "p/submissions/accepted/LICENSE": "",
		"p/submissions/env/pyvenv.cfg": "", "p/submissions/env/lib/a.py": "", "p/submissions/node_modules/a/a.js": "",
		"p/submissions/out/CMakeCache.txt": "", "p/submissions/out/id.c": main,
	})
	const want = `accepted/main.cpp accepted/one accepted/part.cpp accepted/team/kim accepted/team/lee/a.py ` +
		`accepted/two/a.c accepted/two/b.c week/main.py week/park.py ` +
		`accepted/java skipped:accepted/java/Lib.java accepted/py skipped:accepted/py/lib.py ` +
		`accepted/stray skipped:accepted/stray/unused.py ` +
		`accepted/brute_force plain skipped:plain/begun.cpp skipped:plain2/submissions.yaml ` +
		`skipped:env skipped:node_modules skipped:out skipped:README.md error:a.hs skipped:b.rb error:run ` +
		`error:accepted/new.gleam skipped:accepted/main skipped:accepted/LICENSE`
	absolute, _ := filepath.Abs("p")
	for _, dir := range []string{"p", "./p/submissions/", "p/../p", absolute} {
		f, err := gather([]program.Spec{{Source: dir}}, []string{"*.rb"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		short := func(path string) string { return path[strings.Index(path, "submissions/")+len("submissions/"):] }
		for _, spec := range f.specs {
			got = append(got, short(spec.Source))
		}
		for _, row := range append(f.unjudged, f.passedOver...) {
			got = append(got, string(row.Status)+":"+short(row.File))
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("%s: got %v", dir, got)
		}
	}
	t.Chdir("p/submissions/accepted/one")
	if f, err := gather([]program.Spec{{Source: "."}}, nil); err != nil || len(f.specs) != 1 ||
		f.specs[0].Source != "." {
		t.Errorf("from within: got %v, %v", f, err)
	}
}
