//go:build !darwin && !windows

package history

import (
	"os"
	"regexp"
)

// cpuModel is empty without Linux's /proc. An Arm CPU has a part number in place of a name.
func cpuModel() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`(?m)^(?:model name|CPU part)\s*: (.*\S)`).FindSubmatch(info); model != nil {
		return string(model[1])
	}
	return ""
}
