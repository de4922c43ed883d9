package clock

import (
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = sync.OnceValue(func() int64 { return query(kernel32.NewProc("QueryPerformanceFrequency")) })
)

// Now reads the performance counter, since Go's own clock ticks only about once a millisecond here.
func Now() time.Duration {
	ticks, perSecond := query(counter), frequency()
	seconds, rest := time.Duration(ticks/perSecond), time.Duration(ticks%perSecond)
	return seconds*time.Second + rest*time.Second/time.Duration(perSecond)
}

func query(procedure *windows.LazyProc) (value int64) {
	_, _, _ = procedure.Call(uintptr(unsafe.Pointer(&value))) // neither can fail since Windows XP
	return value
}
