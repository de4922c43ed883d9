package job

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/expected"
)

// Check is the loop of batch check, whose work compares an input's answer with the expected one. It writes
// a row for each input and each leftover, and lists those that failed, with the commands that mend them.
func (o *Output) Check(ctx context.Context, work pipeline.Work, isListed func(*pipeline.Row) bool) error {
	write := func(block pipeline.Block) error {
		for _, row := range block.Failures() {
			if isListed(row) {
				o.Results.Add(entryOfFailure(row))
			}
		}
		return o.Write(block)
	}
	for block := range o.Blocks(ctx, work) {
		if err := write(block); err != nil {
			return err
		}
	}
	if err := write(pipeline.Block{Rows: expected.LeftoverRows(o.job.Corpus)}); err != nil {
		return err
	}
	o.AdviseUpdate(ctx, o.Results)
	return nil
}

// ListAll has Check list every failure.
func ListAll(*pipeline.Row) bool { return true }

func entryOfFailure(row *pipeline.Row) console.Entry {
	entry := results.AnnotatedEntry(row)
	if row.Status == pipeline.Missing || row.Status == pipeline.Orphan {
		entry.Brief = row.File // the advice says the rest, once
	}
	return entry
}
