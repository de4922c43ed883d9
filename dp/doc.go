// Package dp counts the ways in which a piece can walk a grid of letters to spell a word.
// The piece starts anywhere, may revisit cells, and never stays in place.
//
// A [Problem] is a [Board], a word, a [Move] and a modulus. [Problem.Count] solves one; a
// [Solver] solves many with the same buffers, and on more than one core.
//
// There is one plane of counts for each letter of the word: a cell's count is the number of
// walks that spell the word so far and end there. Only the latest plane is kept, and a step
// to the next costs O(cells) for each 64-bit limb of the counts, however far the piece moves.
// docs/algorithm.md explains the method, with an example.
package dp
