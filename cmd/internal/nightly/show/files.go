package show

import (
	"slices"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A track follows one file through the runs of a view.
type track struct {
	key   results.Key
	steps []step // one for each run
}

// A step is what became of a file in one run.
type step struct {
	trouble *history.Trouble // nil if nothing was amiss
	known   bool             // the run's rows can be read
	status  pipeline.Status  // empty if the file has no row
}

// troubledFiles follows at most some files, of those that were troubled last, and counts the others.
func (v view) troubledFiles(most int) (tracks []*track, more int) {
	byKey := map[results.Key]*track{}
	for i, run := range slices.Backward(v.runs) {
		troubles, _ := v.history.Troubles(run) // if they cannot be read, the run shows as unfinished or damaged
		// Failures come before a lost folder's thousands of vanished files.
		for _, vanished := range []bool{false, true} {
			for j := range troubles {
				t := &troubles[j]
				if t.Kind == "" || (t.Kind == history.Vanished) != vanished {
					continue
				}
				file, seen := byKey[t.Key]
				if !seen {
					if len(tracks) < most {
						file = &track{t.Key, make([]step, len(v.runs))}
						tracks = append(tracks, file)
					}
					byKey[t.Key] = file
				}
				if file != nil {
					file.steps[i].trouble = new(*t) // a copy, so that the run's other troubles can be freed
				}
			}
		}
	}
	v.addRows(tracks)
	return tracks, len(byKey) - len(tracks)
}

// addRows looks the files up in each run's results, since a file without trouble may have had no row.
func (v view) addRows(tracks []*track) {
	var files []string
	var named []pipeline.Row
	for _, t := range tracks {
		files, named = append(files, t.key.File), append(named, pipeline.Row{Solver: t.key.Solver})
	}
	for i, run := range v.runs {
		if len(tracks) == 0 || !run.Finished() || run.Damage != "" {
			continue
		}
		rows, err := v.history.Excerpt(run, files)
		if err != nil {
			continue
		}
		byKey := map[results.Key]*pipeline.Row{}
		for j := range rows {
			byKey[results.KeyOf(&rows[j])] = &rows[j]
		}
		results.NameSolver(rows, named)
		for j := range rows {
			byKey[results.KeyOf(&rows[j])] = &rows[j]
		}
		for _, t := range tracks {
			t.steps[i].known = true
			if row := byKey[t.key]; row != nil {
				t.steps[i].status = row.Status
			}
		}
	}
}
