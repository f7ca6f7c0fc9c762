package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"clew/internal/javatest"
)

// A session holds what the trials of one benchmark run share.
type session struct {
	opts     options
	scratch  string
	jdk      javatest.JDK
	subjects subjects
	tools    []tool
	judge    *judge
}

// A trial is the result of one tool on one class.
type trial struct {
	class, tool string
	usage
	verdict
	lines int
	log   string // what explains the problems
}

// newSession finds every fault in the options before a budget is spent.
func newSession(ctx context.Context, opts options, scratch string) (*session, error) {
	s := &session{opts: opts, scratch: scratch}
	var err error
	if s.jdk, err = chooseJDK(opts.jdk); err != nil {
		return nil, err
	}
	if s.subjects, err = loadSubjects(opts, s.jdk); err != nil {
		return nil, err
	}
	if opts.keep != "" {
		if err := os.MkdirAll(opts.keep, 0o777); err != nil {
			return nil, fmt.Errorf("-keep: %w", err)
		}
	}
	program := opts.clew
	if program == "" {
		program, err = buildClew(ctx, scratch)
	} else {
		program, err = exec.LookPath(program)
	}
	if err != nil {
		return nil, err
	}
	s.tools = append([]tool{clewTool(program, opts.seed, opts.clewArgs)}, opts.peers...)
	s.judge, err = newJudge(ctx, s.jdk, s.subjects, opts.seed, scratch)
	return s, err
}

func chooseJDK(home string) (javatest.JDK, error) {
	if home != "" {
		return javatest.OpenJDK(home)
	}
	jdks, err := javatest.FindJDKs()
	if err != nil {
		return javatest.JDK{}, err
	}
	return jdks[0], nil
}

// warmUp runs each tool once and drops the result, so that the first class does not pay for filling caches.
func (s *session) warmUp(ctx context.Context) error {
	for _, tool := range s.tools {
		if _, _, err := s.generate(ctx, tool, s.subjects.classes[0], 1); err != nil {
			return err
		}
	}
	return nil
}

const (
	testsDir = "tests"
	toolLog  = "output.log"
)

// generate runs a tool in a new directory, which gets its tests and its log.
func (s *session) generate(ctx context.Context, tool tool, class string, budget int) (string, usage, error) {
	dir, err := os.MkdirTemp(s.scratch, "trial")
	if err != nil {
		return "", usage{}, err
	}
	output := filepath.Join(dir, testsDir)
	if err := os.Mkdir(output, 0o777); err != nil {
		return "", usage{}, err
	}
	// With a pipe in place of a file, the run would last as long as the last descendant that holds it.
	log, err := os.Create(filepath.Join(dir, toolLog))
	if err != nil {
		return "", usage{}, err
	}
	defer log.Close()
	argv := tool.command(job{classpath: s.subjects.classpath, class: class, output: output, budget: budget})
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = environment(s.jdk), log, log
	u, err := measure(ctx, cmd, limitsFor(budget, s.opts.grace))
	return dir, u, err
}

// try runs and judges one trial. What the tool or its tests do wrong is a problem of the trial, not an error.
func (s *session) try(ctx context.Context, tool tool, class string) (trial, error) {
	dir, u, err := s.generate(ctx, tool, class, s.opts.budget)
	if err != nil {
		return trial{}, err
	}
	t := trial{class: class, tool: tool.name, usage: u}
	files, err := javatest.ReadSources(filepath.Join(dir, testsDir))
	if err != nil {
		return trial{}, err
	}
	for _, text := range files {
		for range strings.Lines(text) {
			t.lines++
		}
	}
	output, err := os.ReadFile(filepath.Join(dir, toolLog))
	if err != nil {
		return trial{}, err
	}
	if len(t.problems) > 0 || len(files) == 0 {
		t.log = lastLines(string(output), logLines)
	}

	if t.verdict, err = s.judge.run(ctx, class, filepath.Join(dir, testsDir)); err != nil {
		return trial{}, err
	}
	if t.fault != "" {
		t.problems = append(t.problems, t.fault)
		t.log += firstLines(t.evidence, logLines)
	}
	if s.opts.keep != "" {
		files[toolLog] = string(output)
		err = writeFiles(filepath.Join(s.opts.keep, tool.name, class), files)
	}
	return t, err
}

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
