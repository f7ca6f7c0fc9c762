package main

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"clew/internal/java/javatest"
)

var (
	//go:embed judge/Judge.java
	judgeSource string
	//go:embed judge/Coverage.java
	coverageSource string
	//go:embed judge/Census.java
	censusSource string
)

// A counter is one of JaCoCo's.
type counter struct{ covered, total int }

// A missedLine is a source line with a branch that no test took.
type missedLine struct {
	file     string
	number   int
	branches counter
}

// A verdict is what the judge found out about one suite.
type verdict struct {
	branches, instructions counter
	missed                 []missedLine
	passed, failed         int
	fault                  string // why the suite is not acceptable, or ""
	compiled               string // the directory of the suite's classes
	evidence               string // what javac and the tests printed
}

// A judge compiles, runs and measures suites in one JVM, which makes each cost a fraction of a JVM's start.
// Judge.java describes the protocol. After a suite that ends the JVM, hangs or leaves a thread, the next gets a new one.
type judge struct {
	argv     []string
	dir      string
	timeout  time.Duration      // for one suite
	untested map[string]verdict // by class: the denominators, which hold even if a suite never finishes

	jvm      *exec.Cmd // nil if none runs
	requests io.Writer
	replies  *bufio.Scanner
}

// buildJudge returns the classpath of the programs in judge/.
func buildJudge(jdk javatest.JDK) (string, error) {
	runner, runnerErr := jdk.RunnerClasspath()
	agent, agentErr := javatest.FindJar("jacoco-agent")
	analyzer, analyzerErr := javatest.FindJar("jacoco-cli")
	if err := errors.Join(runnerErr, agentErr, analyzerErr); err != nil {
		return "", err
	}
	libraries := strings.Join([]string{runner, agent, analyzer}, listSeparator)
	sources := map[string]string{"Judge.java": judgeSource, "Coverage.java": coverageSource, "Census.java": censusSource}
	classes, err := jdk.Build(sources, "-cp", libraries)
	return classes + listSeparator + libraries, err
}

// judgeFlags make a JVM start quickly, and keep its own messages off standard output, which carries the replies.
func judgeFlags() []string {
	return []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable"}
}

func newJudge(ctx context.Context, jdk javatest.JDK, s subjects, seed int64, runs int, scratch string) (*judge, error) {
	classpath, err := buildJudge(jdk)
	if err != nil {
		return nil, err
	}
	runner, runnerErr := jdk.RunnerClasspath()
	agent, agentErr := javatest.FindJar("jacoco-agent")
	if err := errors.Join(runnerErr, agentErr); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(scratch, "judge")
	if err != nil {
		return nil, err
	}
	j := &judge{dir: dir, timeout: 2*time.Minute + time.Duration(runs-1)*10*time.Second, untested: map[string]verdict{}}
	j.argv = slices.Concat([]string{jdk.Tool("java"), "-ea"}, judgeFlags(), []string{
		"-javaagent:" + agent + "=output=none,includes=" + strings.Join(s.classes, "*:") + "*",
		"-cp", classpath,
		"clew.bench.Judge", s.classpath, runner, strconv.FormatInt(seed, 10), strconv.Itoa(runs),
	})
	for _, class := range s.classes {
		v, err := j.ask(ctx, class, "")
		if err == nil && v.fault != "" {
			err = fmt.Errorf("cannot measure %s on the classpath %s: %s\n%s", class, s.classpath, v.fault, v.evidence)
		}
		if err != nil {
			j.stop()
			return nil, err
		}
		j.untested[class] = v
	}
	return j, nil
}

// run judges the suite whose sources are under dir.
func (j *judge) run(ctx context.Context, class, dir string) (verdict, error) {
	v, err := j.ask(ctx, class, dir)
	if v.instructions.total == 0 {
		u := j.untested[class]
		v.branches, v.instructions, v.missed = u.branches, u.instructions, u.missed
	}
	return v, err
}

func (j *judge) ask(ctx context.Context, class, dir string) (verdict, error) {
	if j.jvm == nil {
		if err := j.start(); err != nil {
			return verdict{}, err
		}
	}
	limited, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()
	process := j.jvm.Process
	defer context.AfterFunc(limited, func() { _ = process.Kill() })() // Kill fails only if the JVM has ended

	fmt.Fprintf(j.requests, "%s\t%s\n", class, dir) // if the JVM has ended, reading will show it
	v, ending := readVerdict(j.replies)
	if ending != "done" {
		j.stop()
	}
	if ending == "" {
		v.fault = "tests ended the JVM"
		if limited.Err() != nil {
			v.fault = "tests hang"
		}
	}
	evidence, err := os.ReadFile(j.logPath())
	v.evidence = string(evidence)
	return v, errors.Join(err, os.Truncate(j.logPath(), 0), ctx.Err())
}

// readVerdict also returns the reply's last line, which is "" if the JVM ended before that.
func readVerdict(replies *bufio.Scanner) (v verdict, ending string) {
	for replies.Scan() {
		kind, rest, _ := strings.Cut(replies.Text(), " ")
		var err error
		switch kind {
		case "coverage":
			_, err = fmt.Sscan(rest, &v.branches.covered, &v.branches.total, &v.instructions.covered, &v.instructions.total)
		case "missed":
			var m missedLine
			_, err = fmt.Sscan(rest, &m.number, &m.branches.covered, &m.branches.total, &m.file)
			v.missed = append(v.missed, m)
		case "tests":
			_, err = fmt.Sscan(rest, &v.passed, &v.failed)
		case "compiled":
			v.compiled = rest
		case "fault":
			v.fault = rest
		case "done", "spoiled":
			return v, kind
		}
		if err != nil {
			v.fault = fmt.Sprintf("unreadable reply %q", replies.Text())
		}
	}
	return v, ""
}

func (j *judge) logPath() string { return j.dir + ".log" }

func (j *judge) start() error {
	log, err := os.OpenFile(j.logPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer log.Close()
	jvm := exec.Command(j.argv[0], j.argv[1:]...)
	jvm.Dir, jvm.Stderr = j.dir, log
	requests, requestsErr := jvm.StdinPipe()
	replies, repliesErr := jvm.StdoutPipe()
	if err := errors.Join(requestsErr, repliesErr); err != nil {
		return err
	}
	if err := jvm.Start(); err != nil {
		return err
	}
	j.jvm, j.requests, j.replies = jvm, requests, bufio.NewScanner(replies)
	return nil
}

func (j *judge) stop() {
	if j.jvm != nil {
		_ = j.jvm.Process.Kill() // it may have ended already
		_ = j.jvm.Wait()         // and its exit status is that of the kill
		j.jvm = nil
	}
}
