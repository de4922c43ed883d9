package show

import (
	"fmt"
	"slices"
	"strings"
)

// A chart is drawn in percent of its box, so that it fits any width while its text keeps its size.
type chart struct {
	ID             string // tells its points from those of the other charts
	Class, Title   string
	XTicks, YTicks []tick
	Shapes         []*shape
	Events         []event
	Points         []point
}

// A point is a radio button, which gives keys and taps a way to choose it without a script.
type point struct {
	X, Y percent
	// A tap from Left to Right chooses it.
	Left, Right     percent
	Blank           bool // it has no value, and so no Y
	Partial, Slower bool
	Reading         string // shown while it is chosen
}

// LastPoint returns the index of the point that is chosen at first.
func (c *chart) LastPoint() int { return len(c.Points) - 1 }

// HasPartial reports whether the legend must explain points that leave out files.
func (c *chart) HasPartial() bool {
	return slices.ContainsFunc(c.Points, func(p point) bool { return p.Partial })
}

// A shape is an SVG path. Its class gives it its look, and Label its line in the legend.
type shape struct {
	Class, Label string
	Key          string // the path of its sample in the legend
	path         strings.Builder
}

const areaKey, lineKey, dotKey = "M0 0h24v12h-24", "M0 6h24", "M12 6h0"

func (s *shape) dot(x, y percent) { fmt.Fprintf(&s.path, "M%.2f %.2fh0", x, y) }

// extend draws a line to a place, or unless it is joined starts a new one there.
func (s *shape) extend(joined bool, x, y percent) {
	command := 'M'
	if joined {
		command = 'L'
	}
	fmt.Fprintf(&s.path, "%c%.2f %.2f", command, x, y)
}

// step extends a line by a level stretch as wide as a point.
func (s *shape) step(joined bool, p *point, y percent) {
	s.extend(joined, p.Left, y)
	fmt.Fprintf(&s.path, "H%.2f", p.Right)
}

// box adds an area as wide as a point.
func (s *shape) box(p *point, bottom, top percent) {
	s.step(false, p, bottom)
	fmt.Fprintf(&s.path, "V%.2fH%.2f", top, p.Left)
}

// Path returns the shape's data.
func (s *shape) Path() string { return s.path.String() }

// An event is a vertical line with a symbol above it.
type event struct {
	At                   percent
	Class, Symbol, Label string
}

// EventLegend returns one event of each class.
func (c *chart) EventLegend() (events []event) {
	seen := map[string]bool{}
	for _, e := range c.Events {
		if !seen[e.Class] {
			seen[e.Class] = true
			events = append(events, e)
		}
	}
	return events
}
