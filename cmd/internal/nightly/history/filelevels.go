package history

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
)

// A file is slower once it is past the limit by fileDeviations of noise in slowRuns runs on end,
// or in one run fewer if it is twice as far out. The bar is high, since there are thousands of files.
const fileDeviations, slowRuns = 4, 3

// fileLevelRuns is how many first times make a file's level.
const fileLevelRuns = 7

// leastAdded is the time that a slower file must have gained. A cold cache can cost less, run after run.
const leastAdded = time.Millisecond

// A Slow is one file's own slowdown.
type Slow struct {
	Since       int // 0 unless the file is slower
	Level, Time time.Duration
}

// A fileLevel follows the time of one file that is long enough to measure.
type fileLevel struct {
	key results.Key
	// first has the logarithms of its first times in nanoseconds, without what the whole run did.
	first []float64
	// last is the logarithm of its last time over its level, which it left in the run rose.
	last float64
	rose int
	// streak counts the runs on end in which it was past the bar, up to slowRuns.
	streak int
}

// fileLevels are those of one machine and clock.
type fileLevels struct {
	files []*fileLevel
	byKey map[results.Key]*fileLevel
}

func (l *fileLevels) put(f *fileLevel) {
	if l.byKey == nil {
		l.byKey = map[results.Key]*fileLevel{}
	}
	l.files, l.byKey[f.key] = append(l.files, f), f
}

// of returns a file's level, which it gives one if it has none.
func (l *fileLevels) of(key results.Key) *fileLevel {
	if l.byKey[key] == nil {
		l.put(&fileLevel{key: key})
	}
	return l.byKey[key]
}

// forget is for a file whose puzzle is another now.
func (l *fileLevels) forget(key results.Key) {
	if f := l.byKey[key]; f != nil {
		*f = fileLevel{key: key}
	}
}

// inherit makes the files that are slower by another clock stay so, until a run is within the limit.
func (l *fileLevels) inherit(other *fileLevels) {
	for _, slow := range other.files {
		if slow.streak == slowRuns {
			f := l.of(slow.key)
			f.streak, f.rose = slowRuns, slow.rose
		}
	}
}

// add judges a run's times against a limit in percent, and returns the files that are slower. ratio
// is the whole run's. What slowed with the whole run is not the file's own.
func (l *fileLevels) add(id int, times compare.Times, ratio, limit float64) map[results.Key]Slow {
	type sample struct {
		*fileLevel
		time  time.Duration
		level float64
	}
	var samples []sample
	var logs []float64
	for _, t := range times {
		if t.New < compare.LongEnough && l.byKey[t.Key] == nil {
			continue
		}
		f := l.of(t.Key)
		if f.first == nil {
			f.first = []float64{math.Log(float64(t.Old))}
		}
		s := sample{f, t.New, median(f.first)}
		if samples = append(samples, s); math.Exp(s.level) >= float64(compare.LongEnough) {
			logs = append(logs, math.Log(float64(t.New))-s.level)
		}
	}
	middle, deviation := compare.Scatter(logs, math.Log(ratio))
	slower, bar := map[results.Key]Slow{}, math.Log1p(limit/100)
	for _, s := range samples {
		took, level := math.Log(float64(s.time)), time.Duration(math.Round(math.Exp(s.level)))
		above := took - s.level - max(middle, 0)
		// The last run is no part of a change if it was within the noise, or if most of the change came after it.
		if s.streak < slowRuns && s.last < max(deviation/2, above/3) {
			s.rose = id
		}
		wasSuspect := 0 < s.streak && s.streak < slowRuns
		s.extendStreak(above, bar, max(fileDeviations*deviation, s.ownNoise(s.level)), s.time-level >= leastAdded)
		switch {
		case s.streak == slowRuns:
			slower[s.key] = Slow{s.rose, level, s.time}
		case s.streak == 0 && wasSuspect: // so that was noise
			s.learn(s.level+s.last, took-middle)
		case s.streak == 0:
			s.learn(took - middle)
		}
		s.last = above
	}
	return slower
}

// extendStreak takes how far a run is above the level, and how far the limit and the noise allow.
func (f *fileLevel) extendStreak(above, limit, noise float64, matters bool) {
	switch past := above - limit; {
	case f.streak == slowRuns && past > noise/fileDeviations: // so that the verdict does not flicker
	case past <= noise || !matters:
		f.streak = 0
	case f.streak > 0 && min(past, f.last-limit) > 2*noise:
		f.streak = slowRuns
	default:
		f.streak++
	}
}

func (f *fileLevel) learn(times ...float64) {
	f.first = append(f.first, times[:min(len(times), max(0, fileLevelRuns-len(f.first)))]...)
}

// ownNoise is for a file that varies more than the others. It is twice the second largest distance
// of its first times from its level, since one of them may be an accident.
func (f *fileLevel) ownNoise(level float64) float64 {
	var largest, second float64
	for _, value := range f.first {
		distance := math.Abs(value - level)
		largest, second = max(largest, distance), max(second, min(largest, distance))
	}
	return 2 * second
}

var fileLevelColumns = []string{"file", "solver", "first", "last", "rose", "streak"}

// encode gives logarithms in thousandths.
func (l *fileLevels) encode() []byte {
	thousandths := func(value float64) int { return int(math.Round(1000 * value)) }
	return encodeTable(fileLevelColumns, l.files, func(f *fileLevel) (results.Key, []string) {
		first := make([]int, len(f.first))
		for i, value := range f.first {
			first[i] = thousandths(value)
		}
		return f.key, []string{joinNumbers(first, " "), strconv.Itoa(thousandths(f.last)), strconv.Itoa(f.rose), strconv.Itoa(f.streak)}
	})
}

// readFileLevels returns those of a level. If their run has been deleted, and no file was slower in
// it, they start again from the reference times.
func (h *History) readFileLevels(of level) (*fileLevels, error) {
	l := &fileLevels{}
	if of.FileLevels == 0 {
		return l, nil
	}
	if _, err := os.Stat(h.path(of.FileLevels, "")); err != nil && of.SlowFiles == 0 {
		return l, nil
	}
	return l, readTable(h.path(of.FileLevels, fileLevelsFile), len(fileLevelColumns), func(key results.Key, cells []string) {
		f := &fileLevel{key: key, last: float64(number(cells[1])) / 1000, rose: number(cells[2]), streak: number(cells[3])}
		for word := range strings.FieldsSeq(cells[0]) {
			f.first = append(slices.Grow(f.first, fileLevelRuns-len(f.first)), float64(number(word))/1000)
		}
		l.put(f)
	})
}
