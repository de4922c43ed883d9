package merge

import (
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/puzzle"
)

// The shards of one run must have been made by the same command, under the same rules.

// A treatment is what a command did with a file. Each says more than the one before.
type treatment int

const (
	solved treatment = iota
	updated
	checked
)

func treatmentOf(row *pipeline.Row) treatment {
	switch {
	case row.Status != pipeline.OK:
		return updated
	case row.Expected != "":
		return checked
	}
	return solved
}

// failWeakerCommands fails the good rows that say less than others do, and returns the most that any says.
func (m *merger) failWeakerCommands() (strongest treatment) {
	for i := range m.rows {
		if m.rows[i].Status.Good() {
			strongest = max(strongest, treatmentOf(&m.rows[i]))
		}
	}
	names := [...]string{solved: "solved", updated: "updated", checked: "checked"}
	for i := range m.rows {
		if row := &m.rows[i]; row.Status.Good() && treatmentOf(row) < strongest {
			row.Fail(pipeline.Error, fmt.Sprintf("it was %s but not %s, as the other shards' files were", names[treatmentOf(row)], names[strongest]))
		}
	}
	return strongest
}

// failMixedRules fails the rows that were counted with a --move, --mod or --exact that other rows
// of their puzzle lack.
func (m *merger) failMixedRules(ctx context.Context) error {
	for _, kind := range puzzle.Kinds() {
		var rows []*pipeline.Row
		for i := range m.rows {
			if m.rows[i].Puzzle == kind.String() && m.rows[i].Move != "" {
				rows = append(rows, &m.rows[i])
			}
		}
		mixedModuli := slices.ContainsFunc(rows, func(row *pipeline.Row) bool { return row.Modulus != rows[0].Modulus })
		ownModulus := puzzle.Puzzle{Kind: kind, Param: 1}.Problem().Modulus
		var ownMoves map[string]string
		if slices.ContainsFunc(rows, func(row *pipeline.Row) bool { return row.Move != rows[0].Move }) {
			var err error
			if ownMoves, err = m.ownMoves(ctx, kind, rows); err != nil {
				return err
			}
		}
		for _, row := range rows {
			if move, known := ownMoves[row.File]; known && row.Move != move || mixedModuli && row.Modulus != ownModulus {
				row.Fail(pipeline.Error, "it was counted with "+results.Rules(row)+", and other files of its puzzle were not: give every shard the same --move, --mod and --exact")
			}
		}
	}
	return nil
}

// ownMoves reads the rows' files, since letter boards differ in their moves without any --move.
func (m *merger) ownMoves(ctx context.Context, kind puzzle.Kind, rows []*pipeline.Row) (map[string]string, error) {
	hasRow := make(map[string]bool, len(rows))
	for _, row := range rows {
		hasRow[row.File] = true
	}
	inputs := slices.DeleteFunc(slices.Clone(m.job.Corpus.Inputs), func(input corpus.Input) bool { return !hasRow[input.Name()] })
	moves := map[string]string{}
	return moves, reread(ctx, pipeline.Pool{Kind: kind}, pipeline.Filter{}, inputs, func(row *pipeline.Row, err error) {
		if err == nil {
			moves[row.File] = row.Move
		}
	})
}
