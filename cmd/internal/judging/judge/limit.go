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
		waits := timedOut && s.mostCPU() < r.rules.Limits.Wall/100
		wasCutShort := !timedOut && (s.passed == 0 || s.failedWith(pipeline.Crash) || s.failedWith(pipeline.Memory))
		isOnlyTooSlow := s.entrant.Expected.MustPass() && s.passed > 0 && timedOut && len(s.failures) == 1 && !r.interrupted
		switch {
		case isOnlyTooSlow && r.wasStoppedByWall(s):
			return &suggestion{slowest: s, reason: r.blameWall(s)}
		case isOnlyTooSlow:
			const stopped = "No time limit can be suggested, since %s must pass, and ran out of time. Try a longer one."
			return &suggestion{slowest: s, reason: fmt.Sprintf(stopped, s.entrant.Name)}
		case s.entrant.Expected.MustPass() && s.passed < r.total:
			leftOut = fmt.Sprintf(" This leaves out %s, and any other solver that must pass but did not.", s.entrant.Name)
		case !s.entrant.Expected.Permits(pipeline.Timeout) && s.passed > 0 && len(s.forbidden()) == 0:
			hasRight = hasRight || s.entrant.Expected.MustPass()
			if g.slowest == nil || s.mostCPU() > g.slowest.mostCPU() {
				g.slowest = s
			}
		case s.entrant.Expected.MustBeTooSlow() && !waits && !wasCutShort:
			if g.tooSlow == nil || s.mostCPU() < g.tooSlow.mostCPU() {
				g.tooSlow = s
			}
		}
	}
	if !hasRight || r.interrupted {
		return nil
	}
	g.limit, g.reason = r.limitBetween(g.slowest, g.tooSlow)
	g.reason += leftOut
	return &g
}

// limitBetween returns a limit and the reason for it, or 0 and why none fits. tooSlow may be nil.
func (r *report) limitBetween(slowest, tooSlow *scorecard) (limit time.Duration, reason string) {
	least := r.leastLimitFor(slowest)
	times := fmt.Sprintf("the slowest solver that may not time out (%s) needs %s", slowest.entrant.Name, needs(slowest))
	if tooSlow == nil {
		limit = r.roundUp(max(shortestLimit, least, r.roundWithin(least, 2*least)))
	} else {
		limit = r.roundWithin(least, tooSlow.mostCPU()*2/3)
		times += fmt.Sprintf(", and the fastest that must be too slow (%s) needs %s", tooSlow.entrant.Name, needs(tooSlow))
	}
	var resolution string
	if r.rules.Resolution > 0 {
		resolution = fmt.Sprintf(" The package's limits.time_resolution asks for a multiple of %v.", r.rules.Resolution)
	}
	const rule = "A limit must be at least %v times the first, and at most two thirds of the second."
	switch {
	case limit > 0:
		return limit, fmt.Sprintf("Suggested time limit: %v, since %s.", limit, times) + resolution
	case r.wasStoppedByWall(tooSlow):
		return 0, r.blameWall(tooSlow)
	case tooSlow.failedWith(pipeline.Timeout):
		longer := r.roundWithin(2*r.roundUp(least), 4*r.roundUp(least))
		return 0, fmt.Sprintf("No time limit is known to fit, since %s. "+rule, times, r.rules.Margin) + resolution +
			fmt.Sprintf(" The second was stopped, so try --time-limit %v.", longer)
	}
	return 0, fmt.Sprintf("No time limit fits, since %s. "+rule, times, r.rules.Margin) + resolution
}

// wasStoppedByWall reports whether a solver timed out, but never for its CPU time.
func (r *report) wasStoppedByWall(s *scorecard) bool {
	isPastCPU := r.rules.Limits.CPU > 0 && s.mostCPU() > r.rules.Limits.CPU
	return s.failedWith(pipeline.Timeout) && r.rules.Limits.Wall > 0 && !isPastCPU
}

func (r *report) blameWall(s *scorecard) string {
	const reason = "No time limit can be suggested, since %s was stopped after %v of wall time, when it had used " +
		"at most %s of CPU time. Give a longer --timeout, or try again when the machine is less busy."
	return fmt.Sprintf(reason, s.entrant.Name, r.rules.Limits.Wall, text.Duration(s.mostCPU()))
}

// leastLimitFor is the shortest time limit that keeps the margin over a solver.
func (r *report) leastLimitFor(s *scorecard) time.Duration {
	return time.Duration(r.rules.Margin * float64(s.mostCPU()))
}

// roundUp returns the first limit from a time on that the package's resolution allows.
func (r *report) roundUp(least time.Duration) time.Duration {
	step := max(r.rules.Resolution, time.Nanosecond)
	return (least + step - 1).Truncate(step)
}

// roundWithin returns the roundest limit from low to high, nearest their middle by ratio, or 0 if there is none.
// Under a resolution, its multiples are the only round ones.
func (r *report) roundWithin(low, high time.Duration) time.Duration {
	coarsest, finest := 1000*time.Second, time.Microsecond
	if r.rules.Resolution > 0 {
		coarsest, finest = r.rules.Resolution, r.rules.Resolution
	}
	middle := time.Duration(math.Sqrt(float64(low) * float64(high)))
	for unit := coarsest; unit >= finest; unit /= 10 {
		first, last := (low + unit - 1).Truncate(unit), high.Truncate(unit)
		if first <= last {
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
