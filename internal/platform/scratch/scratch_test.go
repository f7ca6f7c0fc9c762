package scratch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestSweepRemovesOnlyWhatAnEndedRunLeft(t *testing.T) {
	ended := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	left := fmt.Sprintf("clew-%s-%d-ABCDEFGH", machine(), ended.Process.Pid)
	stays := map[string]bool{
		left: false, "." + left + ".tmp": false, Name(): true, left + "-mine": true, "clew-12345": true,
		fmt.Sprintf("clew-00000000-%d-ABCDEFGH", ended.Process.Pid): true,
	}
	dir := t.TempDir()
	for name := range stays {
		if err := os.MkdirAll(filepath.Join(dir, name, "inner"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	Sweep(dir)
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s stays: %v, want %v", name, err == nil, want)
		}
	}
	if !nameSyntax.MatchString(Name()) {
		t.Errorf("%s would never be removed", Name())
	}
}
