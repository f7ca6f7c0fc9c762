package main

import (
	"bufio"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"
)

func TestMeasureNamesTheProblem(t *testing.T) {
	for script, c := range map[string]struct {
		limit limits
		want  []string
	}{
		"true":             {limits{late: time.Hour, kill: time.Hour}, nil},
		"exit 4":           {limits{late: 0, kill: time.Hour}, []string{"exit status 4", "overran"}},
		"exec sleep 86400": {limits{late: 0, kill: time.Millisecond}, []string{"killed after 1ms"}},
	} {
		u, err := measure(t.Context(), exec.Command("sh", "-c", script), c.limit)
		if err != nil || !slices.Equal(u.problems, c.want) {
			t.Errorf("%s: got %q, %v; want %q", script, u.problems, err, c.want)
		}
	}
}

func TestTreeFollowsDescendantsInOtherGroups(t *testing.T) {
	// Each of two children holds 20 MB in a variable, in a session of its own. Their parent ends with its input.
	const child = `setsid sh -c 'held=$(head -c 20000000 /dev/zero | tr "\0" x); echo ready; sleep 86400; echo "$held"' & `
	cmd := exec.Command("sh", "-c", child+child+"read line; true")
	output, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	cmd.Stdout = writer
	input, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(output)
	for range 2 {
		if !lines.Scan() {
			t.Fatal("the children did not start")
		}
	}

	tree := newTree(cmd.Process.Pid)
	tree.sample()
	if got := tree.sample(); got < 40e6 || tree.members[os.Getpid()] {
		t.Errorf("want both children's memory and not this test's, got %d bytes", got)
	}
	if err := input.Close(); err != nil {
		t.Error(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
	if !tree.alive() {
		t.Error("the orphans left the tree")
	}
	for tree.alive() {
		tree.kill()
	}
}
