package main

import (
	"context"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A recorder joins a job's output to its history. Neither package knows the other.
type recorder struct{ recording *history.Recording }

// newRecorder is for before a command looks for its files. It returns nil without --history.
func newRecorder(ctx context.Context, o history.Options) (job.Recorder, error) {
	if o.Dir == "" {
		return nil, nil
	}
	recording, err := history.NewRecording(ctx, o)
	return recorder{recording}, err
}

func (r recorder) Begin(ctx context.Context) error { return r.recording.Begin(ctx) }

func (r recorder) Record(ctx context.Context, rows []pipeline.Row, advice map[string]console.Advice) (job.Report, error) {
	return r.recording.Finish(ctx, results.EncodeCSV(rows), rows, advice)
}
