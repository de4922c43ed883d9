package show

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// A track follows one file through the runs of a view, also under its earlier names.
type track struct {
	name string
	runs []fileInRun // one for each run
}

// A fileInRun is what became of a file in one run.
type fileInRun struct {
	key         results.Key
	bad, slower *history.Finding // nil if it had no such finding
	isRead      bool             // the run's rows could be read
	status      pipeline.Status  // of its row, if it has one
	time        time.Duration    // by the run's clock
}

// follow returns at most some of the files that failed, changed, vanished or got slower, with the latest
// first, and counts the others.
func (v view) follow(ctx context.Context, most int) (tracks []*track, others int) {
	byKey := map[results.Key]*track{}                               // nil for the others
	renames := make([]map[results.Key]history.Finding, len(v.runs)) // of each run, by the old name
	for place, run := range slices.Backward(v.runs) {
		findings, _ := v.history.Findings(ctx, run) // if they cannot be read, the run shows as unfinished or damaged
		for _, f := range mostPressingFirst(findings) {
			key := results.NewKey(f.File, f.Solver)
			if _, seen := byKey[key]; !seen && len(tracks) < most {
				byKey[key] = newTrack(f, renames)
				tracks = append(tracks, byKey[key])
			} else if !seen {
				byKey[key], others = nil, others+1
			}
			if t := byKey[key]; t != nil && f.Kind == history.Slower {
				t.runs[place].slower = new(*f)
			} else if t != nil {
				t.runs[place].bad = new(*f)
				if run.OvertakenBy != 0 { // so its own row may be good
					const remark = " (this run was overtaken, and cleared nothing)"
					t.runs[place].bad.Detail = strings.TrimSpace(f.Detail + remark)
				}
			}
		}
		renames[place] = renamesAmong(findings)
		followRenames(byKey, renames[place], place)
	}
	v.addRows(tracks)
	return tracks, others
}

// mostPressingFirst puts failures before a lost folder's thousands of vanished files.
func mostPressingFirst(findings []history.Finding) (sorted []*history.Finding) {
	order := []history.FindingKind{history.Failed, history.Changed, history.Slower, history.Vanished}
	for i := range findings {
		if findings[i].File != "" && slices.Contains(order, findings[i].Kind) {
			sorted = append(sorted, &findings[i])
		}
	}
	slices.SortStableFunc(sorted, func(a, b *history.Finding) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), cmp.Compare(b.Level, a.Level))
	})
	return sorted
}

// newTrack starts at a finding's name, and takes the renames of the later runs forwards.
func newTrack(f *history.Finding, renames []map[results.Key]history.Finding) *track {
	t := &track{runs: make([]fileInRun, len(renames))}
	file := f.File
	for place := range t.runs {
		if rename, isRenamed := renames[place][results.NewKey(file, f.Solver)]; isRenamed {
			file = rename.File
		}
		t.runs[place].key = results.NewKey(file, f.Solver)
	}
	t.name = results.Key{File: file, Solver: f.Solver}.String()
	return t
}

func renamesAmong(findings []history.Finding) map[results.Key]history.Finding {
	renames := map[results.Key]history.Finding{}
	for _, f := range findings {
		if f.Kind == history.Renamed {
			renames[results.NewKey(f.From, f.Solver)] = f
		}
	}
	return renames
}

// followRenames gives the files that a run renamed their old names in the runs before it.
func followRenames(byKey map[results.Key]*track, renames map[results.Key]history.Finding, place int) {
	earlier := map[results.Key]*track{} // two files may have swapped their names
	for oldKey, rename := range renames {
		newKey := results.NewKey(rename.File, rename.Solver)
		if t, isSeen := byKey[newKey]; isSeen {
			earlier[oldKey] = t
			delete(byKey, newKey)
		}
	}
	for key, t := range earlier {
		byKey[key] = t
		for i := 0; t != nil && i < place; i++ {
			t.runs[i].key = key
		}
	}
}

func isWhole(run *history.Run) bool { return run.IsFinished() && run.Damage == "" }

// addRows looks the files up in the results of each run.
func (v view) addRows(tracks []*track) {
	for place, run := range v.runs {
		if len(tracks) == 0 || !isWhole(run) {
			continue
		}
		files := map[string]bool{}
		for _, t := range tracks {
			files[t.runs[place].key.File] = true
		}
		rows, err := v.history.Excerpt(run, files)
		byKey := make(map[results.Key]*pipeline.Row, len(rows))
		for i := range rows {
			byKey[results.KeyOf(&rows[i])] = &rows[i]
		}
		for _, t := range tracks {
			s := &t.runs[place]
			s.isRead = err == nil
			// An old CSV may lack the solver's name.
			if row := cmp.Or(byKey[s.key], byKey[results.Key{File: s.key.File}]); row != nil {
				s.status, s.time = row.Status, clockOf(run).Of(row)
			}
		}
	}
}
