package compare

import (
	"math"
	"testing"
	"time"
)

func timingOf(ratios ...float64) *timing {
	t := &timing{limit: 20}
	for _, ratio := range ratios {
		t.add("", time.Second, time.Duration(ratio*float64(time.Second)))
	}
	t.estimate()
	return t
}

// The logarithms are 0, 1 and 2, so the margin is t(0.975, 2)/√3 = 4.3027/1.7321.
func TestInterval(t *testing.T) {
	got := timingOf(1, math.E, math.E*math.E)
	if math.Abs(math.Log(got.ratio)-1) > 1e-6 || math.Abs(math.Log(got.high)-3.4841) > 1e-3 || math.Abs(math.Log(got.low)+1.4841) > 1e-3 {
		t.Errorf("got %+v", got)
	}
}

func TestOneBusyStretchRaisesNoAlarm(t *testing.T) {
	together, spread := make([]float64, 800), make([]float64, 800)
	for i := range together {
		together[i], spread[i] = 1, 1
		if i < 200 {
			together[i] = 4
		}
		if i%4 == 0 {
			spread[i] = 4
		}
	}
	if timingOf(together...).tooSlow() || !timingOf(spread...).tooSlow() {
		t.Errorf("together: %v; spread: %v", timingOf(together...).sentence(), timingOf(spread...).sentence())
	}
}
