// Package pipeline solves many puzzle files at once, and hands back the results in order.
//
// [Solve] is all that most programs need:
//
//	paths, _ := filepath.Glob("inputs/*.txt")
//	for solved, err := range pipeline.Solve(ctx, pipeline.Pool{}, paths) {
//		if err != nil {
//			log.Print(err)
//			continue
//		}
//		fmt.Println(solved.Path, solved.Count)
//	}
//
// For other work on each file, such as counting with another move, [Run] calls a [Task] of
// your own on the same pool of workers.
//
// Files and row stripes draw on the same cores, so many files use one core each, while a large
// board or the last file takes the idle ones. The puzzles in flight also share one budget of memory.
package pipeline
