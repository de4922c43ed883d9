package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus"
	"github.com/batch/batch/pipeline/expected"
	"github.com/batch/batch/pipeline/puzzle"
)

// compareWithDisk reads the inputs of one puzzle's good rows again. It fails a row that is from another
// night, or that was counted with a --move, --mod or --exact that other rows of its puzzle lack.
func (m *merger) compareWithDisk(ctx context.Context, kind puzzle.Kind, isCheck bool) {
	rowsOf := map[string][]*pipeline.Row{}
	moves, moduli := map[string]bool{}, map[uint64]bool{}
	for i := range m.rows {
		row := &m.rows[i]
		// A CSV that was cut down to a few columns says nothing of the puzzle.
		if row.Puzzle != kind.String() && (row.Puzzle != "" || kind != puzzle.Unicorn) {
			continue
		}
		if row.Move != "" {
			moves[row.Move], moduli[row.Modulus] = true, true
		}
		if row.Status.Good() {
			rowsOf[corpus.Key(row.File)] = append(rowsOf[corpus.Key(row.File)], row)
		}
	}

	files := *m.Corpus
	files.ExpectedFiles = slices.Clone(files.ExpectedFiles)
	files.Keep(func(input *corpus.Input) bool { return !input.IsStream && rowsOf[corpus.Key(input.Name())] != nil })
	again := &pipeline.Job{Pool: m.Pool, Options: pipeline.Options{Digest: true}, Corpus: &files}
	again.Pool.Kind = kind
	read := func(ctx context.Context, w *pipeline.Worker, index int, now *pipeline.Row) error {
		if isCheck && expected.Read(ctx, files.ExpectedFiles[index], now) != nil {
			now.Expected = "no number"
		}
		_, err := w.Read(ctx, &files.Inputs[index], &again.Options, now)
		return err
	}
	for now := range again.Rows(ctx, read) {
		for _, row := range rowsOf[corpus.Key(now.File)] {
			hasOtherRules := len(moves) > 1 && row.Move != now.Move || len(moduli) > 1 && row.Modulus != now.Modulus
			switch standsIn := row.Solver != "" && now.Expected == ""; { // batch's own answer, for a missing file
			case row.Digest != "" && row.Digest != now.Digest:
				row.Fail(pipeline.Error, "the input has changed since its shard ran, so the row is from another night")
			case isCheck && row.Expected != now.Expected && !standsIn:
				row.Fail(pipeline.Error, fmt.Sprintf("its shard expected %s, but the expected file holds %s, "+
					"so the row is from another night or another --expected", row.Expected, cmp.Or(now.Expected,
					"nothing")))
			case row.Move != "" && now.Move != "" && hasOtherRules:
				row.Fail(pipeline.Error, "it was counted with "+results.Rules(row)+", and other files of its "+
					"puzzle were not: give every shard the same --move, --mod and --exact")
			}
		}
	}
}
