package general

// An exact count takes another plane for every limb that it gains, and slows down as it does, so
// it could run for minutes before it found that its memory is too small. A forecast finds that
// out first. It walks the rest of the word with an estimate: one limb that keeps only the top
// bits of the counts. An estimate rounds down, so it never asks for memory that won't be needed.

import (
	"cmp"
	"errors"

	"github.com/batch/batch/dp/internal/task"
)

// estimateBits is how many bits of its largest count an estimate keeps.
const estimateBits = 32

// errNoWalks ends a count early, with an answer of 0.
var errNoWalks = errors.New("no walk spells the whole word")

func reduceByShifting(e *Engine, w *walk) error {
	shift := w.top().width() - estimateBits
	w.dropped += shift
	return w.top().rewrite(&e.grid, func(counts []uint64) (peak uint64) {
		for i, count := range counts {
			count >>= shift & 63 // the mask spares a test for overlong shifts
			counts[i], peak = count, peak|count
		}
		return peak
	})
}

// width returns the bits of an estimate's largest count, or 0 if it has died out.
func (w *walk) width() int {
	if !w.alive() {
		return 0
	}
	return w.dropped + w.top().width()
}

// lookAhead makes a forecast if the walk is about to gain a limb that none has foreseen, and is
// growing fast enough for a forecast to be a small part of its time.
func (e *Engine) lookAhead(w *walk) error {
	g, limbs, letters := &e.grid, len(w.limbs), w.at+1
	if w.direction < 0 {
		letters = len(g.Word) - w.at
	}
	if w.top().width() <= e.roomyBits() || e.planes.inUse < 2*e.foreseen || limbs*len(g.Word) < g.Tuning.ForecastLimbs*letters {
		return nil
	}
	scratch, err := e.planes.take(g)
	if err != nil {
		return err
	}
	copy(scratch.counts, w.top().counts)
	for i, part := range w.top().parts {
		scratch.parts[i].swept(part.peak, part.live)
	}
	estimate := &walk{limbs: []*plane{scratch}}
	err = e.forecast(w, estimate, 1)
	e.planes.giveBack(estimate.top())
	return err
}

// withWholeNeed turns the refusal of one more plane into the refusal of all that the count needs.
// The count is over, so the walk's own top limb serves as the estimate.
func (e *Engine) withWholeNeed(w *walk, err error) error {
	if err == nil || e.foreseen > 0 || e.grid.Stripes.Cancelled() {
		return err
	}
	whole := e.forecast(w, &walk{limbs: []*plane{w.top()}}, 0)
	if errors.Is(whole, errNoWalks) {
		return err
	}
	return cmp.Or(whole, err)
}

// forecast reserves the planes that w will gain, and those of the walk that will meet it.
// The estimate starts with w's top limb. available is how many of those planes are laid out already.
func (e *Engine) forecast(w, estimate *walk, available int) error {
	g, limbBits, last := &e.grid, w.arithmetic.limbBits, len(e.grid.Word)-1
	end, meets := e.meetingPoint(e.forward.at)
	estimate.arithmetic = arithmetic{reduce: reduceByShifting}
	estimate.at, estimate.direction, estimate.dropped = w.at, w.direction, (len(w.limbs)-1)*limbBits

	planeCost := g.Memory.Cost(func() { new(plane).layOut(g) })
	others := g.Memory.Used() - int64(len(w.limbs)+available)*planeCost // all memory but the estimated walk's limbs
	e.foreseen = e.planes.inUse
	limbs := len(w.limbs)
	need := func() int64 {
		// A limb is added before a step that needs it, and before the product of two walks.
		topBits := e.roomyBits()
		if estimate.at == end && meets {
			topBits = limbBits
		} else if estimate.at == end {
			topBits = 64
		}
		limbs = max(limbs, 1+(estimate.width()-topBits+limbBits-1)/limbBits)
		return others + int64(limbs)*planeCost
	}
	letters := last - w.at
	if w.direction < 0 {
		letters = w.at - end
	}
	progress := e.newProgress(letters, need())
	if err := e.follow(estimate, end, progress, need); err != nil {
		return err
	}
	if meets && w.direction > 0 && estimate.alive() {
		others, limbs = need(), 1
		if err := e.seed(estimate, estimate.arithmetic, last); err != nil {
			return err
		}
		if err := e.follow(estimate, end, progress, need); err != nil {
			return err
		}
	}
	if !estimate.alive() && !e.tracing {
		if err := e.checkForWalks(estimate); err != nil {
			return err
		}
	}
	e.foreseen += int((need() - g.Memory.Used()) / planeCost)
	return g.Memory.Expect(need())
}

// checkForWalks returns errNoWalks if the answer is 0. That an estimate died out is no proof,
// since it may have rounded a small count down to nothing.
func (e *Engine) checkForWalks(scratch *walk) error {
	err := e.seed(scratch, reachability, 0)
	for err == nil && scratch.alive() && scratch.at < len(e.grid.Word)-1 {
		err = e.advance(scratch)
	}
	if err == nil && !scratch.alive() {
		return errNoWalks
	}
	return err
}

// ReserveForWidth reserves memory for another engine, which holds bytesFor(bits) once a count has
// so many bits. It does nothing for a word that is too short to repay a forecast.
func (e *Engine) ReserveForWidth(t *task.Task, bytesFor func(bits int) int64) error {
	if mostBits(t) < t.Tuning.ForecastLimbs*estimateBits {
		return nil
	}
	if err := e.start(t, true); err != nil {
		return err
	}
	estimate, last, widest := &e.forward, len(t.Word)-1, 0
	need := func() int64 {
		widest = max(widest, estimate.width())
		return bytesFor(widest)
	}
	if err := e.seed(estimate, arithmetic{reduce: reduceByShifting}, 0); err != nil {
		return err
	}
	if err := e.follow(estimate, last, e.newProgress(last, need()), need); err != nil {
		return err
	}
	return t.Memory.Expect(need())
}

// mostBits bounds the width of the task's counts.
func mostBits(t *task.Task) int { return len(t.Word) * growthBits(t) }

// progress is how far a forecast has come.
type progress struct {
	letters, done int
	checkEvery    int   // letters
	firstNeed     int64 // bytes, when the forecast began
}

func (e *Engine) newProgress(letters int, need int64) *progress {
	const leastStepCycles = 200
	checkEvery := 1 + int(e.grid.Tuning.ForecastCycles/(leastStepCycles+e.steps.sweepCycles))
	return &progress{letters: letters, checkEvery: checkEvery, firstNeed: need}
}

// follow walks an estimate to the letter at end, or until it dies out, and calls need after each
// letter. A long forecast reserves as it goes, so as not to delay a refusal. The refusal then
// names what would be needed if the counts went on growing at the same rate.
func (e *Engine) follow(estimate *walk, end int, p *progress, need func() int64) error {
	memory := &e.grid.Memory
	for estimate.at != end && estimate.alive() {
		if err := e.advance(estimate); err != nil {
			return err
		}
		soFar := need()
		p.done++
		if p.done%p.checkEvery != 0 {
			continue
		}
		if err := memory.Expect(soFar); err != nil {
			growth := float64(soFar-p.firstNeed) * float64(p.letters) / float64(p.done)
			return cmp.Or(memory.Expect(p.firstNeed+int64(growth)), err)
		}
	}
	return nil
}
