package kattis

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/batch/batch/cmd/internal/judging/program"
)

// These are the parts of a package that can change a verdict, and that batch does not follow.
var (
	// usualValues are the keys of problem.yaml, each with the value that changes nothing.
	usualValues = map[string]string{
		"type": "pass-fail", "validation": "default", "validator_flags": "", "languages": "all", "constants": "",
	}
	otherLimits = strings.Fields("time_safety_margin time_resolution output code compilation_time compilation_memory")
	programs    = []string{"include", "output_validator", "output_validators", "static_validator", "graders"}
	// timeLimitFiles are where DOMjudge keeps the time limit of a legacy package.
	timeLimitFiles = []string{".timelimit", "domjudge-problem.ini"}
	// testKeys are those of the YAML files among the tests.
	testKeys = strings.Fields("args output_validator_args output_validator_flags static_validator_args " +
		"grading grader_flags")
	// harmlessKeys are the only ones in submissions.yaml that change nothing.
	harmlessKeys = []string{"authors", "model_solution"}
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func unfollowedKeys(keys, limits, multipliers map[string]yaml.Node) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if usual, matters := usualValues[key]; matters && !isOnly(keys[key], usual) {
			names = append(names, key)
		}
	}
	for _, key := range otherLimits {
		if _, isSet := limits[key]; isSet {
			names = append(names, "limits."+key)
		}
	}
	if _, isSet := multipliers["time_limit_to_tle"]; isSet {
		names = append(names, "limits.time_multipliers.time_limit_to_tle")
	}
	return names
}

// isOnly reports whether a value is empty, or a word, or a list of just that word.
func isOnly(value yaml.Node, word string) bool {
	if value.Kind == yaml.SequenceNode && len(value.Content) == 1 {
		value = *value.Content[0]
	}
	return value.Alias == nil && len(value.Content) == 0 && (value.Value == "" || value.Value == word)
}

// allUnfollowed looks through the whole package.
func (p *problem) allUnfollowed(limits program.Limits) (names []string) {
	root := filepath.Dir(p.manifest)
	names = slices.Clone(p.unfollowed)
	files := programs
	if limits.CPU == 0 {
		files = slices.Concat(programs, timeLimitFiles)
	}
	for _, name := range files {
		if exists(filepath.Join(root, name)) {
			names = append(names, name)
		}
	}
	return slices.Concat(names, unfollowedOfSubmissions(root), unfollowedOfTests(root))
}

func unfollowedOfSubmissions(root string) []string {
	const name = "submissions/submissions.yaml"
	if !exists(filepath.Join(root, name)) {
		return nil
	}
	var byGlob map[string]map[string]yaml.Node
	if err := readYAML(filepath.Join(root, name), &byGlob); err != nil {
		return []string{name + " (" + err.Error() + ")"}
	}
	found := map[string]bool{}
	for _, rules := range byGlob {
		for key := range rules {
			if !slices.Contains(harmlessKeys, key) {
				found[key] = true
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	return []string{strings.Join(slices.Sorted(maps.Keys(found)), ", ") + " in " + name}
}

// unfollowedOfTests names each kind of thing once, with the first place that has it.
func unfollowedOfTests(root string) (names []string) {
	seen := map[string]bool{}
	add := func(kind, name string) {
		if !seen[kind] {
			seen[kind], names = true, append(names, name)
		}
	}
	// The search for tests says what cannot be read.
	_ = fs.WalkDir(os.DirFS(root), "data", func(name string, entry fs.DirEntry, _ error) error {
		var keys map[string]yaml.Node
		switch {
		case path.Dir(name) == "data" && entry.IsDir() && !isTestFolder(entry.Name()):
			return fs.SkipDir
		case path.Ext(name) == ".files":
			add(".files", name)
		case path.Ext(name) != ".yaml":
		case readYAML(filepath.Join(root, name), &keys) != nil:
			add("unread", name+", which cannot be read")
		}
		for _, key := range testKeys {
			if !isOnly(keys[key], "default") {
				add(key, key+" in "+name)
			}
		}
		return nil
	})
	return names
}
