// Package pipeline is batch's main job: it solves many puzzle files at once, and hands back a row
// for each, in order. This prints the same CSV as "batch run inputs":
//
//	rows := pipeline.Rows(ctx, pipeline.Pool{}, pipeline.Options{}, []string{"inputs"})
//	err := pipeline.CSV{}.Write(os.Stdout, rows)
//
// [Solve] yields counts and errors in place of rows. For other work on each file, [Run] calls a
// [Task] of your own on the same pool of workers. Package expected checks and updates a suite.
//
// A [Job] has three stages. Package corpus finds the files. The workers of package schedule each take one,
// read it with package puzzle (worker.go), count its answer (count.go) and encode its row (csv.go). The
// scheduler then hands the rows to the caller in order.
//
// Files and row stripes draw on the same cores, so many files use one core each, while a large
// board or the last file takes the idle ones. The puzzles in flight also share one budget of
// memory. A file that waits for a slow disk takes neither.
package pipeline
