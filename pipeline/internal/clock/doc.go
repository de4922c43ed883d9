// Package clock reads the time finely enough for one small puzzle.
package clock
