//go:build unix

package trace

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnExecutorThatLingersIsEndedWithItsChildren(t *testing.T) {
	dir := t.TempDir()
	script, fifo := filepath.Join(dir, "my executor"), filepath.Join(dir, "fifo")
	const text = "#!/bin/sh\nexec 3>\"${10}\"\nsleep 3600 &\necho '[ERROR] found'\necho '[ENDOFTRACE]'\nwait\n"
	if err := os.WriteFile(script, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mkfifo(fifo, 0o666); err != nil {
		t.Fatal(err)
	}
	// Reading ends only when the script and its child have both let go.
	released := make(chan error, 1)
	go func() {
		_, err := os.ReadFile(fifo)
		released <- err
	}()

	command, err := NewCommand(script, fifo)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := command.Run(t.Context(), nil); err != nil || got.Cause != "found" {
		t.Fatalf("got %v, %v", got, err)
	}
	if err := <-released; err != nil {
		t.Error(err)
	}
}
