package show

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func labels(ticks []tick) string {
	var words []string
	for _, t := range ticks {
		words = append(words, t.Label)
	}
	return strings.Join(words, " ")
}

func TestTicksAreRound(t *testing.T) {
	runTicks := func(first, last int) []tick { a := runAxis(first, last); return a.ticks(a.rightwards, "") }
	for want, ticks := range map[string][]tick{
		"10ms 20ms 30ms 40ms 50ms": evenAxis(15e6, 44e6).timeTicks(),
		"800ms 1s 1.2s 1.4s":       evenAxis(0.83e9, 1.35e9).timeTicks(),
		"0 50s 100s 150s":          evenAxis(1e9, 130e9).timeTicks(),
		"7":                        runTicks(7, 7),
		"5 10 15 20 25 30":         runTicks(1, 30),
		"100 200 300":              runTicks(1, 365),
		"1002 1004 1006 1008":      runTicks(1001, 1009),
	} {
		if got := labels(ticks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	random, round := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`^((0|[\d.]{1,4}[nµm]?s) ){3,7}$`)
	for range 1000 {
		least := math.Pow(10, 2+9*random.Float64())
		most := least * math.Pow(8, random.Float64()*random.Float64())
		a := evenAxis(least, most)
		if got := labels(a.timeTicks()); !round.MatchString(got+" ") || a.upwards(least) > 100 || a.upwards(most) < 0 {
			t.Fatalf("from %g to %g, the ticks are %s", least, most, got)
		}
	}
}
