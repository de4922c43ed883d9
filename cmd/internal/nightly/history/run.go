package history

import (
	"cmp"
	"time"

	"github.com/batch/batch/cmd/internal/console"
)

// A Start is what is known of a run before it has any result. It is stored in started.json.
type Start struct {
	format
	Time    time.Time `json:"time"`
	Command string    `json:"command"`
	Label   string    `json:"label"`
	Version string    `json:"batch_version"`
	Kernel  string    `json:"kernel"`
	Host    string    `json:"host"`
	CPU     string    `json:"cpu"`
	Cores   int       `json:"cores"`
	// Machine is the name under which times are compared.
	Machine string `json:"machine"`
	Code
	// GitError is why git would not name the commit of a repository.
	GitError string `json:"git_error,omitempty"`
	// Flags are those that affect answers or time.
	Flags       []string `json:"flags"`
	MaxSlowdown *float64 `json:"max_slowdown,omitempty"`
	// BeganAfter is the last run that had finished when this one began.
	BeganAfter int `json:"began_after,omitempty"`
}

// A Record is what a run knows once it has finished. It is stored in run.json.
type Record struct {
	Start
	Verdict   Verdict `json:"verdict"`
	FileCount int     `json:"files"`
	// Counts has the number of findings of each kind that the run had when it ended.
	Counts map[FindingKind]int `json:"counts,omitempty"`
	Timing *Timing             `json:"timing,omitempty"`
	// Checked says that its rows were compared with expected answers.
	Checked bool `json:"checked"`
	// OvertakenBy is the last run that finished after this one began, if any did.
	OvertakenBy int `json:"overtaken_by,omitempty"`
	// Advice has what the run's command would do about the failures of some statuses.
	Advice map[string]console.Advice `json:"advice,omitempty"`
	// Checksums has the CRC-32 of the files that were written with it.
	Checksums map[string]uint32 `json:"crc32"`
}

// A Run is what a run's folder holds.
type Run struct {
	ID int
	Record
	Acceptance  *Acceptance // the last of them
	acceptances int
	// VerdictNow is the record's verdict after the acceptances. Only History.Runs fills it in.
	VerdictNow Verdict
	// Damage says which of its files cannot be trusted, if any.
	Damage string
	// leftState says that it has no record but a state, as after a kill between the two or a lost record.
	leftState bool
}

// isWhole reports whether a record has a verdict, and lists all the files of its run.
func (r *Record) isWhole() bool {
	hasVerdict := r.Verdict == Green || r.Verdict == Red
	if r.FormatVersion < formatVersion {
		return hasVerdict
	}
	// A run stores no state while an earlier one is damaged.
	return hasVerdict && r.lists(resultsFile) && r.lists(findingsFile) && (r.lists(stateFile(0)) || r.Counts[Damaged] > 0)
}

func (r *Record) lists(file string) bool {
	_, isListed := r.Checksums[file]
	return isListed
}

// IsFinished is false for a run that was read without a whole record. It is true of one that is being recorded.
func (r *Run) IsFinished() bool { return r.Verdict != NeverEnded }

// hasEnded is also true of a run whose record is damaged.
func (r *Run) hasEnded() bool { return r.IsFinished() || r.Damage != "" }

// isAdded reports whether the run came from a CSV, by history add. Only its stored command says so.
func (s *Start) isAdded() bool { return s.Command == "add" }

// isCheck reports whether its command compares answers, even if every row fails before that.
func (s *Start) isCheck() bool { return s.Command == "check" }

// isCountedHere reports whether its command did the counting, and so has the flags that decided the answers.
func (s *Start) isCountedHere() bool { return s.Command == "run" || s.isCheck() }

// looksForOrphans is false for a run that came from a CSV, which has no rows for them.
func (r *Run) looksForOrphans() bool { return r.Checked && !r.isAdded() }

func (r *Run) noteDamage(err error) {
	if err != nil {
		r.Damage = cmp.Or(r.Damage, err.Error())
	}
}
