package history

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/cmd/internal/output/results"
	"github.com/batch/batch/pipeline"
)

// judgeTime compares the run with the level of its machine, or starts that level. It goes by CPU
// time if the run and the level both have that.
func (j *judgement) judgeTime(maxSlowdown *float64) error {
	wall, cpu := j.State.Levels[j.Machine], j.State.CPULevels[j.Machine]
	hasCPU := compare.ClockOf(j.rows) == compare.CPU
	if hasCPU && cpu.Run != 0 {
		return j.judgeBy(compare.CPU, cpu, maxSlowdown)
	}
	if wall.Run != 0 || !hasCPU {
		if err := j.judgeBy(compare.Wall, wall.slowerSince(cpu.SlowerSince), maxSlowdown); err != nil {
			return err
		}
	}
	// A level of CPU times must not start from a run that the wall times show to be slow.
	if !hasCPU || j.isSuspect {
		return nil
	}
	byWall := j.Timing
	if err := j.judgeBy(compare.CPU, cpu, maxSlowdown); err != nil || byWall != nil {
		j.Timing = byWall
		return err
	}
	// The same first run stands for later ones that have no CPU time.
	if cpu = j.State.CPULevels[j.Machine]; wall.Run == 0 && cpu.Run != 0 {
		wall.Run, wall.Times, wall.Flags, wall.Total.First, wall.Typical.First = cpu.Run, cpu.Times, cpu.Flags, []float64{0}, []float64{0}
		j.State.Levels[j.Machine] = wall
	}
	return nil
}

// judgeBy puts the run into the level of one clock.
func (j *judgement) judgeBy(clock compare.Clock, l level, maxSlowdown *float64) (err error) {
	h, isFirst := j.history, l.Run == 0
	reference, damage := h.readBaseline(l.Times, j.rows)
	files, lost := h.readFileLevels(l)
	if damage = cmp.Or(damage, lost); damage != nil {
		j.addDamage("times", damage, maxSlowdown != nil)
		j.isSuspect = true
		return nil
	}
	pace := 1.0
	if clock == compare.CPU {
		yardstick := compare.Yardstick(j.rows)
		if isFirst {
			l.Yardstick = yardstick
		}
		pace = compare.Pace(l.Yardstick, yardstick)
	} else if byCPU, err := h.readFileLevels(j.State.CPULevels[j.Machine]); err == nil {
		files.inherit(byCPU)
	}
	if isFirst {
		l.Flags = j.Flags
		j.addReferences(reference, &fileLevels{}, clock, 1)
	}
	times := make(compare.Times, 0, len(j.rows))
	for i := range j.rows {
		if old := reference.row(results.KeyOf(&j.rows[i])); old != nil {
			times.Add(old, &j.rows[i], clock, pace)
		}
	}
	slowdown := pace
	if len(times) > 0 {
		l, j.Timing = l.add(j.ID, times, maxSlowdown)
		j.Timing.Clock, j.Timing.Pace, j.isSuspect = clock, rounded(pace), j.Timing.isPastLimit()
		var slower map[results.Key]Slow
		if !isFirst {
			slower = files.add(j.ID, times, j.Timing.Typical.Ratio, j.Timing.Limit)
			l.SlowFiles = len(slower)
			// One run past the bar is usually noise, but the files' first run has no other to show that.
			isSuspect := func(f *fileLevel) bool { return f.streak > 1 || f.streak == 1 && l.FileLevels == 0 }
			j.isSuspect = j.isSuspect || slices.ContainsFunc(files.files, isSuspect)
		}
		slowdown *= times.Typical()
		if j.Timing.SlowerSince != 0 {
			others := slices.DeleteFunc(slices.Clone(times), func(t compare.Timed) bool { return slower[t.Key].Since != 0 })
			j.Findings = append(j.Findings, j.slowerFinding(others, reference, l.Flags))
		}
		j.addSlowFiles(slower)
	}
	if len(times) < len(j.rows) {
		j.addReferences(reference, files, clock, slowdown)
	}
	if len(files.files) > 0 {
		if _, err := writeCompressed(h.path(j.ID, fileLevelsFile), files.encode()); err != nil {
			return err
		}
		l.FileLevels = j.ID
	}
	l.Times, err = h.storeBaseline(reference, l.Times, timesKind+"-"+string(clock), j.version)
	j.State.levelsBy(clock)[j.Machine] = l
	return err
}

// addReferences gives a first time to each file of the baseline that lacks one for its puzzle. The
// times are divided by slowdown, or files that join in a slow run would make that the usual speed.
func (j *judgement) addReferences(reference *baseline, files *fileLevels, clock compare.Clock, slowdown float64) {
	for i := range j.rows {
		row, key := &j.rows[i], results.KeyOf(&j.rows[i])
		if old := reference.row(key); !row.Status.Good() || clock.Of(row) == 0 || old != nil && clock.Of(old) > 0 && compare.SameWork(old, row) {
			continue
		}
		if known := j.known.row(key); known != nil && known.Answer == row.Answer {
			kept := reference.put(row)
			kept.Solve, kept.CPU, kept.Read = compare.Scaled(row.Solve, 1/slowdown), compare.Scaled(row.CPU, 1/slowdown), row.Read
			files.forget(key)
		}
	}
}

func (j *judgement) addSlowFiles(slower map[results.Key]Slow) {
	for i := 0; i < len(j.troubles) && len(slower) > 0; i++ {
		j.troubles[i].Slow = slower[j.troubles[i].Key]
		delete(slower, j.troubles[i].Key)
	}
	for i := 0; i < len(j.rows) && len(slower) > 0; i++ {
		if key := results.KeyOf(&j.rows[i]); slower[key].Since != 0 {
			j.troubles = append(j.troubles, Trouble{Key: key, Slow: slower[key]})
		}
	}
}

func (j *judgement) slowerFinding(times compare.Times, reference *baseline, levelFlags []string) Finding {
	t := j.Timing
	finding := Finding{Kind: Slower, Since: t.SlowerSince, Detail: t.describe(), Red: t.Enforced}
	if !slices.Equal(levelFlags, j.Flags) {
		finding.Notes = append(finding.Notes, fmt.Sprintf("The baseline was timed with %s, and this run with %s.", describeFlags(levelFlags), describeFlags(j.Flags)))
	}
	// This is only a hint. As a rule, it would hide a change that slows all of batch.
	if reads := readTimes(reference, j.rows); t.Clock == compare.Wall && len(reads) > 0 && reads.Typical() > 1+t.Limit/100 {
		finding.Notes = append(finding.Notes, fmt.Sprintf("Reading the files took %.2f× as long too, so the machine itself may have been slower.", reads.Typical()))
	}
	for _, file := range times.SlowedMost(1 + t.Limit/100) {
		finding.Notes = append(finding.Notes, file.Key.String()+": "+file.Detail())
	}
	return finding
}

func readTimes(reference *baseline, rows []pipeline.Row) (reads compare.Times) {
	for i := range rows {
		if old := reference.row(results.KeyOf(&rows[i])); old != nil && old.Read > 0 && rows[i].Read > 0 {
			reads = append(reads, compare.Timed{Old: old.Read, New: rows[i].Read})
		}
	}
	return reads
}

func describeFlags(flags []string) string { return cmp.Or(shell.Command(flags...), "no flags") }
