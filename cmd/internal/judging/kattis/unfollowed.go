package kattis

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// These globs and keys are the parts of a package that can change a verdict, and that batch does not follow.
const (
	settingsFiles = "problem.yaml,submissions/submissions.yaml,data/*.yaml,data/{sample,secret}/**/*.yaml"
	otherFiles    = "include,output_validator{,s},static_validator,graders,data/{sample,secret}/**/*.files"
	// timeLimitFiles are where DOMjudge keeps the time limit of a legacy package.
	timeLimitFiles = ".timelimit,domjudge-problem.ini"
)

var (
	// unfollowedKeys are those of problem.yaml, of its limits, of the tests' settings and of submissions.yaml.
	unfollowedKeys = strings.Fields(`
		type validation validator_flags languages constants
		time_safety_margin time_limit_to_tle output code compilation_time compilation_memory
		args output_validator_args output_validator_flags static_validator_args grading grader_flags
		permitted required score message use_for_time_limit language entrypoint`)
	// usualValues change nothing.
	usualValues = []string{"", "default", "pass-fail", "all"}
)

// unfollowed names each kind of thing once, with the first place that has it.
func unfollowed(root string, hasTimeLimit bool) []string {
	globs := settingsFiles + "," + otherFiles
	if !hasTimeLimit {
		globs += "," + timeLimitFiles
	}
	files, _ := doublestar.Glob(os.DirFS(root), "{"+globs+"}") // the search for tests says what cannot be read
	byKind := map[string]string{}
	for _, file := range slices.Backward(files) {
		if path.Ext(file) != ".yaml" {
			byKind[cmp.Or(path.Ext(file), file)] = file
			continue
		}
		settings, err := readYAML[yaml.Node](filepath.Join(root, file))
		if err != nil {
			byKind["unread"] = file + ", which cannot be read"
		}
		for _, key := range unfollowedIn(&settings) {
			byKind[key] = key + " in " + file
		}
	}
	return slices.Sorted(maps.Values(byKind))
}

// unfollowedIn looks for the keys at any depth.
func unfollowedIn(node *yaml.Node) (keys []string) {
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if isKey && slices.Contains(unfollowedKeys, child.Value) && !isUsual(node.Content[i+1]) {
			keys = append(keys, child.Value)
		}
		keys = append(keys, unfollowedIn(child)...)
	}
	return keys
}

func isUsual(value *yaml.Node) bool {
	if value.Kind == yaml.SequenceNode && len(value.Content) == 1 {
		value = value.Content[0]
	}
	return len(value.Content) == 0 && slices.Contains(usualValues, value.Value)
}
