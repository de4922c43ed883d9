package compare

import (
	"path"

	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
	"github.com/batch/batch/pipeline/corpus/filetree"
)

// Match finds each new row's old row, whose index it returns, or -1. It also returns the old rows that
// are left. For each solver it matches by name and digest, then by digest, and then by name. Where a
// row has no digest, the name is enough at once.
func Match(old, now []pipeline.Row) (places, unmatched []int) {
	byName := make(map[results.Key]int, len(old))
	for i := len(old) - 1; i >= 0; i-- { // of two with one name, the first counts
		byName[results.KeyOf(&old[i])] = i
	}
	places, isTaken := make([]int, len(now)), make([]bool, len(old))
	for i := range now {
		places[i] = -1
		if place, has := byName[results.KeyOf(&now[i])]; has && !IsEdited(&old[place], &now[i]) {
			places[i], isTaken[place] = place, true
		}
	}
	type likeness struct{ solver, digest, name string }
	for _, like := range []func(key results.Key, digest string) likeness{
		// Of several copies that moved to another folder, each keeps its own past.
		func(key results.Key, digest string) likeness {
			return likeness{key.Solver, digest, path.Base(key.File)}
		},
		func(key results.Key, digest string) likeness { return likeness{key.Solver, digest, ""} },
		func(key results.Key, _ string) likeness { return likeness{key.Solver, "", key.File} },
	} {
		waiting := map[likeness][]int{}
		for i := range old {
			if !isTaken[i] && old[i].Digest != "" {
				key := like(results.KeyOf(&old[i]), old[i].Digest)
				waiting[key] = append(waiting[key], i)
			}
		}
		for i := range now {
			if places[i] >= 0 {
				continue
			}
			if key := like(results.KeyOf(&now[i]), now[i].Digest); len(waiting[key]) > 0 {
				places[i], isTaken[waiting[key][0]], waiting[key] = waiting[key][0], true, waiting[key][1:]
			}
		}
	}
	for i := range old {
		if !isTaken[i] {
			unmatched = append(unmatched, i)
		}
	}
	return places, unmatched
}

// IsRenamed reports whether two rows that match have different names.
func IsRenamed(old, now *pipeline.Row) bool {
	return old.File != now.File && filetree.Key(old.File) != filetree.Key(now.File)
}

// IsEdited reports whether two rows are known to be about different puzzles.
func IsEdited(old, now *pipeline.Row) bool {
	return old.Digest != "" && now.Digest != "" && old.Digest != now.Digest
}

// IsChecked reports whether a row comes from a comparison with an expected answer.
func IsChecked(row *pipeline.Row) bool { return row.Expected != "" || row.Status == pipeline.Missing }
