package stress

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/pipeline"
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
func (t *tester) show(f *failure) error {
	input := f.puzzle.Bytes()
	var saveErr error
	saved := false
	if t.Output != "" {
		_, saveErr = output.Policy{Force: t.Force}.SavePuzzle(t.target(), input)
		info, err := os.Stat(t.Output)
		saved = saveErr == nil && err == nil && info.Mode().IsRegular()
	}
	verdict, notes := string(f.verdict.Status), ""
	if f.flaky != "" {
		verdict = "flaky"
		notes = fmt.Sprintf("note:     %s; the usual causes are memory that was never set, and an index past a table\n", f.flaky)
	}
	if f.pastLimit != "" {
		notes += fmt.Sprintf("note:     no judge gives this puzzle: %s (check and judge leave such files out with --within-limits)\n", f.pastLimit)
	}
	if f.verdict.Status == pipeline.Timeout && f.limits.CPU > 0 && f.verdict.CPU > f.limits.CPU {
		notes += "note:     --time-limit gives the solver more time\n"
	}
	_, err := fmt.Fprintf(t.console.Out, "%s on this %v (%s):\n\n%s\nexpected: %v\nactual:   %s\n%sreplay:   %s\n",
		verdict, f.puzzle.Kind, describe(f.puzzle), input, f.answer, text.Printable(f.verdict.Actual), notes, t.replay(f, input, saved))
	return cmp.Or(saveErr, err)
}

func (o *Options) replay(f *failure, input []byte, saved bool) string {
	check := slices.Concat([]string{"batch", "check"}, o.Solver.Flags(), []string{"--puzzle", f.puzzle.Kind.String()}, f.limits.Flags())
	if f.flaky != "" {
		check = append(check, "--repeat", "100")
	}
	switch {
	case saved && !hasExpectedFile(o.Output):
		return text.Command(append(check, pipeline.AsPath(o.Output))...)
	case len(input) <= longestInlineInput:
		return text.Command("echo", strings.Join(strings.Fields(string(input)), " ")) + " | " + text.Command(append(check, "-")...)
	}
	return text.Command(append([]string{"batch"}, o.CommandLine...)...)
}

// hasExpectedFile reports whether check would judge by a file, which is some other puzzle's, and not by dp.
func hasExpectedFile(path string) bool {
	found, err := corpus.Find(context.Background(), corpus.Request{Paths: []string{path}, Paired: true}, nil)
	return err != nil || found.Expected[0].Exists()
}
