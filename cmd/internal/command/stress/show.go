package stress

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/shell"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline/puzzle"
)

// longestInlineInput is the most that a replay command carries in itself.
const longestInlineInput = 1000

func describe(p puzzle.Puzzle) string {
	return fmt.Sprintf("%d×%d, %s", p.Board.Rows(), p.Board.Cols(), text.Plural(len(p.Word), "letter"))
}

// target is where the puzzle that fails is saved.
func (o *Options) target() output.Target {
	return output.Target{Flag: "-o", Path: o.Output, Content: output.Puzzle}
}

// show prints the failure even if it cannot be saved.
func show(c *console.Console, o Options, failure trial) error {
	input := failure.puzzle.Bytes()
	var saveErr error
	saved := false
	if o.Output != "" {
		_, saveErr = output.Policy{Force: o.Force}.SavePuzzle(o.target(), input)
		info, err := os.Stat(o.Output)
		saved = saveErr == nil && err == nil && info.Mode().IsRegular()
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
		return shell.Join(append(check, text.AsPath(o.Output))...)
	case len(input) <= longestInlineInput:
		return shell.Join("echo", strings.Join(strings.Fields(string(input)), " ")) + " | " + shell.Join(append(check, "-")...)
	}
	return shell.Join(append([]string{"batch"}, o.CommandLine...)...)
}

// hasExpectedFile reports whether check would judge by a file, which is some other puzzle's, and not by dp.
func hasExpectedFile(path string) bool {
	found, err := corpus.Find(context.Background(), corpus.Request{Paths: []string{path}, Paired: true}, nil)
	return err != nil || found.Expected[0].Exists()
}
