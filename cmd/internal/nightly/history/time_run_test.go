package history

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
)

var seeds = flag.Int("seeds", 20, "how many synthetic histories to make of each story")

// simulate returns SlowerSince for each run of 200 files, of which every twentieth is a large
// board. Each file has 10% of noise, and each run more. slowdown gets the runs since the calm ones.
func simulate(seed, calmRuns, runs int, runNoise, limit float64, slowdown func(since int, large bool) float64) (since []int) {
	random := rand.New(rand.NewPCG(uint64(seed), 13))
	var l level
	times := make(compare.Times, 200)
	for id := 1; id <= runs; id++ {
		busy := math.Exp(runNoise * random.NormFloat64())
		for i := range times {
			took, large := 20e3*float64(1+i%7), i%20 == 0
			if large {
				took = 2e6
			}
			if id > calmRuns {
				took *= slowdown(id-calmRuns, large)
			}
			times[i].New = time.Duration(took * busy * math.Exp(0.1*random.NormFloat64()))
			if id == 1 {
				times[i].Old = times[i].New
			}
		}
		since = append(since, l.add(id, times, &limit).SlowerSince)
	}
	return since
}

func TestTimingRule(t *testing.T) {
	by := func(factor float64) func(int, bool) float64 { return func(int, bool) float64 { return factor } }
	atMostRed := func(most int) func([]int) bool {
		return func(since []int) bool {
			return len(slices.DeleteFunc(since, func(id int) bool { return id == 0 })) <= most
		}
	}
	redBy := func(run int) func([]int) bool {
		return func(since []int) bool { return !slices.Contains(since[10+run-1:], 0) }
	}
	for _, story := range []struct {
		name            string
		runNoise, limit float64
		slowdown        func(since int, large bool) float64
		holds           func(since []int) bool
	}{
		{"calm", 0.03, 10, by(1), atMostRed(1)},
		{"calm and noisy", 0.1, 20, by(1), atMostRed(2)},
		{"twice as slow", 0.03, 10, by(2), func(since []int) bool { return redBy(1)(since) && since[len(since)-1] == 11 }},
		{"2.5 times as slow, and noisy", 0.1, 20, by(2.5), redBy(1)},
		{"a drift", 0.03, 10, func(since int, _ bool) float64 { return math.Pow(1.04, float64(since)) }, redBy(9)},
		{"only the large boards", 0.03, 10, func(_ int, large bool) float64 { return map[bool]float64{true: 3, false: 1}[large] }, redBy(1)},
		{"only the small boards", 0.03, 10, func(_ int, large bool) float64 { return map[bool]float64{true: 1, false: 1.5}[large] }, redBy(1)},
		{"slow for five runs", 0.03, 10, func(since int, _ bool) float64 { return map[bool]float64{true: 2, false: 1}[since <= 5] },
			func(since []int) bool { return since[14] == 11 && atMostRed(1)(since[15:]) }},
	} {
		missed := 0
		for seed := range *seeds {
			if !story.holds(simulate(seed, 10, 60, story.runNoise, story.limit, story.slowdown)) {
				missed++
			}
		}
		t.Logf("%s: %d of %d histories miss", story.name, missed, *seeds)
		if missed > *seeds/100 {
			t.Errorf("%s: that is too many", story.name)
		}
	}
}

func TestEarlySlowdownDoesNotBecomeTheLevel(t *testing.T) {
	for name, slowdown := range map[string]func(int, bool) float64{
		"a step":  func(int, bool) float64 { return 1.45 },
		"a drift": func(since int, _ bool) float64 { return math.Pow(1.04, float64(since)) },
	} {
		for seed := range 5 {
			since := simulate(seed, 1, 60, 0.02, 10, slowdown)
			if first := slices.IndexFunc(since, func(id int) bool { return id != 0 }); first < 0 || first >= 14 || slices.Contains(since[first:], 0) {
				t.Errorf("%s from the second run on: %v", name, since)
			}
		}
	}
}

func TestADriftIsDatedByItsStart(t *testing.T) {
	for _, nightly := range []float64{1.01, 1.03, 1.08} {
		missed := 0
		for seed := range *seeds {
			since := simulate(seed, 20, 60, 0.02, 10, func(since int, _ bool) float64 { return math.Pow(nightly, float64(since)) })
			if began := since[len(since)-1]; math.Abs(float64(began-21)) > 2+0.03/(nightly-1) {
				missed++
			}
		}
		t.Logf("%g a night: %d of %d histories miss", nightly, missed, *seeds)
		if missed > *seeds/10 {
			t.Errorf("%g a night: that is too many", nightly)
		}
	}
}

func TestOnlyTheStartOfADriftIsAnEstimate(t *testing.T) {
	for want, ratios := range map[bool][]float64{true: {1.1, 1.2, 1.3, 1.4}, false: {2, 2}} {
		var l level
		var timing *Timing
		for i, ratio := range append(slices.Repeat([]float64{1}, 20), ratios...) {
			timing = l.add(i+1, compare.Times{{Old: time.Second, New: compare.Scaled(time.Second, ratio)}}, new(20.0))
		}
		if timing.SlowerSince != 21 || timing.isDrift() != want {
			t.Errorf("%v: %+v", ratios, timing)
		}
	}
}

func TestASlowdownIsRedByItsSecondRunAndStaysRed(t *testing.T) {
	const calm, slow = 100, 20
	var alarms, late int
	for seed := range *seeds {
		since := simulate(seed, calm, calm+slow, 0.068, 10, func(int, bool) float64 { return 1.5 })
		if slices.Contains(since[calm+1:], 0) {
			late++
		}
		alarms += len(slices.DeleteFunc(since[:calm], func(id int) bool { return id == 0 }))
	}
	t.Logf("%d of %d calm runs are red, and %d of %d slowdowns are late or lost", alarms, calm**seeds, late, *seeds)
	if alarms > calm**seeds/100 || late > *seeds/100 {
		t.Error("that is too many")
	}
}

func TestTheSecondRunAllowsWhatTheManualSays(t *testing.T) {
	limit := 10.0
	var l level
	l.add(1, compare.Times{{Old: 100, New: 100}, {Old: 100, New: 100}}, &limit)
	timing := l.add(2, compare.Times{{Old: 100, New: 30}, {Old: 100, New: 170}}, &limit)
	if said := timing.describe(); !strings.Contains(said, "fails above 1.46×") || timing.Total.Deviation != 0.08 || timing.Typical.Noise != timing.Total.Noise {
		t.Error(said)
	}
}
