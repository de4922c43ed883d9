package stress

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/puzzle"
)

func describe(p puzzle.Puzzle) string {
	return fmt.Sprintf("%d×%d, %s", p.Board.Rows(), p.Board.Cols(), text.Plural(len(p.Word), "letter"))
}

// The most that is drawn of a puzzle.
const screenWidth, screenRows = 80, 12

func fitsScreen(p puzzle.Puzzle) bool {
	return p.Board.Rows() <= screenRows && max(p.Board.Cols(), len(p.Word)) <= screenWidth
}

// outline draws a large puzzle as its most common letter, and the first cells that hold another.
func outline(p puzzle.Puzzle) string {
	var cells []string
	common := commonest(p)
	for row := range p.Board.Rows() {
		for col, letter := range p.Board.Row(row) {
			if letter != common {
				cells = append(cells, fmt.Sprintf("  row %3d, column %3d: %c\n", row+1, col+1, letter))
			}
		}
	}
	drawn := fmt.Sprintf("%d %d %d\nThe word is %s.\nEvery cell is %c, but for %s.\n", p.Board.Rows(), p.Board.Cols(),
		p.Param, text.Shorten(p.Word, screenWidth-15), common, text.Plural(len(cells), "cell"))
	if len(cells) > screenRows {
		cells = append(cells[:screenRows], "  ...\n")
	}
	return drawn + strings.Join(cells, "")
}

// target is where the puzzle that fails is saved.
func (o *Options) target() output.Target {
	return output.Target{Flag: "-o", Path: o.Output, Format: output.Puzzle}
}

// show prints the failure even if it cannot be saved.
func (t *tester) show(ctx context.Context, f *failure) error {
	file, saveErr := t.save(f.puzzle)
	drawn := string(f.puzzle.Bytes())
	var facts strings.Builder
	add := func(label, fact string) { fmt.Fprintf(&facts, "%-10s%s\n", label, text.Printable(fact)) }
	add("expected:", f.answer.String())
	add("actual:", f.verdict.Actual)
	for _, line := range f.verdict.Stderr {
		add("", "| "+line)
	}
	hint := t.hint(ctx, f)
	if hint != "" {
		add("hint:", hint)
	}
	verdict := string(f.verdict.Status)
	if f.flaky != "" {
		verdict = "flaky"
		add("note:", f.flaky)
	}
	if f.pastLimit != "" {
		add("note:", "no judge gives this puzzle: "+f.pastLimit+" (check --within-limits leaves it out)")
	}
	if file != "" && !fitsScreen(f.puzzle) && !t.options.PrintsWhole {
		drawn = outline(f.puzzle)
		add("puzzle:", "the whole of it is in "+file)
	}
	heading := fmt.Sprintf("%s on this %v (%s)", verdict, f.puzzle.Kind, describe(f.puzzle))
	_, err := fmt.Fprintf(t.console.Out, "%s:\n\n%s\n%sreplay:   %s\n", heading, drawn, &facts, t.options.replay(f, file))
	return cmp.Or(saveErr, err)
}

// save writes -o, and returns a file from which the failure can be replayed. That is a temporary
// one if -o will not do, or none for a puzzle that fits in a command.
func (t *tester) save(p puzzle.Puzzle) (file string, err error) {
	const longestInCommand = 1000
	input := p.Bytes()
	if t.options.Output != "" {
		_, err = output.Policy{Force: t.options.Puzzles.Force}.SavePuzzle(t.options.target(), input)
		info, statErr := os.Stat(t.options.Output)
		if err == nil && statErr == nil && info.Mode().IsRegular() && !hasExpectedFile(t.options.Output) {
			return t.options.Output, nil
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

func (o *Options) replay(f *failure, file string) string {
	kind := []string{"--puzzle", f.puzzle.Kind.String()}
	check := slices.Concat([]string{"batch", "check"}, o.Solver.Flags(), kind, f.limits.Flags())
	if f.flaky != "" {
		check = append(check, "--repeat", "100")
	}
	if file != "" {
		return shell.Command(append(check, shell.Path(file))...)
	}
	oneLine := strings.Join(strings.Fields(string(f.puzzle.Bytes())), " ")
	return shell.Command("echo", oneLine) + " | " + shell.Command(append(check, "-")...)
}

// hasExpectedFile reports whether check would judge by a file, which is some other puzzle's, and not by dp.
func hasExpectedFile(path string) bool {
	found, err := corpus.Find(context.Background(), corpus.Request{Paths: []string{path}, Paired: true})
	return err != nil || found.ExpectedFiles[0].Exists()
}
