package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// A tree follows a process and its descendants through /proc. It goes by parent, not by process group,
// because Clew gives the JVM and the solver groups of their own. A member stays one when its parent ends.
// Where there is no /proc, a tree is empty.
type tree struct {
	root    int
	members map[int]bool // every live process seen so far: true in the tree, false outside it
}

func newTree(root int) *tree { return &tree{root: root} }

// sample updates the tree and returns the sum of its resident memory in bytes. It reads a process outside
// the tree only once, so that sampling takes little from the tool.
func (t *tree) sample() int64 {
	var pages int64
	members := make(map[int]bool, len(t.members))
	parents := map[int]int{} // of the newcomers
	for _, pid := range listProcesses() {
		member, known := t.members[pid]
		if known && !member {
			members[pid] = false
			continue
		}
		status, ok := readStatus(pid)
		switch {
		case !ok:
		case known:
			members[pid] = true
			pages += status.pages
		default:
			// Its memory counts from the next sample on: between fork and exec it shows its parent's.
			parents[pid] = status.parent
		}
	}
	for pid := range parents {
		members[pid] = t.descends(pid, parents)
	}
	t.members = members
	return pages * int64(os.Getpagesize())
}

func (t *tree) descends(pid int, parents map[int]int) bool {
	for range len(parents) + 1 {
		if pid == t.root || t.members[pid] {
			return true
		}
		pid = parents[pid]
	}
	return false
}

// alive tells whether any member still runs.
func (t *tree) alive() bool {
	t.sample()
	for _, member := range t.members {
		if member {
			return true
		}
	}
	return false
}

// kill ends the members of the latest sample.
func (t *tree) kill() {
	for pid, member := range t.members {
		if !member {
			continue
		}
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill() // it fails only if the process has ended
		}
	}
}

func listProcesses() []int {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0) // a partial list is a partial sample
	var pids []int
	for _, name := range names {
		if name[0] < '0' || name[0] > '9' {
			continue
		}
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

type status struct {
	parent int
	pages  int64 // resident
}

// readStatus reports false for a process that has ended, even if nobody has waited for it yet.
func readStatus(pid int) (status, bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return status{}, false
	}
	// Field 2 of proc_pid_stat(5) is a name in brackets, which may itself hold spaces and brackets.
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	const state, parent, resident = 0, 1, 21 // fields 3, 4 and 24
	if len(fields) <= resident || fields[state][0] == 'Z' {
		return status{}, false
	}
	var s status
	s.parent, _ = strconv.Atoi(string(fields[parent])) // the kernel writes only numbers here
	s.pages, _ = strconv.ParseInt(string(fields[resident]), 10, 64)
	return s, true
}
