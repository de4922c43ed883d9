package merge

import (
	"cmp"
	"context"
	"fmt"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
	"github.com/batch/batch/pipeline/expected"
)

// readInputs returns what the disk says today of each input that has a good row, or that the filter
// may leave out. It reads them as the merge's own flags say.
func (m *merger) readInputs(ctx context.Context, done command) map[string]pipeline.Row {
	hasGoodRow := map[string]bool{}
	for i := range m.rows {
		if m.rows[i].Status.Good() {
			hasGoodRow[filetree.Key(m.rows[i].File)] = true
		}
	}
	files, options := m.job.Corpus, m.job.Options
	options.Digest = true
	read := func(ctx context.Context, w *pipeline.Worker, index int, now *pipeline.Row) error {
		input := &files.Inputs[index]
		isWanted := hasGoodRow[filetree.Key(input.Name())] || options.Filter != pipeline.Filter{}
		if !isWanted || input.IsStream { // a shard has used a stream up
			return nil
		}
		readExpected := func() {
			if done == solved {
				return
			}
			if err := expected.Read(ctx, files.ExpectedFiles[index], now); err != nil {
				now.Expected = "no number"
			}
		}
		_, err := w.ReadWith(ctx, input, &options, now, readExpected)
		if err == nil {
			now.Status = pipeline.OK
		}
		return err
	}
	today := make(map[string]pipeline.Row, len(files.Inputs))
	for block := range m.job.Blocks(ctx, read) {
		for _, now := range block.Rows {
			if now.Status != "" {
				today[filetree.Key(now.File)] = now
			}
		}
	}
	return today
}

// compareWithDisk fails each good row that today's files contradict. It returns how many of the
// others have no digest, and so may be from another night unseen.
func (m *merger) compareWithDisk(today map[string]pipeline.Row, done command) (withoutDigest int) {
	mixed := mixedRules(m.rows)
	for i := range m.rows {
		row := &m.rows[i]
		now, wasRead := today[filetree.Key(row.File)]
		if !wasRead || !row.Status.Good() || now.Status == pipeline.LeftOut {
			continue
		}
		cause := cmp.Or(otherInput(row, &now), otherExpected(row, &now, done), mixed[now.Puzzle].otherRules(row, &now))
		if cause != "" {
			row.Fail(pipeline.Error, cause)
		} else if row.Digest == "" {
			withoutDigest++
		}
	}
	return withoutDigest
}

// otherInput says why a row is not about the puzzle that its file holds now. A CSV that was cut down
// to a few columns says nothing of the puzzle.
func otherInput(row, now *pipeline.Row) string {
	switch {
	case !now.Status.Good():
		return "merge cannot read the input as its shard did, so the input has changed, or the shard had " +
			"another --puzzle: " + now.Message
	case row.Puzzle != "" && row.Puzzle != now.Puzzle:
		return fmt.Sprintf("its shard read it as a %s, but merge reads it as a %s, so the shard had another "+
			"--puzzle, or the row is from another night", row.Puzzle, now.Puzzle)
	case row.Digest != "" && row.Digest != now.Digest:
		return "the input has changed since its shard ran, so the row is from another night"
	}
	return ""
}

// otherExpected says why the expected file is not as the row's shard left it.
func otherExpected(row, now *pipeline.Row, done command) string {
	const conclusion = "so the row is from another night or another --expected"
	holds := cmp.Or(now.Expected, "nothing")
	isOwnExpected := row.Solver != "" && now.Expected == "" // batch's own answer stood in for a missing file
	switch {
	case done == updated && row.Answer != now.Expected:
		return fmt.Sprintf("its shard left %s in the expected file, but that holds %s, %s", row.Answer, holds, conclusion)
	case done == checked && row.Expected != now.Expected && !isOwnExpected:
		return fmt.Sprintf("its shard expected %s, but the expected file holds %s, %s", row.Expected, holds, conclusion)
	}
	return ""
}

// A mixture says in what the rows of one puzzle differ.
type mixture struct{ moves, moduli bool }

func mixedRules(rows []pipeline.Row) map[string]mixture {
	byPuzzle, firstRows := map[string]mixture{}, map[string]*pipeline.Row{}
	for i := range rows {
		row := &rows[i]
		if row.Move == "" {
			continue
		}
		first := cmp.Or(firstRows[row.Puzzle], row)
		firstRows[row.Puzzle] = first
		mixed := byPuzzle[row.Puzzle]
		mixed.moves = mixed.moves || row.Move != first.Move
		mixed.moduli = mixed.moduli || row.Modulus != first.Modulus
		byPuzzle[row.Puzzle] = mixed
	}
	return byPuzzle
}

// otherRules says that a row was counted with a --move, --mod or --exact that other rows of its puzzle lack.
func (m mixture) otherRules(row, now *pipeline.Row) string {
	differs := m.moves && row.Move != now.Move || m.moduli && row.Modulus != now.Modulus
	if row.Move == "" || !differs {
		return ""
	}
	return "it was counted with " + results.Rules(row) + ", and other files of its puzzle were not: " +
		"give every shard the same --move, --mod and --exact"
}
