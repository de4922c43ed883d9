package program

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	memoryInfo    = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
)

// A tree is a solver and the processes that it started: a job object. Windows kills them all
// when the job's handle closes, as it does however batch ends.
type tree struct {
	job     windows.Handle
	command *exec.Cmd
	// processes are those seen so far, by their ids. A handle keeps a peak readable after the end.
	processes map[uint32]windows.Handle
}

// startTree starts the solver suspended, so that it is in the job before it can start a child.
func startTree(r request, files [3]*os.File) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job: job, processes: map[uint32]windows.Handle{}, command: &exec.Cmd{
		Path: string(r.Path), Args: convert[string](r.Words), Env: convert[string](r.Environment),
		Stdin: files[0], Stdout: files[1], Stderr: files[2],
		SysProcAttr: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED},
	}}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// Without the second flag, a crash would wait for somebody to close its dialog.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = t.command.Start()
	}
	if err == nil {
		err = t.admit()
	}
	if err != nil {
		t.finish()
		return nil, err
	}
	return t, nil
}

// admit puts the suspended solver in the job and lets it run, or else kills it.
func (t *tree) admit() (err error) {
	t.open(uint32(t.command.Process.Pid))
	handleErr := t.command.Process.WithHandle(func(process uintptr) {
		err = windows.AssignProcessToJobObject(t.job, windows.Handle(process))
		if err != nil {
			return
		}
		status, _, _ := resumeProcess.Call(process)
		if status != 0 {
			err = windows.NTStatus(status)
		}
	})
	err = errors.Join(err, handleErr)
	if err != nil {
		_ = t.command.Process.Kill()
		_ = t.command.Wait()
	}
	return err
}

func (t *tree) open(id uint32) {
	if _, seen := t.processes[id]; seen {
		return
	}
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id)
	if err == nil {
		t.processes[id] = process
	}
}

// processLimits finds none, since each program brings the size of its stack.
func processLimits() capacity {
	return capacity{stack: math.MaxInt64, addresses: math.MaxInt64, cpuSeconds: math.MaxInt64}
}

// wait waits for the solver's first process.
func (t *tree) wait() ending {
	err := t.command.Wait()
	switch {
	case t.command.ProcessState == nil:
		return ending{Failure: err.Error()}
	case err == nil:
		return ending{}
	}
	code := int64(uint32(t.command.ProcessState.ExitCode()))
	if code > math.MaxUint16 { // the system's own codes are known by their hexadecimal digits
		return ending{Failure: fmt.Sprintf("exit code %#x", code), Code: code}
	}
	return ending{Failure: fmt.Sprint("exit code ", code), Code: code}
}

// sample returns the job's CPU time, and the peak of its largest process.
func (t *tree) sample(Limits) (used usage) {
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64 // in units of 100 ns
		_            [2]int64
		_            [4]uint32
	}
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		_, length uint32
		ids       [256]uintptr
	}
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicProcessIdList,
		uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	for _, id := range list.ids[:min(int(list.length), len(list.ids))] {
		t.open(uint32(id))
	}
	for _, process := range t.processes {
		var counters struct { // PROCESS_MEMORY_COUNTERS
			_              [2]uint32
			peakWorkingSet uintptr
			_              [7]uintptr
		}
		_, _, _ = memoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
		used.Peak = max(used.Peak, int64(counters.peakWorkingSet))
	}
	used.CPU = time.Duration(accounts.user+accounts.kernel) * 100
	return used
}

func (t *tree) kill() { _ = windows.TerminateJobObject(t.job, 1) }

// finish ends what the solver left behind, and returns the usage of the whole tree.
func (t *tree) finish() usage {
	used := t.sample(Limits{})
	t.kill()
	for _, process := range t.processes {
		_ = windows.CloseHandle(process)
	}
	_ = windows.CloseHandle(t.job)
	return used
}
