package history

import (
	"math"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
)

const (
	// A file is slower once it is past the limit by fileDeviations of noise in slowRuns runs on end,
	// or in one run fewer if it is twice as far out. The bar is high, since there are thousands of files.
	fileDeviations, slowRuns = 4, 3
	// fileLevelRuns is how many first times make a file's level.
	fileLevelRuns = 7
	// leastAdded is the time that a slower file must have gained. A cold cache can cost less, run after run.
	leastAdded = time.Millisecond
)

// ticks are a time in the unit of a CSV's last digit, which keeps the stored state small.
type ticks int64

const tick = 100 * time.Nanosecond

func ticksOf(d time.Duration) ticks     { return ticks((d + tick/2) / tick) }
func (t ticks) duration() time.Duration { return time.Duration(t) * tick }

// A fileTime follows one file's time on one machine, by one clock.
//
// Its fields are a stored format: see State.
type fileTime struct {
	// Reference is its first time, which later ones are divided by. The rest is only for a file that is
	// long enough to measure on its own.
	Reference ticks
	// First has the logarithms of its first times in nanoseconds, without what the whole run did.
	First []float64
	// Last is the logarithm of its last time over its level, which it left in the run Rose.
	Last float64
	Rose int
	// Streak counts the runs on end in which it was past the bar, up to slowRuns.
	Streak int
	Drift  bool // it rose before it was past the bar
}

func (f *fileTime) isSlower() bool { return f.Streak == slowRuns }

// followFileTimes takes a run's times into those of the same files, against a limit in percent. ratio is
// the whole run's, since what slowed with it is not a file's own. It returns the level of each slower file.
func followFileTimes(id int, files []*fileTime, times compare.Times, ratio, limit float64) map[int]time.Duration {
	levels := map[int]float64{} // of the files that are long enough, by their indexes
	var logs []float64
	for i, f := range files {
		if f.First == nil && (times[i].New >= compare.LongEnough || f.isSlower()) {
			f.First = []float64{math.Log(float64(f.Reference.duration()))}
		}
		if f.First == nil {
			continue
		}
		levels[i] = median(f.First)
		if math.Exp(levels[i]) >= float64(compare.LongEnough) {
			logs = append(logs, math.Log(float64(times[i].New))-levels[i])
		}
	}
	middle, deviation := compare.Scatter(logs, math.Log(ratio))
	slower := map[int]time.Duration{}
	for i, level := range levels {
		f, took, usual := files[i], math.Log(float64(times[i].New)), time.Duration(math.Round(math.Exp(level)))
		above := took - level - max(middle, 0)
		// The last run is no part of a change if it was within the noise, or if most of the change came after it.
		if !f.isSlower() && f.Last < max(deviation/2, above/3) {
			f.Rose = id
		}
		if f.Streak == 0 {
			f.Drift = f.Rose != id
		}
		wasSuspect, noise := f.Streak > 0 && !f.isSlower(), max(fileDeviations*deviation, f.ownNoise(level))
		f.extendStreak(above, math.Log1p(limit/100), noise, times[i].New-usual >= leastAdded)
		switch {
		case f.isSlower():
			slower[i] = usual
		case f.Streak == 0 && wasSuspect: // so that was noise
			f.learn(level + f.Last)
			f.learn(took - middle)
		case f.Streak == 0:
			f.learn(took - middle)
		}
		f.Last = rounded(above)
	}
	return slower
}

// extendStreak takes how far a run is above the level, and how far the limit and the noise allow.
func (f *fileTime) extendStreak(above, limit, noise float64, matters bool) {
	switch past := above - limit; {
	case f.isSlower() && past > noise/fileDeviations: // so that the verdict does not flicker
	case past <= noise || !matters:
		f.Streak = 0
	case f.Streak > 0 && min(past, f.Last-limit) > 2*noise:
		f.Streak = slowRuns
	default:
		f.Streak++
	}
}

func (f *fileTime) learn(logarithm float64) {
	if len(f.First) < fileLevelRuns {
		f.First = append(f.First, rounded(logarithm))
	}
}

// ownNoise is for a file that varies more than the others. It is twice the second largest distance
// of its first times from its level, since one of them may be an accident.
func (f *fileTime) ownNoise(level float64) float64 {
	var largest, second float64
	for _, value := range f.First {
		distance := math.Abs(value - level)
		largest, second = max(largest, distance), max(second, min(largest, distance))
	}
	return 2 * second
}
