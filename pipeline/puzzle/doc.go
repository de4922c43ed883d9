// Package puzzle reads and writes the files of the word-path puzzles.
//
// [ReadFile] reads one file, and its result can be counted at once:
//
//	reading, err := puzzle.ReadFile("inputs/unicorn-sample-1.txt")
//	if err != nil {
//		log.Fatal(err)
//	}
//	count, err := reading.Problem().Count(ctx)
//
// A [Reader] is faster over many files, because it reuses its buffers. Each call overwrites
// the board of the one before, so call [Reading.Clone] on a reading that you want to keep.
//
// A Unicorn file (Baekjoon 1048) is "N M L", the word, and N rows of M letters. A letter
// board (Baekjoon 2186) is "N M K", the rows, and the word. Both are taken as people save
// them, and a [Reading] says which puzzle it is and why. docs/formats.md has the rules.
package puzzle
