package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"clew/internal/java/javatest"
)

const clewName = "clew"

// A job is what one run of a tool is asked for.
type job struct {
	classpath, output string
	targets           []string // one class, or for Clew alone several classes and packages
	budget            int      // seconds for each class
}

// A tool is a test generator.
type tool struct {
	name    string
	command func(job) []string
}

func clewTool(program string, seed int64, extra string) tool {
	return tool{clewName, func(j job) []string {
		flags := []string{"-c", j.classpath, "-o", j.output, "-b", strconv.Itoa(j.budget), "--seed", strconv.FormatInt(seed, 10)}
		return slices.Concat([]string{program, "generate"}, flags, strings.Fields(extra), j.targets)
	}}
}

// peerTool lets the shell read the command, but not the job: a class name may hold a $.
func peerTool(name, command string) tool {
	return tool{name, func(j job) []string {
		return []string{"sh", "-c", command + ` "$@"`, name, "-c", j.classpath, "-n", j.targets[0], "-o", j.output, "-b", strconv.Itoa(j.budget)}
	}}
}

func buildClew(ctx context.Context, dir string) (string, error) {
	program := filepath.Join(dir, "clew.exe") // Windows needs the suffix, and the others do not mind
	build := exec.CommandContext(ctx, "go", "build", "-o", program, "./cmd/clew")
	build.Dir = javatest.Root()
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build ./cmd/clew: %w\n%s", err, out)
	}
	return program, nil
}

// limits says when a process is late, and when it is given up.
type limits struct {
	late, kill time.Duration
	linger     time.Duration // for its descendants to end after it
}

// limitsFor lets a late tool finish within reason, because its tests are still worth measuring.
func limitsFor(budget int, grace time.Duration) limits {
	late := time.Duration(budget)*time.Second + grace
	return limits{late: late, kill: 5 * late, linger: 2 * time.Second}
}

// usage is what one run of a tool cost, and what went wrong.
type usage struct {
	wall     time.Duration
	memory   int64 // bytes; 0 where there is no /proc
	exitCode int   // -1 after a signal
	problems []string
}

const samplePeriod = 10 * time.Millisecond

// measure runs a command to its end, and leaves none of its descendants running.
func measure(ctx context.Context, cmd *exec.Cmd, limit limits) (usage, error) {
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return usage{}, err
	}
	var u usage
	exited := make(chan error)
	go func() {
		err := cmd.Wait()
		u.wall = time.Since(start)
		exited <- err
	}()

	tree := newTree(cmd.Process.Pid)
	ticker := time.NewTicker(samplePeriod)
	defer ticker.Stop()
	killed := false
	var exit error
	for running := true; running; {
		u.memory = max(u.memory, tree.sample())
		if ctx.Err() != nil || time.Since(start) > limit.kill {
			killed = true
			tree.kill()
			_ = cmd.Process.Kill() // for systems without /proc; it fails only if the process has ended
		}
		select {
		case exit = <-exited:
			running = false
		case <-ticker.C:
		}
	}

	u.exitCode = cmd.ProcessState.ExitCode()
	if killed {
		u.problems = append(u.problems, "killed after "+limit.kill.String())
	} else {
		if exit != nil {
			u.problems = append(u.problems, exit.Error())
		}
		if u.wall > limit.late {
			u.problems = append(u.problems, "overran")
		}
	}
	// Whatever lives on would take processor time from the next run.
	for end := time.Now().Add(limit.linger); tree.alive(); <-ticker.C {
		if time.Now().After(end) {
			u.problems = append(u.problems, "left a process running")
			tree.kill()
			break
		}
	}
	return u, ctx.Err()
}

// environment makes the JDK the one that a tool finds.
func environment(jdk javatest.JDK) []string {
	return append(os.Environ(), "JAVA_HOME="+jdk.Home, "PATH="+filepath.Join(jdk.Home, "bin")+listSeparator+os.Getenv("PATH"))
}
