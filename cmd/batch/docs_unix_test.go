//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func manualPages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(repository(t, "docs/*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, repository(t, "README.md")) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(content)
	}
	return pages
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n\\$ (.*?)\n```")
	timings      = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d|in \S+s, [\d.]+ (files|puzzles)/s| +([\d.]+[nµm]?s|TIME)\b|\d+\.\d+`)
)

// TestManualsCommands runs each page's console blocks in order, in a copy of the corpus.
// Output must be as shown but for dates and timings, with a line of "..." for any lines. A command
// that fails must be followed by "echo $?".
func TestManualsCommands(t *testing.T) {
	for path, page := range manualPages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			for _, tool := range []string{"python3", "g++", "javac"} {
				if _, err := exec.LookPath(tool); err != nil && strings.Contains(page, "`"+tool+"`") {
					t.Skip("needs " + tool)
				}
			}
			if quick() && filepath.Base(path) == "judging.md" {
				t.Skip("builds and judges six solvers, so it needs BATCH_SWEEPS=1")
			}
			w := newWorkspace(t)
			for _, folder := range []string{"inputs", "outputs", "docs/recipes"} {
				w.check(os.CopyFS(filepath.Join(w.dir, folder), os.DirFS(repository(t, folder))))
			}
			code := 0
			for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
				for _, step := range strings.Split(block[1], "\n$ ") {
					line, shown, _ := strings.Cut(step+"\n", "\n")
					if code != 0 && line != "echo $?" {
						t.Fatalf("the command before %q ended with %d", line, code)
					}
					code = w.runShown(line, shown, code)
				}
			}
			if code != 0 {
				t.Errorf("the last command ended with %d", code)
			}
		})
	}
}

func (w workspace) runShown(line, shown string, lastCode int) (code int) {
	command := w.command("bash", "-c", fmt.Sprintf("(exit %d); %s", lastCode, line))
	command.Stderr, command.Env = nil, append(command.Env, "LC_ALL=C")
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		w.check(err)
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+timings.ReplaceAllString(shown, "#")), "\n\\.\\.\\.\n", "\n(.*\n)*")
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString("\n" + timings.ReplaceAllString(string(output), "#")) {
		w.Errorf("$ %s\nprints:\n%.3000s\nbut the page shows:\n%s", line, output, shown)
	}
	return command.ProcessState.ExitCode()
}

func TestManualsLinks(t *testing.T) {
	link, heading, marks := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	pages := manualPages(t)
	for path, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(match[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", filepath.Base(path), err)
			}
			if match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(title []string) bool {
				return strings.ReplaceAll(strings.ToLower(marks.ReplaceAllString(title[1], "")), " ", "-") == match[2]
			}) {
				t.Errorf("%s: no heading is the target of %s", filepath.Base(path), match[0])
			}
		}
	}
}

func TestReadmesProgramPrintsWhatRunDoes(t *testing.T) {
	w := newWorkspace(t)
	_, program, _ := strings.Cut(manualPages(t)[repository(t, "README.md")], "```go\n")
	program, _, _ = strings.Cut(program, "```")
	w.write("main.go", program)
	var outputs []string
	for _, command := range []*exec.Cmd{w.command("go", "run", filepath.Join(w.dir, "main.go")), w.command("batch", "run", "inputs")} {
		command.Dir = repository(t, "")
		outputs = append(outputs, timings.ReplaceAllString(w.output(command, 0), "#"))
	}
	if outputs[0] != outputs[1] || strings.Count(outputs[0], ",ok,") < 50 {
		t.Errorf("the program prints:\n%.500s\nand batch run:\n%.500s", outputs[0], outputs[1])
	}
}
