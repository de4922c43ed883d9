package judge

import (
	"fmt"
	"math"
	"time"

	"github.com/batch/batch/cmd/internal/console/text"
	"github.com/batch/batch/pipeline"
)

// shortestLimit is the time below which a limit mostly measures how a process starts.
const shortestLimit = 100 * time.Millisecond

// A suggestion is a time limit that keeps the margins of the Kattis format: it is some times the time of
// each solver that may not time out, and at most two thirds of that of each solver that must.
type suggestion struct {
	slowest *scorecard    // of those that may not time out
	tooSlow *scorecard    // the fastest that must time out, or nil
	limit   time.Duration // 0 if none fits
	reason  string        // some sentences that give the limit, or say why there is none
}

// suggestLimit is nil unless the time of a solver that must pass is known. The time of a
// solver that passes nothing, or fails in a way that it may not, says nothing about the limit.
func (r *report) suggestLimit() *suggestion {
	var g suggestion
	var hasRight bool
	var leftOut string
	for _, s := range r.scorecards {
		timedOut := s.failedWith(pipeline.Timeout)
		// One that waits fails by wall time, whatever the limit on CPU time.
		waits := timedOut && s.mostCPU() < r.Limits.Wall/100
		wasCutShort := !timedOut && (s.passed == 0 || s.failedWith(pipeline.Crash) || s.failedWith(pipeline.Memory))
		switch {
		case s.Expected.MustPass() && s.passed > 0 && timedOut && len(s.failures) == 1 && !r.interrupted:
			const stopped = "No time limit can be suggested, since %s must pass, and ran out of time. Try a longer one."
			return &suggestion{slowest: s, reason: fmt.Sprintf(stopped, s.Name)}
		case s.Expected.MustPass() && s.passed < r.total:
			leftOut = fmt.Sprintf(" This leaves out %s, and any other solver that must pass but did not.", s.Name)
		case !s.Expected.Permits(pipeline.Timeout) && s.passed > 0 && len(s.forbidden()) == 0:
			hasRight = hasRight || s.Expected.MustPass()
			if g.slowest == nil || s.mostCPU() > g.slowest.mostCPU() {
				g.slowest = s
			}
		case s.Expected.MustBeTooSlow() && !waits && !wasCutShort:
			if g.tooSlow == nil || s.mostCPU() < g.tooSlow.mostCPU() {
				g.tooSlow = s
			}
		}
	}
	if !hasRight || r.interrupted {
		return nil
	}
	least := r.leastLimitFor(g.slowest)
	g.limit = max(shortestLimit, roundWithin(least, 2*least))
	times := fmt.Sprintf("the slowest solver that may not time out (%s) needs %s", g.slowest.Name, needs(g.slowest))
	if g.tooSlow != nil {
		g.limit = roundWithin(least, g.tooSlow.mostCPU()*2/3)
		times += fmt.Sprintf(", and the fastest that must be too slow (%s) needs %s", g.tooSlow.Name, needs(g.tooSlow))
	}
	g.reason = fmt.Sprintf("Suggested time limit: %v, since %s.", g.limit, times)
	if g.limit == 0 {
		const rule = "A limit must be at least %v times the first, and at most two thirds of the second."
		g.reason = fmt.Sprintf("No time limit fits, since %s. "+rule, times, r.Margin)
		if g.tooSlow.failedWith(pipeline.Timeout) {
			g.reason += fmt.Sprintf(" The second was stopped, so try --time-limit %v.", roundWithin(2*least, 4*least))
		}
	}
	g.reason += leftOut
	return &g
}

// leastLimitFor is the shortest time limit that keeps the margin over a solver.
func (r *report) leastLimitFor(s *scorecard) time.Duration {
	return time.Duration(r.Margin * float64(s.mostCPU()))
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

func needs(s *scorecard) string {
	if s.failedWith(pipeline.Timeout) || s.ran < len(s.runs) {
		return "at least " + text.Duration(s.mostCPU())
	}
	return text.Duration(s.mostCPU())
}
