package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// interrupt signals Clew's process group, as a terminal does, and checks that Clew exits with 130
// and that its children end with it. It adds a line "child: NAME" to stdout for each of them.
func interrupt(ts *testscript.TestScript, args []string) {
	cmd := exec.Command(ts.Getenv("CLEW"), args[1:]...)
	cmd.Dir, cmd.Stdout = ts.MkAbs("."), ts.Stdout()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "JAVA_HOME", "CLEW_CACHE"} {
		cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
	}
	stderr, err := cmd.StderrPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	// The search has no end of its own, so a fault would otherwise hang the test.
	defer time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()

	var children map[string]string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		fmt.Fprintln(ts.Stderr(), lines.Text())
		if children == nil && strings.Contains(lines.Text(), args[0]) {
			children = childrenOf(cmd.Process.Pid)
			ts.Check(syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
		}
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		ts.Fatalf("the run ended with %v, want exit code 130", err)
	}
	for dir, name := range children {
		fmt.Fprintln(ts.Stdout(), "child:", name)
		if !ends(dir) {
			ts.Fatalf("%s (%s) outlived Clew", name, dir)
		}
	}
}

// ends reports whether a process is gone or dead. The system may take a while to free one that was killed.
func ends(dir string) bool {
	for start := time.Now(); time.Since(start) < 10*time.Second; time.Sleep(10 * time.Millisecond) {
		if status, err := os.ReadFile(filepath.Join(dir, "status")); err != nil || strings.Contains(string(status), "\nState:\tZ") {
			return true
		}
	}
	return false
}

// childrenOf maps the /proc directory of each child of a process to the child's name.
func childrenOf(parent int) map[string]string {
	children := map[string]string{}
	files, _ := filepath.Glob("/proc/[0-9]*/status") // The pattern is well formed.
	for _, file := range files {
		status, err := os.ReadFile(file)
		if err == nil && strings.Contains(string(status), "\nPPid:\t"+strconv.Itoa(parent)+"\n") {
			children[filepath.Dir(file)] = strings.Fields(string(status))[1]
		}
	}
	return children
}
