package program

import (
	"os"
	"os/exec"

	"golang.org/x/sys/windows"
)

// A tree is a solver and the processes that it started: a job object.
type tree struct {
	job    windows.Handle
	leader *os.Process
}

func startTree(command *exec.Cmd) (tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return tree{}, err
	}
	t := tree{job: job}
	if err := command.Start(); err != nil {
		t.release()
		return tree{}, err
	}
	t.leader = command.Process
	// This fails if the solver has ended already. If it fails otherwise, the leader can still be killed.
	_ = t.leader.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return t, nil
}

func (t tree) killRunning() {
	t.killLeftovers()
	_ = t.leader.Kill()
}

func (t tree) killLeftovers() { _ = windows.TerminateJobObject(t.job, 1) }

func (t tree) release() { _ = windows.CloseHandle(t.job) }
