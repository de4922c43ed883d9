package stress

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/making/boundary"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/dp"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

func describe(p puzzle.Puzzle) string {
	return fmt.Sprintf("%d×%d, %s", p.Board.Rows(), p.Board.Cols(), text.Plural(len(p.Word), "letter"))
}

// target is where the puzzle that fails is saved.
func (o *Options) target() output.Target {
	return output.Target{Flag: "-o", Path: o.Output, Content: output.Puzzle}
}

// show prints the failure even if it cannot be saved.
func (t *tester) show(ctx context.Context, f *failure) error {
	file, saveErr := t.save(f.puzzle)
	drawn := string(f.puzzle.Bytes())
	var facts strings.Builder
	add := func(label, fact string) { fmt.Fprintf(&facts, "%-10s%s\n", label, text.Printable(fact)) }
	add("expected:", f.answer.String())
	add("actual:", f.verdict.Actual)
	const mostStderr = 6
	for _, line := range f.verdict.Stderr[max(0, len(f.verdict.Stderr)-mostStderr):] {
		add("", "| "+text.Shorten(line, 2*screenWidth))
	}
	label := "reaches:"
	for _, line := range reached(ctx, f.trial) {
		add(label, line)
		label = ""
	}
	if f.verdict.Hint != "" {
		add("hint:", f.verdict.Hint)
	}
	verdict := string(f.verdict.Status)
	if f.flaky != "" {
		verdict = "flaky"
		add("note:", f.flaky+"; the usual causes are memory that was never set, and an index past a table")
	}
	if f.pastLimit != "" {
		add("note:", "no judge gives this puzzle: "+f.pastLimit+" (check and judge leave such files out with --within-limits)")
	}
	if f.verdict.Status == pipeline.Timeout && f.limits.CPU > 0 && f.verdict.CPU > f.limits.CPU {
		add("note:", "--time-limit gives the solver more time")
	}
	if file != "" && !fitsScreen(f.puzzle) && !t.PrintsWhole {
		drawn = outline(f.puzzle)
		add("puzzle:", "the whole of it is in "+file)
	}
	_, err := fmt.Fprintf(t.console.Out, "%s on this %v (%s):\n\n%s\n%sreplay:   %s\n", verdict, f.puzzle.Kind, describe(f.puzzle), drawn, &facts, t.replay(f, file))
	return cmp.Or(saveErr, err)
}

// save writes -o, and returns a file from which the failure can be replayed. That is a temporary
// one if -o will not do, or none for a puzzle that fits in a command.
func (t *tester) save(p puzzle.Puzzle) (file string, err error) {
	const longestInCommand = 1000
	input := p.Bytes()
	if t.Output != "" {
		_, err = output.Policy{Force: t.Force}.SavePuzzle(t.target(), input)
		if info, statErr := os.Stat(t.Output); err == nil && statErr == nil && info.Mode().IsRegular() && !hasExpectedFile(t.Output) {
			return t.Output, nil
		}
	}
	if fitsScreen(p) && len(input) <= longestInCommand {
		return "", err
	}
	temporary, tempErr := os.CreateTemp("", "batch-failure-*.txt")
	if tempErr == nil {
		_, tempErr = temporary.Write(input)
		tempErr = cmp.Or(tempErr, temporary.Close())
	}
	if tempErr != nil {
		t.console.Notef("the puzzle is printed whole, since it cannot be saved: %s", text.Printable(tempErr.Error()))
		return "", err
	}
	return temporary.Name(), err
}

// reached returns some lines on the boundaries that a legal puzzle reaches. It explains the last
// few, which are those of the largest puzzles, and only names the others.
func reached(ctx context.Context, t trial) (lines []string) {
	const mostExplained = 4
	if t.pastLimit != "" {
		return nil
	}
	isReached, _ := boundary.Reached(ctx, new(dp.Solver), t.puzzle) // the failure matters more than this hint
	var others []string
	for i, b := range slices.Backward(boundary.Of(t.puzzle.Kind)[:len(isReached)]) {
		switch {
		case !isReached[i]:
		case len(lines) < mostExplained:
			lines = append(lines, b.Name+": "+b.About)
		default:
			others = append(others, b.Name)
		}
	}
	if len(others) > 0 {
		lines = append(lines, strings.Split(console.Screen{Width: screenWidth - 10}.Wrap("and "+strings.Join(others, ", "), ""), "\n")...)
	}
	return lines
}

func (o *Options) replay(f *failure, file string) string {
	check := slices.Concat([]string{"batch", "check"}, o.Solver.Flags(), []string{"--puzzle", f.puzzle.Kind.String()}, f.limits.Flags())
	if f.flaky != "" {
		check = append(check, "--repeat", "100")
	}
	if file != "" {
		return text.Command(append(check, pipeline.AsPath(file))...)
	}
	return text.Command("echo", strings.Join(strings.Fields(string(f.puzzle.Bytes())), " ")) + " | " + text.Command(append(check, "-")...)
}

// hasExpectedFile reports whether check would judge by a file, which is some other puzzle's, and not by dp.
func hasExpectedFile(path string) bool {
	found, err := corpus.Find(context.Background(), corpus.Request{Paths: []string{path}, Paired: true}, nil)
	return err != nil || found.Expected[0].Exists()
}
