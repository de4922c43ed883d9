package kattis

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// These files and keys are the parts of a package that can change a verdict, and that batch does not follow.
var (
	settingsFiles = []string{manifestName, "submissions/submissions.yaml"}
	programFiles  = []string{"include", "output_validator", "output_validators", "static_validator", "graders"}
	// timeLimitFiles are where DOMjudge keeps the time limit of a legacy package.
	timeLimitFiles = []string{".timelimit", "domjudge-problem.ini"}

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
	files := slices.Concat(settingsFiles, programFiles)
	if !hasTimeLimit {
		files = append(files, timeLimitFiles...)
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !exists(filepath.Join(root, file)) })
	files = append(files, testSettings(root)...)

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

// testSettings returns the settings of a package's tests and groups, and the tests' folders of extra files.
// The outer ones come first.
func testSettings(root string) (found []string) {
	var entered []os.FileInfo // links may lead to a folder twice
	for queue := []string{"data"}; len(queue) > 0; queue = queue[1:] {
		dir := filepath.Join(root, queue[0])
		info, err := os.Stat(dir) // the search for tests says what cannot be read
		isThis := func(old os.FileInfo) bool { return os.SameFile(old, info) }
		if err != nil || !info.IsDir() || slices.ContainsFunc(entered, isThis) {
			continue
		}
		entered = append(entered, info)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			isAmongTests := queue[0] != "data" || entry.Name() == "sample" || entry.Name() == "secret"
			switch {
			case path.Ext(name) == ".yaml", isAmongTests && path.Ext(name) == ".files":
				found = append(found, name)
			case isAmongTests && !entry.Type().IsRegular():
				queue = append(queue, name)
			}
		}
	}
	return found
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
