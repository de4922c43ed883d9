package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/batch/batch/cmd/internal/console/shell"
	"github.com/batch/batch/cmd/internal/nightly/compare"
	"github.com/batch/batch/pipeline"
)

// A machine has its own levels, since times are compared only between the runs of one.
//
// Its fields are a stored format: see State.
type machine struct {
	Name      string
	Wall, CPU level
	// SlowerSince is 0 unless its last timed run left the job, or one of its files, slower.
	SlowerSince int
}

func (s *State) indexOfMachine(name string) int {
	if i := slices.IndexFunc(s.Machines, func(m *machine) bool { return m.Name == name }); i >= 0 {
		return i
	}
	s.Machines = append(s.Machines, &machine{Name: name})
	return len(s.Machines) - 1
}

// slowerMachines returns those on which a slowdown stands, apart from one.
func (s *State) slowerMachines(except string) []*machine {
	isOther := func(m *machine) bool { return m.SlowerSince == 0 || m.Name == except }
	return slices.DeleteFunc(slices.Clone(s.Machines), isOther)
}

// forgetTimes keeps only the noise, which is each machine's own.
func (s *State) forgetTimes() {
	for _, m := range s.Machines {
		*m = machine{Name: m.Name, Wall: m.Wall.restarted(), CPU: m.CPU.restarted()}
	}
	for _, f := range s.Files {
		f.forgetTimes()
	}
}

func (m *machine) level(clock compare.Clock) *level {
	if clock == compare.CPU {
		return &m.CPU
	}
	return &m.Wall
}

func (on *onMachine) time(clock compare.Clock) *fileTime {
	if clock == compare.CPU {
		return &on.CPU
	}
	return &on.Wall
}

// followTime compares the run with the level of its machine, or starts that level. It goes by CPU
// time if the run and the level both have that.
func (st *step) followTime(known []pair, rows []pipeline.Row) {
	hasCPU, yardstick := compare.ClockOf(rows) == compare.CPU, compare.Yardstick(rows)
	m := st.machine()
	isFirst := m.Wall.Run == 0 && m.CPU.Run == 0
	switch slower := st.state.slowerMachines(m.Name); {
	case isFirst && len(slower) > 0:
		detail := fmt.Sprintf("the job was last seen slower on another machine (%s), and this one (%s) has no "+
			"level that could show a recovery", slower[0].Name, m.Name)
		finding := Finding{Kind: Slower, Since: slower[0].SlowerSince, Detail: detail, Red: st.run.MaxSlowdown != nil}
		st.findings = append(st.findings, finding)
	case hasCPU && m.CPU.Run != 0:
		st.run.Timing, _ = st.measure(compare.CPU, known, yardstick)
	default:
		st.carryOverToWall()
		byWall, isSuspect := st.measure(compare.Wall, known, 0)
		// A level of CPU times must not start from a run that the wall times show to be slow.
		st.run.Timing = byWall
		if hasCPU && !isSuspect {
			byCPU, _ := st.measure(compare.CPU, known, yardstick)
			if isFirst || byWall == nil {
				st.run.Timing = byCPU
			}
		}
	}
}

// carryOverToWall makes what is slower by CPU time stay so in a run without that, until it is within the limit.
func (st *step) carryOverToWall() {
	m := st.machine()
	m.Wall.keepSlower(m.CPU.SlowerSince)
	for _, f := range st.state.Files {
		if on := f.on(st.machineIndex); on.CPU.isSlower() {
			on.Wall.Streak, on.Wall.Rose = slowRuns, on.CPU.Rose
		}
	}
}

// measure puts the run into the level of one clock. The timing is nil if no file could be compared.
// isSuspect says that the run is not known to be within the limit.
func (st *step) measure(clock compare.Clock, known []pair, yardstick time.Duration) (timing *Timing, isSuspect bool) {
	l := st.machine().level(clock)
	isFirst := l.Run == 0
	if isFirst {
		l.Flags, l.Yardstick = st.run.Flags, yardstick
		st.addReferences(clock, known, 1)
	}
	pace := compare.Pace(l.Yardstick, yardstick)
	times, timed, timedOut := make(compare.Times, 0, len(known)), make([]pair, 0, len(known)), 0
	for _, p := range known {
		old, reference := p.file.baseline(), p.file.on(st.machineIndex).time(clock).Reference.duration()
		switch took := compare.Scaled(clock.Of(p.row), 1/pace); {
		case reference == 0 || !compare.SameWork(&old, p.row):
		case p.row.Status == pipeline.Timeout:
			timedOut++
		case p.row.Status.Good() && took > 0:
			times = append(times, compare.Timed{Row: p.row, Old: reference, New: took})
			timed = append(timed, p)
		}
	}
	if len(times) == 0 {
		st.addReferences(clock, known, pace)
		return nil, false
	}
	timing = l.add(st.run.ID, times, st.run.MaxSlowdown)
	timing.Clock, timing.Pace, timing.TimedOut = clock, rounded(pace), timedOut
	if !isFirst {
		isSuspect = st.findSlower(timing, times, timed)
	}
	st.addReferences(clock, known, pace*times.Typical())
	return timing, isSuspect || timing.isPastLimit()
}

// findSlower reports the slowdown of the run and those of its files, and whether a file may be slower.
func (st *step) findSlower(t *Timing, times compare.Times, timed []pair) (isSuspect bool) {
	m, files := st.machine(), make([]*fileTime, len(timed))
	for i, p := range timed {
		files[i] = p.file.on(st.machineIndex).time(t.Clock)
	}
	hadLevels := slices.ContainsFunc(files, func(f *fileTime) bool { return f.First != nil })
	levels := followFileTimes(st.run.ID, files, times, t.Typical.Ratio, t.Limit)
	isNamed := map[*pipeline.Row]bool{}
	for i, f := range files {
		// One run past the bar is usually noise, but the files' first run has no other to show that.
		isSuspect = isSuspect || f.Streak > 1 || f.Streak == 1 && !hadLevels
		if f.isSlower() {
			slow := compare.Timed{Old: levels[i], New: times[i].New}
			st.report(timed[i].file, Finding{
				Kind: Slower, Since: f.Rose, Estimated: f.Drift, Detail: slow.Detail(),
				Red: t.Enforced, Level: slow.Old,
			})
			isNamed[timed[i].row] = true
		}
	}
	m.SlowerSince = t.SlowerSince
	if t.SlowerSince != 0 {
		var notes []string
		if flags := m.level(t.Clock).Flags; !slices.Equal(flags, st.run.Flags) {
			then, now := cmp.Or(shell.Command(flags...), "no flags"), cmp.Or(shell.Command(st.run.Flags...), "no flags")
			notes = append(notes, "The baseline was timed with "+then+", and this run with "+now+".")
		}
		for _, cause := range times.SlowedMost(1 + t.Limit/100) {
			if t.Total.SlowerSince != 0 && !isNamed[cause.Row] {
				notes = append(notes, cause.Name()+": "+cause.Detail())
			}
		}
		st.findings = append(st.findings, Finding{
			Kind: Slower, Since: t.SlowerSince, Estimated: t.isDrift(), Detail: t.describeSlowdown(), Notes: notes,
			OrEarlier: t.Total.OrEarlier || t.Typical.OrEarlier, Red: t.Enforced,
		})
	}
	for _, f := range st.state.Files { // also those that had no time in this run
		if own := f.on(st.machineIndex).time(t.Clock); own.isSlower() {
			m.SlowerSince = cmp.Or(m.SlowerSince, own.Rose)
		}
	}
	return isSuspect
}

// addReferences gives a first time to each file that lacks one, and whose row is as the baseline's. The
// times are divided by slowdown, or files that join in a slow run would make that the usual speed.
func (st *step) addReferences(clock compare.Clock, known []pair, slowdown float64) {
	for _, p := range known {
		own := p.file.on(st.machineIndex).time(clock)
		if own.Reference != 0 || !p.row.Status.Good() || p.file.Answer != p.row.Answer {
			continue
		}
		if old := p.file.baseline(); compare.SameWork(&old, p.row) {
			own.Reference = ticksOf(compare.Scaled(clock.Of(p.row), 1/slowdown))
		}
	}
}
