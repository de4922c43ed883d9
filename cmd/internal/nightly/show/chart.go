package show

import (
	"fmt"
	"math"
	"strings"
)

// A chart is drawn in percent of its box, so that it fits any width while its text keeps its size.
type chart struct {
	Title, Summary string
	XTicks, YTicks []tick
	Shapes         []*shape
	Events         []event
}

type tick struct {
	At    string // in percent
	Label string
}

// A shape is an SVG path. Its class gives it its look, and Label its line in the legend.
type shape struct {
	Class, Label string
	Key          string // the path of its sample in the legend
	path         strings.Builder
}

const areaKey, lineKey, dotKey = "M0 0h24v12h-24", "M0 6h24", "M12 6h0"

func (s *shape) add(format string, x, y float64) { fmt.Fprintf(&s.path, format, x, y) }
func (s *shape) moveTo(x, y float64)             { s.add("M%.2f %.2f", x, y) }
func (s *shape) lineTo(x, y float64)             { s.add("L%.2f %.2f", x, y) }
func (s *shape) dot(x, y float64)                { s.add("M%.2f %.2fh0", x, y) }

// Path returns the shape's data.
func (s *shape) Path() string { return s.path.String() }

// An event is a vertical line with a symbol above it.
type event struct{ At, Class, Symbol, Label, Detail string }

// EventLegend returns one event of each class.
func (c *chart) EventLegend() (events []event) {
	seen := map[string]bool{}
	for _, e := range c.Events {
		if !seen[e.Class] {
			seen[e.Class], events = true, append(events, e)
		}
	}
	return events
}

func percent(at float64) string { return fmt.Sprintf("%.2f%%", at) }

// A logAxis gives equal lengths to equal ratios. The zero value covers nothing yet.
type logAxis struct{ low, high float64 }

func (a *logAxis) cover(values ...float64) {
	const margin = 1.12
	for _, value := range values {
		if a.high == 0 {
			a.low = value
		}
		a.low, a.high = min(a.low, value/margin), max(a.high, value*margin)
	}
}

// rightwards and upwards return a value's place in percent.
func (a *logAxis) rightwards(value float64) float64 {
	return 100 * math.Log(value/a.low) / math.Log(a.high/a.low)
}

func (a *logAxis) upwards(value float64) float64 { return 100 - a.rightwards(value) }

// ticks returns a few round values, from the coarsest series that has enough of them.
func (a *logAxis) ticks(place func(float64) float64, label func(float64) string) (ticks []tick) {
	const fewest, most = 3, 6
	var values []float64
	for _, series := range [][]float64{{1}, {1, 2, 5}, {1, 1.5, 2, 3, 5, 7}, {1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9}} {
		values = nil
		for power := math.Pow(10, math.Floor(math.Log10(a.low))); power <= a.high; power *= 10 {
			for _, factor := range series {
				if value := power * factor; a.low <= value && value <= a.high {
					values = append(values, value)
				}
			}
		}
		if len(values) >= fewest {
			break
		}
	}
	for i := 0; i < len(values); i += 1 + (len(values)-1)/most {
		ticks = append(ticks, tick{percent(place(values[i])), label(values[i])})
	}
	return ticks
}
