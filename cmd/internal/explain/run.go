// Package explain shows how a puzzle's answer builds up: as text, as JSON and as a page.
package explain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/corpus"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Options are the flags of explain.
type Options struct {
	Pool   pipeline.Pool
	Rules  pipeline.Rules
	Paths  int
	Format string
	HTML   string
}

type outputs struct {
	explanation *explanation
	page        []byte
}

// Run explains one file, and reports whether it held a puzzle.
func Run(ctx context.Context, c *console.Console, path string, o Options) (green bool, err error) {
	input, err := console.Await(ctx, func() (*corpus.Input, error) { return findInput(ctx, path, o.HTML) })
	if err != nil {
		return false, err
	}
	made, err := job.Alone(ctx, o.Pool, func(ctx context.Context, worker *pipeline.Worker) (outputs, error) {
		return prepare(ctx, c, worker, input, o)
	})
	if ctx.Err() != nil || errors.Is(err, errTooLarge) {
		return false, err
	}
	if err != nil {
		row := pipeline.Row{File: input.Name()}
		row.FailWith(err)
		c.Notef("%s", results.Line(&row))
		return false, nil
	}
	return true, made.write(ctx, c, o)
}

func findInput(ctx context.Context, path, page string) (*corpus.Input, error) {
	found, err := corpus.Find(ctx, corpus.Request{Paths: []string{path}}, nil)
	if err != nil {
		return nil, err
	}
	if len(found.Inputs) > 1 {
		return nil, fmt.Errorf("explain takes one file, but %s names %d", path, len(found.Inputs))
	}
	return &found.Inputs[0], output.Policy{Corpus: found}.Check(ctx, output.Target{Flag: "--html", Path: page})
}

func prepare(ctx context.Context, c *console.Console, worker *pipeline.Worker, input *corpus.Input, o Options) (made outputs, err error) {
	reading, err := worker.Read(ctx, input.Source(c.In), pipeline.Options{}, new(pipeline.Row))
	if err != nil {
		return made, err
	}
	problem := o.Rules.Problem(reading.Puzzle)
	if o.HTML == "" {
		made.explanation, err = explainProblem(ctx, worker.Solver(), input.Name(), reading, problem, o.Paths)
		return made, err
	}
	if err := checkPageSize(problem); err != nil {
		return made, err
	}
	// The page always draws a path.
	if made.explanation, err = explainProblem(ctx, worker.Solver(), input.Name(), reading, problem, max(1, o.Paths)); err != nil {
		return made, err
	}
	made.page, err = renderPage(ctx, worker.Solver(), made.explanation, problem)
	made.explanation.Paths = made.explanation.Paths[:min(o.Paths, len(made.explanation.Paths))]
	return made, err
}

func (made outputs) write(ctx context.Context, c *console.Console, o Options) (err error) {
	if err := output.WritePage(ctx, c, o.HTML, func() ([]byte, error) { return made.page, nil }); err != nil || o.HTML == "-" {
		return err
	}
	if o.Format == "json" {
		return json.NewEncoder(c.Out).Encode(made.explanation)
	}
	_, err = c.Out.Write(made.explanation.text(c.Out.Screen))
	return err
}
