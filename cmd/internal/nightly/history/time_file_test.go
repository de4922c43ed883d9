package history

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
)

// slowFiles returns, for each of 30 runs, the files that are slower and since when. Each file takes
// about 2ms, times what factor says, and in one case of a thousand it is interrupted.
func slowFiles(files int, noise float64, factor func(run, file int) float64) (said []string) {
	random, times := rand.New(rand.NewPCG(5, 6)), make(compare.Times, files)
	own := make([]*fileTime, files)
	for run := 1; run <= 30; run++ {
		busy := math.Exp(0.05 * random.NormFloat64())
		for i := range times {
			times[i].New = time.Duration(2e6 * busy * factor(run, i) * math.Exp(noise*random.NormFloat64()))
			if random.IntN(1000) == 0 {
				times[i].New += 3 * time.Millisecond
			}
			if run == 1 {
				own[i], times[i].Old = &fileTime{Reference: ticksOf(times[i].New)}, times[i].New
			}
		}
		var slower map[int]time.Duration
		if run > 1 {
			slower = followFileTimes(run, own, times, times.Typical(), 10)
		}
		said = append(said, "")
		for i := range slower {
			said[run-1] += fmt.Sprint("f", i, "@", own[i].Rose)
		}
	}
	return said
}

func TestOneFileThatSlows(t *testing.T) {
	during := func(from, to, file int, factor float64) func(int, int) float64 {
		return func(run, i int) float64 {
			if from <= run && run <= to && (i == file || file < 0) {
				return factor
			}
			return 1
		}
	}
	coin := rand.New(rand.NewPCG(1, 1))
	for _, story := range []struct {
		name     string
		files    int
		noise    float64
		factor   func(run, file int) float64
		from, to int // the runs that say so
		said     string
	}{
		{"nothing among 20,000", 20_000, 0.1, during(0, 0, 0, 1), 0, 0, ""},
		{"one of 20,000", 20_000, 0.1, during(13, 30, 17, 2.2), 15, 30, "f17@13"},
		{"one of 200, until it is mended", 200, 0.05, during(13, 20, 17, 3), 14, 20, "f17@13"},
		{"from the second run on", 200, 0.05, during(2, 30, 17, 3), 3, 30, "f17@2"},
		{"for one run", 200, 0.05, during(13, 13, 17, 30), 0, 0, ""},
		{"only in the first run", 200, 0.05, during(1, 1, 17, 5), 0, 0, ""},
		{"the whole run", 200, 0.05, during(13, 30, -1, 3), 0, 0, ""},
		{"a file that is quick or slow by chance", 200, 0.05, func(run, i int) float64 {
			if i == 17 && (run <= 7 && run%2 == 0 || run > 7 && coin.IntN(2) == 0) {
				return 3
			}
			return 1
		}, 0, 0, ""},
	} {
		want := make([]string, 30)
		for run := max(story.from, 1); run <= story.to; run++ {
			want[run-1] = story.said
		}
		if got := slowFiles(story.files, story.noise, story.factor); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", story.name, got)
		}
	}
}
