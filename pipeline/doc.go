// Package pipeline is batch's main job: it solves many puzzle files at once, and hands back a row
// for each, in order. This prints the same CSV as batch run:
//
//	paths, _ := filepath.Glob("inputs/*.txt")
//	rows := pipeline.Rows(ctx, pipeline.Pool{}, pipeline.Options{}, paths)
//	err := pipeline.CSV{}.Write(os.Stdout, rows)
//
// [Solve] yields counts and errors in place of rows. For other work on each file, [Run] calls a
// [Task] of your own on the same pool of workers.
//
// The pool is an errgroup (pool.go). Each worker takes a path to a row (file.go), and a sequencer
// puts the rows in order (sequencer.go) for the CSV (csv.go).
//
// Files and row stripes draw on the same cores, so many files use one core each, while a large
// board or the last file takes the idle ones. The puzzles in flight also share one budget of
// memory (budget.go).
package pipeline
