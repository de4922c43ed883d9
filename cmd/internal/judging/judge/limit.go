package judge

import (
	"fmt"
	"math"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// A gap is the room for a time limit. Its margins are those of Kattis: the limit is at least twice
// the time of a right solver, and at most two thirds of that of a slow one.
type gap struct {
	right   *standing // the slowest that must pass
	tooSlow *standing // the fastest that must be too slow, or nil
	// bound is the slowest that must fail but may not time out, if it is slower than right.
	bound *standing
	// untimed must pass, and was not timed on every file. It may be nil.
	untimed *standing
	limit   time.Duration // 0 if there is no room
}

// gap is nil unless some solver that must pass has been timed.
func (r *report) gap() *gap {
	var g gap
	for _, s := range r.standings {
		// One that waits fails by wall time, whatever the limit on CPU time.
		waits := s.failedWith(pipeline.Timeout) && s.mostCPU() < r.limits.Wall/100
		// One that crashed, and never ran out of time, shows nothing of the time that it needs.
		wasCutShort := !s.failedWith(pipeline.Timeout) && (s.failedWith(pipeline.Crash) || s.failedWith(pipeline.Memory))
		if s.Expected.MustPass() && (s.ran < r.total || s.failedWith(pipeline.Error)) {
			g.untimed = s
		}
		switch {
		case s.mostCPU() == 0:
		case s.Expected.MustPass():
			g.right = slower(g.right, s)
		case !s.Expected.Permits(pipeline.Timeout) && !s.failedWith(pipeline.Timeout):
			g.bound = slower(g.bound, s)
		case s.Expected.MustBeTooSlow() && !waits && !wasCutShort && (g.tooSlow == nil || s.mostCPU() < g.tooSlow.mostCPU()):
			g.tooSlow = s
		}
	}
	if g.right == nil || r.interrupted {
		return nil
	}
	if g.right.failedWith(pipeline.Timeout) {
		return &g
	}
	g.limit = g.limitAbove(g.right)
	if g.bound == nil || g.limit == 0 || 2*g.bound.mostCPU() <= g.limit {
		g.bound = nil
	} else if limit := g.limitAbove(g.bound); limit > 0 {
		g.limit = limit
	} else if limit := roundWithin(max(2*g.right.mostCPU(), g.bound.mostCPU()*5/4), g.tooSlow.mostCPU()*2/3); limit > 0 {
		g.limit = limit // which spares it, though by less than the usual margin
	}
	return &g
}

// slower takes one that was stopped for the slowest, since it may need any time.
func slower(a, b *standing) *standing {
	if a == nil || !a.failedWith(pipeline.Timeout) && (b.failedWith(pipeline.Timeout) || b.mostCPU() > a.mostCPU()) {
		return b
	}
	return a
}

func (g *gap) limitAbove(s *standing) time.Duration {
	if g.tooSlow != nil {
		return roundWithin(2*s.mostCPU(), g.tooSlow.mostCPU()*2/3)
	}
	const shortest = 100 * time.Millisecond // below that, a limit mostly measures how a process starts
	return max(shortest, roundWithin(2*s.mostCPU(), 4*s.mostCPU()))
}

// roundWithin returns the roundest time from low to high, nearest their middle by ratio, or 0 if there is none.
func roundWithin(low, high time.Duration) time.Duration {
	middle := time.Duration(math.Sqrt(float64(low) * float64(high)))
	for unit := 1000 * time.Second; unit >= time.Microsecond; unit /= 10 {
		if first, last := (low + unit - 1).Truncate(unit), high.Truncate(unit); first <= last {
			return min(max(first, middle.Round(unit)), last)
		}
	}
	return 0
}

// String is some sentences that suggest a time limit, or say why there is none.
func (g *gap) String() string {
	if g.right.failedWith(pipeline.Timeout) {
		return fmt.Sprintf("No time limit can be suggested, since %s must pass, and ran out of time. A longer limit would show how much it needs.", g.right.Name)
	}
	duty, slowest := "must pass", g.right
	if g.bound != nil && g.limit >= 2*g.bound.mostCPU() {
		duty, slowest = "may not time out", g.bound
	}
	reason := fmt.Sprintf("the slowest solver that %s (%s) needs %s", duty, slowest.Name, needs(slowest))
	if g.tooSlow != nil {
		reason += fmt.Sprintf(", and the fastest that must be too slow (%s) needs %s", g.tooSlow.Name, needs(g.tooSlow))
	}
	said := fmt.Sprintf("Suggested time limit: %v, since %s.", g.limit, reason)
	if g.limit == 0 {
		said = fmt.Sprintf("No time limit fits, since %s. A limit must be at least twice the first, and at most two thirds of the second.", reason)
		if g.tooSlow.failedWith(pipeline.Timeout) {
			said += fmt.Sprintf(" The second was stopped, so --time-limit %v may show that there is room.", roundWithin(4*g.right.mostCPU(), 8*g.right.mostCPU()))
		}
	}
	if g.bound != nil && g.bound != slowest {
		said += fmt.Sprintf(" The solver %s may not time out either, and needs %s.", g.bound.Name, needs(g.bound))
		if g.bound.mostCPU() >= g.limit {
			said += " So no limit suits every solver: this one would stop it."
		}
	}
	if g.untimed != nil {
		said += fmt.Sprintf(" The solver %s was not timed on every file, and may need more.", g.untimed.Name)
	}
	return said
}

func needs(s *standing) string {
	if s.failedWith(pipeline.Timeout) || s.ran < len(s.runs) {
		return "at least " + text.Duration(s.mostCPU())
	}
	return text.Duration(s.mostCPU())
}
