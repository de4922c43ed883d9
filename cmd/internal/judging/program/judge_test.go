package program

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/batch/batch/pipeline"
)

// The test binary stands in for a solver, whose arguments are the things that it does.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "act" {
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
		os.Exit(m.Run())
	}
	for _, step := range os.Args[2:] {
		act(step)
	}
	fmt.Println(28)
}

var held []byte

func act(step string) {
	switch verb, object, _ := strings.Cut(step, "="); verb {
	case "sleep":
		duration, _ := time.ParseDuration(object)
		time.Sleep(duration)
	case "spin":
		for {
			runtime.Gosched()
		}
	case "hold":
		mebibytes, _ := strconv.Atoi(object)
		held = bytes.Repeat([]byte{1}, mebibytes<<20)
	case "child":
		_ = exec.Command(os.Args[0], append([]string{"act"}, strings.Split(object, ",")...)...).Start()
	case "hang-once":
		if os.Mkdir(object, 0o777) == nil {
			time.Sleep(time.Hour)
		}
	case "input-size":
		info, _ := os.Stdin.Stat()
		fmt.Print(info.Size())
	}
}

func prepare(t testing.TB, spec Spec, limits Limits) *Solver {
	t.Helper()
	runner := new(Runner)
	t.Cleanup(runner.Close)
	solver, err := runner.Prepare(t.Context(), spec, limits)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func judge(t testing.TB, solver *Solver, want pipeline.Status) Verdict {
	t.Helper()
	v, err := solver.Judge(t.Context(), []byte("20 8\n"), "28")
	if err != nil || v.Status != want {
		t.Fatalf("got %+v, %v; want %s", v, err, want)
	}
	return v
}

func actor(t *testing.T, steps string, limits Limits) *Solver {
	t.Parallel()
	return prepare(t, Spec{Command: "'" + os.Args[0] + "' act " + steps}, limits)
}

func needsSampling(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("this system measures a solver only when it has ended")
	}
}

func TestWaitingIsNoCPUTime(t *testing.T) {
	if v := judge(t, actor(t, "sleep=1200ms", Limits{CPU: time.Second}), pipeline.OK); v.Wall < time.Second {
		t.Errorf("it took %v", v.Wall)
	}
}

func TestCPULimitCoversChildren(t *testing.T) {
	needsSampling(t)
	v := judge(t, actor(t, "child=spin sleep=1h", Limits{CPU: 200 * time.Millisecond}), pipeline.Timeout)
	if v.CPU <= 200*time.Millisecond || v.Retried || v.Message != "more than 200ms of CPU time" {
		t.Errorf("got %+v", v)
	}
}

func TestMemoryLimitStopsTheSolver(t *testing.T) {
	needsSampling(t)
	v := judge(t, actor(t, "hold=120 sleep=1h", Limits{Memory: 100 << 20}), pipeline.Memory)
	if v.Peak <= 100<<20 || v.Message != "more than 100 MiB of memory" {
		t.Errorf("got %+v", v)
	}
}

func TestMemoryLimitAddsUpChildren(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system goes by the largest process")
	}
	judge(t, actor(t, "child=hold=60,sleep=1h hold=60 sleep=1h", Limits{Memory: 110 << 20}), pipeline.Memory)
}

func TestPeakIsTheSolversOwn(t *testing.T) {
	if _, err := exec.LookPath("echo"); err != nil {
		t.Skip("needs echo")
	}
	ballast := bytes.Repeat([]byte{1}, 200<<20)
	large := actor(t, "hold=120", Limits{})
	small, err := large.runner.Prepare(t.Context(), Spec{Command: "echo 28"}, Limits{Memory: 100 << 20})
	if err != nil {
		t.Fatal(err)
	}
	if v := judge(t, large, pipeline.OK); v.Peak < 120<<20 {
		t.Errorf("a solver that held 120 MiB has a peak of %d bytes", v.Peak)
	}
	if v := judge(t, small, pipeline.OK); v.Peak == 0 {
		t.Error("echo has no peak")
	}
	runtime.KeepAlive(ballast)
}

func TestRunThatHardlyRanIsTriedOnceMore(t *testing.T) {
	t.Run("and passes", func(t *testing.T) {
		steps := "'hang-once=" + filepath.Join(t.TempDir(), "hung") + "'"
		if v := judge(t, actor(t, steps, Limits{Wall: 2 * time.Second}), pipeline.OK); !v.Retried {
			t.Errorf("got %+v", v)
		}
	})
	t.Run("and fails", func(t *testing.T) {
		v := judge(t, actor(t, "sleep=1h", Limits{Wall: time.Second}), pipeline.Timeout)
		if !v.Retried || !strings.HasPrefix(v.Message, "no answer within 1s, twice") {
			t.Errorf("got %+v", v)
		}
	})
}

func TestInputIsAFile(t *testing.T) {
	if v := judge(t, actor(t, "input-size", Limits{}), pipeline.Wrong); v.Answer != "528" {
		t.Errorf("got %+v, want the 5 bytes of the input before the 28", v)
	}
}

func TestOutputMustBeWhatAJudgeAccepts(t *testing.T) {
	for output, want := range map[string]string{
		"28": "", " \t28 \r\n\n": "",
		"028": "no leading zeros", "\ufeff28": "only digits", "28\u00a0": "only digits", "28\x00": "only digits",
		"28\x1a":        "only digits",
		utf16("28\r\n"): "only digits", "+28": "not a number", "28.0": "not a number", "28 28": "not a number",
		"２８": "not a number",
	} {
		v := new(Solver).verdictOn(outcome{Stdout: []byte(output)}, "28")
		if (v.Status == pipeline.OK) != (want == "") || !strings.Contains(v.Message, want) {
			t.Errorf("%q: got %+v, want %q", output, v, want)
		}
	}
}

func TestCombine(t *testing.T) {
	ok := func(took time.Duration) Verdict {
		return Verdict{Status: pipeline.OK, Wall: 10 * took, CPU: took, Peak: int64(took)}
	}
	crash := Verdict{Status: pipeline.Crash, Message: "exit code 3"}
	for _, c := range []struct {
		tries []Verdict
		want  Verdict
	}{
		{[]Verdict{ok(9), ok(1), ok(2)}, Verdict{Status: pipeline.OK, Wall: 20, CPU: 2, Peak: 9}},
		{[]Verdict{ok(1), crash, ok(1), ok(1), crash},
			Verdict{Status: pipeline.Crash, Message: "failed 2 of 5 tries: exit code 3"}},
		{[]Verdict{crash, crash}, crash},
	} {
		if got := Combine(c.tries); !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

// BenchmarkOwnCost runs a program that does nothing, in turn bare and as a solver with limits.
func BenchmarkOwnCost(b *testing.B) {
	solver := prepare(b, Spec{Command: "echo 28"}, Limits{CPU: time.Second, Wall: time.Minute, Memory: 1 << 30})
	var bare, judged time.Duration
	for b.Loop() {
		start := time.Now()
		if err := exec.Command(solver.path, "28").Run(); err != nil {
			b.Fatal(err)
		}
		between := time.Now()
		judge(b, solver, pipeline.OK)
		bare, judged = bare+between.Sub(start), judged+time.Since(between)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare.Seconds()*1000/float64(b.N), "bare-ms/run")
	b.ReportMetric((judged-bare).Seconds()*1000/float64(b.N), "own-ms/run")
}
