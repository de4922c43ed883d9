package compare

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/batch/batch/pipeline"
)

// A Clock is one of a row's two times.
type Clock string

// The clocks.
const (
	CPU  Clock = "cpu"
	Wall Clock = "wall"
)

// Of returns a row's time, which is 0 if it has none.
func (c Clock) Of(row *pipeline.Row) time.Duration {
	const leastCell = 100 * time.Nanosecond // stands for a time that was too short for the system to count
	switch {
	case c != CPU:
		return row.Solve
	case row.CPU > leastCell:
		return row.CPU
	}
	return 0
}

// Name reads as in: CPU time.
func (c Clock) Name() string {
	if c == CPU {
		return "CPU time"
	}
	return "wall time"
}

// ClockOf returns CPU if nearly all timed rows of each run have that time.
func ClockOf(runs ...[]pipeline.Row) Clock {
	for _, rows := range runs {
		var with, without int
		for i := range rows {
			if row := &rows[i]; row.Status.Good() && CPU.Of(row) > 0 {
				with++
			} else if row.Status.Good() && row.Solve > 0 {
				without++
			}
		}
		if with <= 9*without {
			return Wall
		}
	}
	return CPU
}

// Yardstick returns how long a run's fixed work usually took, or 0 if it was timed too seldom to say.
func Yardstick(rows []pipeline.Row) time.Duration {
	const fewest = 8
	var samples []float64
	for i := range rows {
		if rows[i].Yardstick > 0 {
			samples = append(samples, float64(rows[i].Yardstick))
		}
	}
	if len(samples) < fewest {
		return 0
	}
	slices.Sort(samples)
	return time.Duration(math.Round(stats.GeoMean(samples[:len(samples)*9/10]))) // the slowest were interrupted
}

// Pace returns how many times as slow the machine has become, by two runs' yardsticks. It is 1 if either has none.
func Pace(old, now time.Duration) float64 {
	if old == 0 || now == 0 {
		return 1
	}
	// A neighbour on the core slows the yardstick's hash about twice as much as a count, and a slower
	// clock slows both alike. This power lies between the two.
	return math.Pow(float64(now)/float64(old), 0.75)
}

// Scaled returns a time multiplied by a factor.
func Scaled(d time.Duration, factor float64) time.Duration {
	return time.Duration(math.Round(float64(d) * factor))
}

// Describe reads as in: CPU time, divided by 1.20 for the machine's pace.
func (c Clock) Describe(pace float64) string {
	if math.Abs(pace-1) < 0.005 {
		return c.Name()
	}
	return fmt.Sprintf("%s, divided by %.2f for the machine's pace", c.Name(), pace)
}
