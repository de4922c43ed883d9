package show

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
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
		for len(open) > 0 || !isRecorded(t, h, 30) {
			if len(open) == 0 || len(open) == 1 && random.IntN(4) == 0 {
				recording, err := history.NewRecording(t.Context(), history.Options{Dir: h.Dir})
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
			_, err := open[i].Finish(t.Context(), results.EncodeCSV(rows), rows, nil)
			must(t, err)
			if open = slices.Delete(open, i, i+1); len(open) == 0 && random.IntN(3) == 0 {
				_, err = h.Accept(t.Context(), history.AcceptRequest{Only: []history.FindingKind{history.Vanished}})
				must(t, err)
			}
		}
		wantTrueTicks(t, h.Dir)
	}
}

func isRecorded(t *testing.T, h *history.History, count int) bool {
	runs, _ := h.Runs(t.Context())
	return len(runs) >= count
}

func wantTrueTicks(t *testing.T, dir string) {
	t.Helper()
	v, err := load(t.Context(), dir, 0)
	must(t, err)
	troubled, _ := v.follow(t.Context(), 100)
	if len(troubled) == 0 {
		t.Fatal("no file was troubled")
	}
	for place, run := range v.runs {
		rows, err := v.history.Rows(t.Context(), run)
		must(t, err)
		for _, file := range troubled {
			mark, detail := file.runs[place].describe()
			if strings.Contains(detail, "overtaken") { // a good row does not clear that failure
				continue
			}
			if isGood := slices.ContainsFunc(rows, func(row pipeline.Row) bool { return row.File == file.name && row.Status.Good() }); isGood != (mark.Symbol == "✓") {
				t.Errorf("%v is %s in run %d, which has %v", file.name, mark.Label, run.ID, rows)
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
	slower, _ := v.follow(t.Context(), 1)
	for around, want := range map[int]int{2: 9, noLimits.around: 20} {
		if c := v.fileChart(byMachine(v.runs)[0], slower[0], around); c == nil || len(c.Points) != want {
			t.Errorf("with %d runs around it, there is not one chart of %d runs", around, want)
		}
	}
}

func TestAFileThatJoinsIsNotInTheRunThatOverlapped(t *testing.T) {
	t.Chdir(t.TempDir())
	begin := func() *history.Recording {
		recording, err := history.NewRecording(t.Context(), history.Options{Dir: "runs"})
		must(t, err)
		must(t, recording.Begin(t.Context()))
		return recording
	}
	finish := func(recording *history.Recording, rows ...pipeline.Row) {
		_, err := recording.Finish(t.Context(), results.EncodeCSV(rows), rows, nil)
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

func TestAFileKeepsItsChartWhenItIsRenamed(t *testing.T) {
	v := record(t, 14, func(n *night) {
		if n.rows[189].Digest = "x1"; n.id >= 10 {
			n.rows[189].File = "moved.txt"
			slow(n.rows[189:190], 3)
		}
	})
	slower, _ := v.follow(t.Context(), 1)
	if c := v.fileChart(byMachine(v.runs)[0], slower[0], 30); slices.ContainsFunc(c.Points, func(p point) bool { return p.Blank }) {
		t.Error(c.Points)
	}
}

func TestATimeoutIsNotDrawnAsARecovery(t *testing.T) {
	v := record(t, 14, func(n *night) {
		if n.id >= 8 {
			slow(n.rows[189:190], 30)
		}
		if n.id == 14 {
			n.rows[189].Fail(pipeline.Timeout, "it took too long")
		}
	})
	slower, _ := v.follow(t.Context(), 1)
	s := byMachine(v.runs)[0]
	for _, c := range append(v.runCharts(s), v.fileChart(s, slower[0], 30)) {
		if !c.Points[13].Blank || !slices.ContainsFunc(c.Events, func(e event) bool { return e.Class == "timeout" }) {
			t.Errorf("%s: %+v", c.Title, c.Points[13])
		}
	}
}

func TestARunThatAddsFilesIsMarkedAndMakesNoJump(t *testing.T) {
	v := record(t, 6, func(n *night) {
		if n.id < 5 {
			n.rows = n.rows[:100]
		}
	})
	adding, next := v.sample(v.runs[4], total), v.sample(v.runs[5], total)
	if ratio := float64(adding.time) / float64(next.time); !adding.partial || next.partial || ratio < 0.9 || ratio > 1.1 {
		t.Error(adding.reading(), next.reading())
	}
	if got := describeTotal(v.runs[4]); !strings.HasSuffix(got, "for 100 of 200 files") {
		t.Error(got)
	}
}

func TestNoiseIsNotNamedAsACause(t *testing.T) {
	v := record(t, 10, func(n *night) {
		if slow(n.rows[:1], 10_000); n.id == 10 {
			slow(n.rows[:1], 3)
			slow(n.rows[189:190], 1.3)
		}
	})
	if notes := v.report.Findings[0].Notes; len(notes) != 1 || !strings.Contains(notes[0], "unicorn-00001") {
		t.Error(notes)
	}
}

func TestAFileThatHadTroubleIsFollowedThroughALaterRename(t *testing.T) {
	v := record(t, 20, func(n *night) {
		n.rows[189].Digest = "x1"
		if n.id >= 8 && n.id <= 12 {
			slow(n.rows[189:190], 3)
		}
		if n.id >= 15 {
			n.rows[189].File = fmt.Sprint("moved-", min(n.id, 17), ".txt")
		}
	})
	slower, _ := v.follow(t.Context(), 1)
	c := v.fileChart(byMachine(v.runs)[0], slower[0], 30)
	if slower[0].name != "moved-17.txt" || slices.ContainsFunc(c.Points, func(p point) bool { return p.Blank }) {
		t.Error(slower[0].name, c.Points)
	}
}

func TestAFileThatAlwaysTimesOutLeavesTheOthersInTheCharts(t *testing.T) {
	v := record(t, 12, func(n *night) {
		if n.id >= 2 {
			n.rows[189].Fail(pipeline.Timeout, "it took too long")
		}
	})
	for _, c := range v.runCharts(byMachine(v.runs)[0]) {
		for _, p := range c.Points[2:] {
			if p.Blank || !p.Partial || !strings.Contains(p.Reading, "leaves out 1 file that timed out") {
				t.Errorf("%s: %+v", c.Title, p)
			}
		}
	}
}

func TestAScaledTotalIsNoLessThanItsParts(t *testing.T) {
	v := record(t, 8, func(n *night) {
		slow(n.rows, 1+0.02*float64(n.id)) // which moves the level of a young history
		if n.id >= 4 {
			n.rows[0].Fail(pipeline.Crash, "signal: killed")
		}
	})
	for _, run := range v.runs {
		if s := v.sample(run, total); s.time < run.Timing.Total.Time {
			t.Error(s.reading())
		}
	}
}

func TestADriftThatIsOlderThanTheKeptRunsSaysSo(t *testing.T) {
	for start, isOlder := range map[int]bool{16: true, 70: false} {
		v := record(t, 110, func(n *night) {
			n.rows = n.rows[:20]
			if n.id > start {
				slow(n.rows, math.Pow(1.22, float64(n.id-start)/float64(110-start)))
			}
		})
		title := v.report.Describe(0).Sections[0].Title
		if strings.HasSuffix(title, "or earlier") != isOlder {
			t.Errorf("a drift from run %d: %s", start, title)
		}
	}
}
