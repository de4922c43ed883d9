// Package explain shows how a puzzle's answer builds up: as text, as JSON and as a page.
package explain

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/cmd/internal/job"
	"github.com/batch/batch/cmd/internal/output"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/search"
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
	files, err := job.FindOne(ctx, path)
	if err != nil {
		return false, err
	}
	page := output.Target{Flag: "--html", Path: o.HTML, Format: output.HTML}
	if err := (output.Policy{Corpus: files}).Check(page); err != nil {
		return false, err
	}
	job.AskForPuzzle(c, files)
	input := &files.Inputs[0]
	made, err := job.Alone(ctx, o.Pool, func(ctx context.Context, worker *pipeline.Worker, _ int) (outputs, error) {
		return prepare(ctx, worker, input, o)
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
	return true, made.write(c, o)
}

func prepare(ctx context.Context, worker *pipeline.Worker, input *search.Input, o Options) (made outputs, err error) {
	reading, err := worker.Read(ctx, input, &pipeline.Options{}, new(pipeline.Row))
	if err != nil {
		return made, err
	}
	problem := o.Rules.Problem(reading.Puzzle)
	paths := o.Paths
	if o.HTML != "" {
		if err := checkPageSize(problem); err != nil {
			return made, err
		}
		paths = max(1, paths) // the page always draws one
	}
	made.explanation, err = explainProblem(ctx, worker.Solver(), input.Name(), reading, problem, paths)
	if err != nil || o.HTML == "" {
		return made, err
	}
	made.page, err = renderPage(ctx, worker.Solver(), made.explanation, problem)
	made.explanation.Paths = made.explanation.Paths[:min(o.Paths, len(made.explanation.Paths))]
	return made, err
}

func (made outputs) write(c *console.Console, o Options) (err error) {
	err = output.WritePage(c, o.HTML, func() ([]byte, error) { return made.page, nil })
	if err != nil || o.HTML == "-" {
		return err
	}
	if o.Format == "json" {
		return json.NewEncoder(c.Out).Encode(made.explanation)
	}
	_, err = c.Out.Write(made.explanation.text(c.Out.Screen))
	return err
}
