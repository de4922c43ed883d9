package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/expected"
	"github.com/batch/batch/cmd/internal/program"
	"github.com/batch/batch/cmd/internal/results"
	"github.com/batch/batch/cmd/internal/shell"
	"github.com/batch/batch/cmd/internal/text"
	"github.com/batch/batch/pipeline"
)

type checker struct {
	*job
	solver *program.Solver // nil for the built-in one
}

// Check compares answers with the expected files, and reports whether all agree and no
// expected file is left over. The answers are the solver's, or without one batch's own.
func Check(ctx context.Context, c *console.Console, s Settings, solver *program.Solver) (green bool, err error) {
	j, err := newJob(ctx, c, s, true, solver.Files()...)
	if err != nil {
		return false, err
	}
	if j.corpus.HasStdin() && solver == nil {
		return false, errors.New("standard input has no expected file to check against")
	}
	// With a solver a missing expected file is no failure, so a mistyped folder would pass unseen.
	if place, _, _ := strings.Cut(s.Files.Expected, "{"); solver != nil && place != "" {
		if place != s.Files.Expected {
			place = filepath.Dir(place)
		}
		if _, err := os.Stat(place); err != nil {
			return false, fmt.Errorf("--expected: %w", err)
		}
	}
	orphans, err := j.corpus.Orphans(ctx)
	if err != nil {
		return false, err
	}
	k := checker{j, solver}
	if j.process = k.checkBuiltIn; solver != nil {
		j.process = k.checkSolver
	}
	j.tell = func(row *results.Row) {
		if !row.Status.Good() {
			j.findings = results.AppendFailure(j.findings, row)
		}
	}
	return j.run(ctx, func() {
		for _, orphan := range orphans {
			row := results.OrphanRow(orphan.Name())
			j.record(&row)
		}
	})
}

func (k checker) checkBuiltIn(ctx context.Context, worker *pipeline.Worker, index int) (row results.Row, err error) {
	row, err = k.solve(ctx, worker, index)
	if err := cmp.Or(err, k.readExpected(index, &row)); err != nil {
		return row, err
	}
	switch {
	case row.Expected == "":
		row.Fail(results.Missing, fmt.Sprintf("there is no expected file %s; to make it, run: %s", k.corpus.Expected[index].Name(), k.updateCommand(index)))
	case row.Expected != row.Answer:
		row.Fail(results.Wrong, fmt.Sprintf("expected %s, got %s", row.Expected, row.Answer))
	}
	return row, nil
}

// readExpected fills in the row's expected answer, if there is a file for it.
func (k checker) readExpected(index int, row *results.Row) error {
	file := k.corpus.Expected[index]
	if file.Folder == nil {
		return nil
	}
	content, err := expected.Read(file)
	if row.Expected = content.Answer; err == nil && content.Exists && content.Answer == "" {
		err = fmt.Errorf("expected one number in %s, found %s", file.Name(), text.Excerpt(content.Text))
	}
	return err
}

// updateCommand keeps the flags that decide the answer, and where it goes.
func (k checker) updateCommand(index int) string {
	words := slices.Concat([]string{"batch", "update"}, k.Rules.flags())
	if k.Pool.Kind != 0 {
		words = append(words, "--puzzle", k.Pool.Kind.String())
	}
	if k.Files.Expected != "" {
		words = append(words, "--expected", k.Files.Expected)
	}
	input := &k.corpus.Inputs[index]
	if !utf8.ValidString(input.Path()) { // its name in reports is escaped
		return shell.Join(append(words, "--", input.Path())...)
	}
	return shell.Join(append(words, input.Name())...)
}
