package merge

import (
	"context"
	"fmt"

	"github.com/batch/batch/cmd/internal/results"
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

func treatmentOf(row *results.Row) treatment {
	switch {
	case row.Status != results.OK:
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
			row.Fail(results.Error, fmt.Sprintf("it was %s but not %s, as the other shards' files were", names[treatmentOf(row)], names[strongest]))
		}
	}
	return strongest
}

// failMixedRules fails the rows that were counted with a --move, --mod or --exact that other rows
// of their puzzle lack. Letter boards differ in their own moves, so the files have to say which
// rows those are.
func (m *merger) failMixedRules(ctx context.Context) error {
	first, mixedMoves, mixedModuli := map[string]*results.Row{}, map[string]bool{}, map[string]bool{}
	for i := range m.rows {
		switch row, other := &m.rows[i], first[m.rows[i].Puzzle]; {
		case row.Move == "":
		case other == nil:
			first[row.Puzzle] = row
		case row.Move != other.Move:
			mixedMoves[row.Puzzle] = true
			fallthrough
		default:
			mixedModuli[row.Puzzle] = mixedModuli[row.Puzzle] || row.Modulus != other.Modulus
		}
	}
	for _, kind := range puzzle.Kinds() {
		if name := kind.String(); mixedMoves[name] || mixedModuli[name] {
			if err := m.failOtherRules(ctx, kind, mixedMoves[name], mixedModuli[name]); err != nil {
				return err
			}
		}
	}
	return nil
}

// failOtherRules fails the rows of a puzzle whose move, or whose modulus, is not their file's own.
func (m *merger) failOtherRules(ctx context.Context, kind puzzle.Kind, byMove, byModulus bool) error {
	pool := m.Pool
	pool.Kind = kind
	moves, err := inspect(ctx, pool, m.corpus.Inputs, func(_ context.Context, _ *pipeline.Worker, p puzzle.Puzzle) string {
		return p.Problem().Move.String()
	})
	modulus := puzzle.Puzzle{Kind: kind, Param: 1}.Problem().Modulus
	for i := range m.rows {
		row := &m.rows[i]
		if row.Puzzle != kind.String() || row.Move == "" {
			continue
		}
		if move, known := moves[row.File]; byMove && known && row.Move != move || byModulus && row.Modulus != modulus {
			row.Fail(results.Error, fmt.Sprintf("it was counted with %s, and other files of its puzzle were not: give every shard the same --move, --mod and --exact", row.Rules()))
		}
	}
	return err
}
