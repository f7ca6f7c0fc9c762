//go:build unix

package jvm

import (
	"syscall"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/testcase"
)

// A terminal sends Ctrl-C to a whole process group.
func TestJVMHasItsOwnProcessGroup(t *testing.T) {
	pid := start(t, javatest.Default(t)).jvm.Cmd.Process.Pid
	if group, err := syscall.Getpgid(pid); err != nil || group != pid {
		t.Errorf("process %d is in group %d (%v)", pid, group, err)
	}
}

func TestAJVMThatIsKilledIsCountedAndReplaced(t *testing.T) {
	w := start(t, javatest.Default(t))
	first := w.jvm
	if err := first.Cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	<-first.ended
	replay(t, w, ReplayOptions{}, expect("returned 0", call(effects, "stable", "(I)I", testcase.Int(0))))
	w.Close()
	if w.Kills() != 1 {
		t.Errorf("%d kills are counted, want only the one from outside", w.Kills())
	}
}
