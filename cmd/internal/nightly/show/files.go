package show

import (
	"cmp"
	"slices"
	"time"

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
	trouble *trouble        // nil if nothing was amiss
	known   bool            // the run's rows can be read
	status  pipeline.Status // of its row, if it has one
	time    time.Duration   // by the run's clock
}

// A trouble is the part of a history.Trouble that the page shows.
type trouble struct {
	kind   history.Kind
	status pipeline.Status
	detail string
	slow   history.Slow
}

// A selection follows the first few files that it is given, and counts the others.
type selection struct {
	most   int
	tracks []*track
	byKey  map[results.Key]*track // nil for the others
}

func newSelection(most int) *selection {
	return &selection{most: most, byKey: map[results.Key]*track{}}
}

func (s *selection) add(t *history.Trouble, place, runs int) {
	file, seen := s.byKey[t.Key]
	if !seen {
		if len(s.tracks) < s.most {
			file = &track{t.Key, make([]step, runs)}
			s.tracks = append(s.tracks, file)
		}
		s.byKey[t.Key] = file
	}
	if file != nil {
		file.steps[place].trouble = &trouble{t.Kind, t.Status, t.Detail, t.Slow}
	}
}

func (s *selection) others() int { return len(s.byKey) - len(s.tracks) }

// follow selects the files that were last troubled in any way, and those that were last slower.
func (v view) follow(mostTroubled, mostSlower int) (troubled, slower *selection) {
	troubled, slower = newSelection(mostTroubled), newSelection(mostSlower)
	for place, run := range slices.Backward(v.runs) {
		troubles, _ := v.history.Troubles(run) // if they cannot be read, the run shows as unfinished or damaged
		var bad, slow, vanished []*history.Trouble
		for i := range troubles {
			t := &troubles[i]
			if t.Kind == history.Vanished {
				vanished = append(vanished, t)
			} else if t.Kind != "" {
				bad = append(bad, t)
			}
			if t.Slow.Since != 0 {
				slow = append(slow, t)
			}
		}
		slices.SortStableFunc(slow, func(a, b *history.Trouble) int {
			return cmp.Compare(b.Slow.Time-b.Slow.Level, a.Slow.Time-a.Slow.Level)
		})
		for _, t := range slow {
			slower.add(t, place, len(v.runs))
		}
		// Failures come before a lost folder's thousands of vanished files.
		for _, t := range slices.Concat(bad, slow, vanished) {
			troubled.add(t, place, len(v.runs))
		}
	}
	return troubled, slower
}

// addPresence finds out whether files without trouble were in a run at all. Reading the results
// of a year takes long, so what one run shows is used for the others with its roster.
func (v view) addPresence(tracks []*track) {
	shown := map[string]map[*track]step{}
	for place, run := range v.runs {
		if !isWhole(run) {
			continue
		}
		roster := run.Roster()
		if roster == "" || shown[roster] == nil {
			shown[roster] = map[*track]step{}
		}
		var unknown []*track
		for _, t := range tracks {
			if t.steps[place].trouble != nil {
				continue
			}
			if t.steps[place] = shown[roster][t]; !t.steps[place].known {
				unknown = append(unknown, t)
			}
		}
		v.addRows(place, unknown)
		for _, t := range unknown {
			shown[roster][t] = t.steps[place]
		}
	}
}

func isWhole(run *history.Run) bool { return run.Finished() && run.Damage == "" }

// addRows looks some files up in the results of one run.
func (v view) addRows(place int, tracks []*track) {
	run := v.runs[place]
	if len(tracks) == 0 || !isWhole(run) {
		return
	}
	var files []string
	var solvers []pipeline.Row
	for _, t := range tracks {
		files, solvers = append(files, t.key.File), append(solvers, pipeline.Row{Solver: t.key.Solver})
	}
	rows, err := v.history.Excerpt(run, files)
	// A CSV may lack the solver's name, so a row is found both without it and with it.
	byKey := make(map[results.Key]*pipeline.Row, len(rows))
	for range 2 {
		for i := range rows {
			byKey[results.KeyOf(&rows[i])] = &rows[i]
		}
		results.NameSolver(rows, solvers)
	}
	for _, t := range tracks {
		step := &t.steps[place]
		step.known = err == nil
		if row := byKey[t.key]; row != nil {
			step.status, step.time = row.Status, clockOf(run).Of(row)
		}
	}
}
