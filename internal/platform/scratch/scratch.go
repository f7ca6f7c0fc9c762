// Package scratch names temporary files and directories after the process that makes them, so that a later run can remove
// what a killed one has left.
package scratch

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

// Name returns a new name. The caller may put a dot before it, and an extension after it.
func Name() string { return fmt.Sprintf("clew-%s-%d-%s", machine(), os.Getpid(), rand.Text()[:8]) }

var nameSyntax = regexp.MustCompile(`^\.?clew-([0-9a-f]{8})-([0-9]{1,9})-[A-Z2-7]{8}(\.[a-z]+)?$`)

// machine identifies the processes that can see this one's id. Hosts and containers may share a directory.
func machine() string {
	host, _ := os.Hostname()
	namespace, _ := os.Readlink("/proc/self/ns/pid") // Only Linux has one.
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(host+" "+namespace)))
}

// Sweep removes the entries of a directory that were named by a process of this machine which has ended.
// What it cannot remove, such as another user's, it leaves.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	here := machine()
	for _, entry := range entries {
		if parts := nameSyntax.FindStringSubmatch(entry.Name()); parts != nil && parts[1] == here && hasEnded(parts[2]) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

func hasEnded(pid string) bool {
	// Windows refuses to open a process that is gone, with this error. Unix finds out by the signal.
	const invalidParameter = syscall.Errno(87)
	id, _ := strconv.Atoi(pid)
	process, err := os.FindProcess(id)
	if err != nil {
		return errors.Is(err, invalidParameter)
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
