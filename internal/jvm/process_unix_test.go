//go:build unix

package jvm

import (
	"syscall"
	"testing"

	"clew/internal/java/javatest"
)

// A terminal sends Ctrl-C to a whole process group.
func TestJVMHasItsOwnProcessGroup(t *testing.T) {
	pid := start(t, javatest.Default(t)).jvm.Cmd.Process.Pid
	if group, err := syscall.Getpgid(pid); err != nil || group != pid {
		t.Errorf("process %d is in group %d (%v)", pid, group, err)
	}
}
