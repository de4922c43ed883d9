package results

import (
	"slices"

	"github.com/batch/batch/cmd/internal/console"
	"github.com/batch/batch/pipeline"
)

var (
	goodStatuses   = []pipeline.Status{pipeline.OK, pipeline.Created, pipeline.Updated, pipeline.Unchanged}
	failedStatuses = []pipeline.Status{
		pipeline.Wrong, pipeline.Missing, pipeline.Invalid, pipeline.Error, pipeline.Timeout,
		pipeline.Memory, pipeline.Crash, pipeline.Orphan, pipeline.Unchecked, pipeline.Skipped,
	}
)

// FilesNotGood returns, once each and in order, the files that have a row that is not good.
func FilesNotGood(rows []pipeline.Row) (files []string) {
	seen := map[string]bool{}
	for i := range rows {
		if file := rows[i].File; !rows[i].Status.Good() && !seen[file] {
			seen[file] = true
			files = append(files, file)
		}
	}
	return files
}

// Style returns the status's colour on a terminal.
func Style(s pipeline.Status) console.Style {
	switch {
	case s.Good():
		return console.Green
	case s == pipeline.Skipped || s == pipeline.Missing || s.IsLeftover():
		return console.Yellow
	}
	return console.Red
}

// IsStatus reports whether a word is a status.
func IsStatus(word string) bool {
	return pipeline.Status(word).Good() || slices.Contains(failedStatuses, pipeline.Status(word))
}
