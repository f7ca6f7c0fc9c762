// Package memlimit reads the limits that ulimit sets on this process's memory. A Go program that passes one cannot
// recover, so it has to stay clear of them. Only Linux enforces them, and only there are they read.
package memlimit

import (
	"fmt"
	"os"
	"strings"
)

// A Limit is one of the limits, in bytes.
type Limit struct {
	// Command is the one that sets it, such as "ulimit -v".
	Command    string
	Size, Free int64
}

// Remedy says how to lift a limit that is too low. A JVM alone reserves about 2 GB of addresses.
func (l Limit) Remedy() string {
	return fmt.Sprintf("raise %s, which is %d, to %d or more", l.Command, l.Size>>10, max(2*l.Size>>10, 4_000_000))
}

// Tightest returns the limit that leaves least room, and reports whether there is any.
func Tightest() (Limit, bool) {
	limits, _ := os.ReadFile("/proc/self/limits")
	status, _ := os.ReadFile("/proc/self/status")
	return tightest(string(limits), string(status))
}

func tightest(limits, status string) (least Limit, found bool) {
	for _, kind := range []struct{ command, limit, used string }{
		{"ulimit -v", "Max address space", "VmSize:"},
		{"ulimit -d", "Max data size", "VmData:"},
	} {
		size := numberAfter(limits, kind.limit)
		free := size - numberAfter(status, kind.used)<<10
		if size > 0 && (!found || free < least.Free) {
			least, found = Limit{kind.command, size, free}, true
		}
	}
	return least, found
}

// numberAfter returns 0 if the label is absent, or is followed by "unlimited".
func numberAfter(text, label string) (n int64) {
	_, rest, _ := strings.Cut(text, label)
	_, _ = fmt.Sscan(rest, &n)
	return n
}
