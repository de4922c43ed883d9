package show

import (
	"fmt"
	"math"
	"strconv"
)

// An axis places values between 0 and 100 percent, and has ticks at round ones.
type axis struct {
	low, high float64
	round     []float64
}

type tick struct {
	At    percent
	Label string
}

// A percent is a place in a chart's box, from its left or its top.
type percent float64

func (p percent) String() string { return fmt.Sprintf("%.2f%%", float64(p)) }

// mostSteps is how many steps between ticks have room for their labels on a phone.
const mostSteps = 6

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that covers a span in some steps.
func roundStep(span float64, steps int) float64 {
	for power := 1.0; ; power *= 10 {
		for _, factor := range []float64{1, 2, 5} {
			if factor*power*float64(steps) >= span {
				return factor * power
			}
		}
	}
}

// evenAxis covers some values with room to spare, and begins and ends on a tick.
func evenAxis(least, most float64) axis {
	const margin = 1.03
	least, most = least/margin, most*margin
	step := roundStep(most-least, mostSteps-1)
	return steppedAxis(step*math.Floor(least/step), step*math.Ceil(most/step), step)
}

// runAxis gives each run's number the same width.
func runAxis(first, last int) axis {
	return steppedAxis(float64(first)-0.5, float64(last)+0.5, roundStep(float64(last-first), mostSteps))
}

func steppedAxis(low, high, step float64) axis {
	a := axis{low: low, high: high}
	for count := math.Ceil(low / step); count*step <= high; count++ {
		a.round = append(a.round, count*step)
	}
	return a
}

func (a axis) rightwards(value float64) percent {
	return percent(100 * (value - a.low) / (a.high - a.low))
}

func (a axis) upwards(value float64) percent { return 100 - a.rightwards(value) }

// ticks labels each round value in the largest of some units that it reaches. Each unit is a
// thousand times the one before.
func (a axis) ticks(place func(float64) percent, units ...string) (ticks []tick) {
	for _, value := range a.round {
		number, unit := value, 0
		for ; number >= 1000 && unit < len(units)-1; unit++ {
			number /= 1000
		}
		label := strconv.FormatFloat(math.Round(number*1e6)/1e6, 'f', -1, 64)
		if value != 0 {
			label += units[unit]
		}
		ticks = append(ticks, tick{place(value), label})
	}
	return ticks
}

func (a axis) timeTicks() []tick { return a.ticks(a.upwards, "ns", "µs", "ms", "s") }
