package show

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/batch/batch/cmd/internal/nightly/history"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// Files come, go and fail at random, in runs that may overlap or be accepted.
func TestOnlyAGoodRowHasATick(t *testing.T) {
	for seed := range uint64(2) {
		t.Chdir(t.TempDir())
		random, h := rand.New(rand.NewPCG(seed, 1)), &history.History{Dir: "runs"}
		present := []bool{true, true, false, false, false, false}
		var open []*history.Recording
		for len(open) > 0 || !isRecorded(h, 30) {
			if len(open) == 0 || len(open) == 1 && random.IntN(4) == 0 {
				recording, err := history.Expect(t.Context(), history.Options{Dir: h.Dir})
				must(t, err)
				must(t, recording.Begin(t.Context()))
				open = append(open, recording)
				continue
			}
			rows := []pipeline.Row{{File: "steady", Status: pipeline.OK, Answer: "1"}}
			for i := range present {
				if present[i] = present[i] != (random.IntN(12) == 0); present[i] {
					status := []pipeline.Status{pipeline.Crash, pipeline.OK}[min(1, random.IntN(12))]
					rows = append(rows, pipeline.Row{File: fmt.Sprint(i), Status: status, Answer: "1"})
				}
			}
			i := random.IntN(len(open))
			_, err := open[i].Finish(t.Context(), results.CSV(rows), rows)
			must(t, err)
			if open = slices.Delete(open, i, i+1); len(open) == 0 && random.IntN(3) == 0 {
				_, err = h.Accept(t.Context(), "", history.Vanished)
				must(t, err)
			}
		}
		wantTrueTicks(t, h.Dir)
	}
}

func isRecorded(h *history.History, count int) bool {
	runs, _ := h.Runs()
	return len(runs) >= count
}

func wantTrueTicks(t *testing.T, dir string) {
	t.Helper()
	v, err := load(dir, 0)
	must(t, err)
	troubled, _ := v.follow(100, 0)
	v.addPresence(troubled.tracks)
	if len(troubled.tracks) == 0 {
		t.Fatal("no file was troubled")
	}
	for place, run := range v.runs {
		rows, err := v.history.Rows(run)
		must(t, err)
		for _, file := range troubled.tracks {
			mark, _ := file.steps[place].describe()
			if isGood := slices.ContainsFunc(rows, func(row pipeline.Row) bool { return row.File == file.key.File && row.Status.Good() }); isGood != (mark.Symbol == "✓") {
				t.Errorf("%v is %s in run %d, which has %v", file.key, mark.Label, run.ID, rows)
			}
		}
	}
}

func TestAFilesChartIsAroundItsSlowdown(t *testing.T) {
	v := record(t, 20, func(n *night) {
		if n.id >= 10 && n.id <= 14 {
			slow(n.rows[189:190], 3)
		}
	})
	_, slower := v.follow(0, 1)
	for around, want := range map[int]int{2: 9, noLimits.around: 20} {
		if charts := v.fileCharts(seriesOf(v.runs)[0], slower.tracks, around); len(charts) != 1 || len(charts[0].Points) != want {
			t.Errorf("with %d runs around it, there is not one chart of %d runs", around, want)
		}
	}
}

func TestAFileThatJoinsIsNotInTheRunThatOverlapped(t *testing.T) {
	t.Chdir(t.TempDir())
	begin := func() *history.Recording {
		recording, err := history.Expect(t.Context(), history.Options{Dir: "runs"})
		must(t, err)
		must(t, recording.Begin(t.Context()))
		return recording
	}
	finish := func(recording *history.Recording, rows ...pipeline.Row) {
		_, err := recording.Finish(t.Context(), results.CSV(rows), rows)
		must(t, err)
	}
	a, b := pipeline.Row{File: "a", Status: pipeline.OK, Answer: "1"}, pipeline.Row{File: "b", Status: pipeline.OK, Answer: "1"}
	finish(begin(), a)
	second, third := begin(), begin()
	finish(second, a, b)
	finish(third, a)
	finish(begin(), a, b)
	finish(begin(), a)
	wantTrueTicks(t, "runs")
}
