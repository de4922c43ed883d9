package stress

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/command/gen"
	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/corpus/folder"
	"github.com/batch/batch/cmd/internal/discover"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/shell"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline/puzzle"
)

// longestInlineInput is the most that a replay command carries in itself.
const longestInlineInput = 1000

func describe(p puzzle.Puzzle) string {
	return fmt.Sprintf("%d×%d, %s", p.Board.Rows(), p.Board.Cols(), text.Plural(len(p.Word), "letter"))
}

// checkOutput finds a file that cannot take the puzzle before the search starts.
func checkOutput(path string, solver *program.Solver) error {
	if path == "" {
		return nil
	}
	target, err := os.Stat(path)
	isTarget := func(own string) bool { return output.SameFile(own, path) }
	switch {
	case err != nil:
	case target.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", path)
	case slices.ContainsFunc(solver.Files(), isTarget):
		return fmt.Errorf("refusing to write to %s: it is part of the solver", path)
	}
	return output.CheckWritable(path)
}

// show prints the failure even if it cannot be saved.
func show(c *console.Console, o Options, failure trial) error {
	input := failure.puzzle.Bytes()
	var saveErr error
	saved := false
	if o.Output != "" {
		old, err := os.Stat(o.Output)
		if isStream := err == nil && !old.Mode().IsRegular(); isStream {
			saveErr = output.Write(o.Output, input)
		} else {
			_, saveErr = gen.Save(o.Output, input, o.Force || err == nil && old.Size() == 0)
			saved = saveErr == nil
		}
	}
	actual := cmp.Or(failure.verdict.Answer, failure.verdict.Message)
	_, err := fmt.Fprintf(c.Out, "%s on this %v (%s):\n\n%s\nexpected: %v\nactual:   %s\nreplay:   %s\n",
		failure.verdict.Status, failure.puzzle.Kind, describe(failure.puzzle), input, failure.answer, text.Printable(actual), replay(o, input, saved))
	return cmp.Or(saveErr, err)
}

func replay(o Options, input []byte, saved bool) string {
	check := []string{"batch", "check", "--exec", o.Command, "--puzzle", o.Kind.String(), "--timeout", o.Timeout.String()}
	switch {
	case saved && !hasExpectedFile(o.Output):
		return shell.Join(append(check, folder.AsText(o.Output))...)
	case len(input) <= longestInlineInput:
		return shell.Join("echo", strings.Join(strings.Fields(string(input)), " ")) + " | " + shell.Join(append(check, "-")...)
	}
	return shell.Join(append([]string{"batch"}, o.CommandLine...)...)
}

// hasExpectedFile reports whether check would judge by a file, which is some other puzzle's, and not by dp.
func hasExpectedFile(path string) bool {
	found, err := corpus.Find(corpus.Request{Request: discover.Request{Paths: []string{path}}}, true, nil)
	return err != nil || found.Expected[0].Exists()
}
