package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/pipeline"
)

// comparisonOf has a limit of 20%, and gets each file's old and new time in microseconds.
func comparisonOf(files int, times func(i int) (old, now float64)) *Comparison {
	c := &Comparison{maxSlowdown: 20, clock: Wall, pace: 1}
	for i := range files {
		old, now := times(i)
		c.times = append(c.times, Timed{Row: &pipeline.Row{File: fmt.Sprint("f", i)}, Old: time.Duration(old * 1000), New: time.Duration(now * 1000)})
	}
	c.measure()
	return c
}

// The logarithms are 0, 1 and 2, so the margin is t(0.975, 2)/√3 = 4.3027/1.7321.
func TestInterval(t *testing.T) {
	got := comparisonOf(3, func(i int) (float64, float64) { return 1e6, 1e6 * math.Exp(float64(i)) }).typical
	if math.Abs(math.Log(got.ratio)-1) > 1e-6 || math.Abs(math.Log(got.high)-3.4841) > 1e-3 || math.Abs(math.Log(got.low)+1.4841) > 1e-3 {
		t.Errorf("got %+v", got)
	}
}

func TestWhichSlowdownsAreReal(t *testing.T) {
	for _, test := range []struct {
		name     string
		files    int
		affected func(i int) bool
		old, now float64 // of those; the others take 20µs
		leader   string  // of the files that slowed most; empty for no alarm
	}{
		{"one busy stretch", 800, func(i int) bool { return i < 200 }, 20, 80, ""},
		{"every fourth file", 800, func(i int) bool { return i%4 == 0 }, 20, 80, "f"},
		{"scattered large boards", 2000, func(i int) bool { return i%40 == 0 }, 2000, 4400, "f"},
		{"large boards side by side", 200, func(i int) bool { return i >= 180 }, 300, 900, "f1"},
		{"one large board", 6, func(i int) bool { return i == 2 }, 5000, 10000, "f2:"},
		{"one large board among many", 2000, func(i int) bool { return i == 7 }, 9000, 100_000, "f7:"},
		{"a small file that now takes seconds", 200, func(i int) bool { return i == 7 }, 3, 2e6, "f7:"},
		{"two stalls", 200, func(i int) bool { return i%100 == 7 }, 2.6, 8000, ""},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		c := comparisonOf(test.files, func(i int) (old, now float64) {
			old, now = 20, 20
			if test.affected(i) {
				old, now = test.old, test.now
			}
			return old * math.Exp(0.05*random.NormFloat64()), now * math.Exp(0.05*random.NormFloat64())
		})
		report := c.Render(false)
		_, list, listed := strings.Cut(report, "Slowed most (")
		_, list, _ = strings.Cut(list, "):\n- ")
		if alarm := test.leader != ""; c.tooSlow() != alarm || listed != alarm || !strings.HasPrefix(list, test.leader) {
			t.Errorf("%s:\n%s", test.name, report)
		}
	}
}

func TestAStallDoesNotLeadTheList(t *testing.T) {
	report := comparisonOf(100, func(i int) (float64, float64) {
		if i == 50 {
			return 2.6, 8000
		}
		return float64(10 + i), float64(20 + 2*i)
	}).Render(false)
	if !strings.HasPrefix(report, "Slowed most (5):\n- f99: 2.00×") || strings.Contains(strings.Split(report, "\n\n")[0], "f50") {
		t.Error(report)
	}
}

func TestFilesThatSlowedAloneAreNamed(t *testing.T) {
	for _, test := range []struct {
		name         string
		files, every int // of which every so many slow
		usual, slow  float64
		named        int
	}{
		{"one of 200", 200, 200, 2000, 6000, 1},
		{"one of 20,000", 20_000, 20_000, 2000, 6000, 1},
		{"none of 20,000", 20_000, 20_000, 2000, 2000, 0},
		{"one of six", 6, 6, 2000, 6000, 1},
		{"too short to measure", 200, 200, 20, 200, 0},
		{"small files that now take long", 200, 20, 2.6, 8000, 10},
		{"all of them", 200, 1, 2000, 6000, 0},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		c := comparisonOf(test.files, func(i int) (old, now float64) {
			old, now = test.usual, test.usual
			if i%test.every == 0 {
				now = test.slow
			}
			return old * math.Exp(0.05*random.NormFloat64()), now * math.Exp(0.05*random.NormFloat64())
		})
		c.clock = CPU
		green, _ := c.Verdict()
		if len(c.slower) != test.named || test.named > 0 && (green || !strings.Contains(c.Render(false), "\n- f0: ")) {
			t.Errorf("%s:\n%s", test.name, c.Render(false))
		}
	}
}
