package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"clew/internal/java/javatest"
	"clew/internal/report"
)

// A session holds what the trials of one benchmark run share.
type session struct {
	opts     options
	scratch  string
	jdk      javatest.JDK
	subjects subjects
	tools    []tool
	judge    *judge
	pit      string // the directory of PIT's jars, if it is to run
}

// A trial is the result of one tool on one class.
type trial struct {
	class, tool string
	usage
	verdict
	reported  *report.Class // what the tool's run record says of the class; nil if it left none
	lines     int
	lengths   []int // of its tests
	mutants   counter
	survivors []pitMutant // that no test noticed
	log       string      // what explains the problems
}

// newSession finds every fault in the options before a budget is spent.
func newSession(ctx context.Context, opts options, scratch string) (*session, error) {
	s := &session{opts: opts, scratch: scratch}
	var err error
	s.jdk, err = chooseJDK(opts.jdk)
	if err != nil {
		return nil, err
	}
	s.subjects, err = loadSubjects(ctx, opts, s.jdk)
	if err != nil {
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
	if opts.mutation {
		s.pit, err = fetchPIT(ctx)
		if err != nil {
			return nil, err
		}
	}
	s.tools = append([]tool{clewTool(program, opts.seed, opts.clewArgs)}, opts.peers...)
	s.judge, err = newJudge(ctx, s.jdk, s.subjects, opts.seed, opts.runs, scratch)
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
		if _, _, err := s.generate(ctx, tool, s.subjects.classes[:1], 1, limitsFor(1, s.opts.grace)); err != nil {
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
func (s *session) generate(ctx context.Context, tool tool, targets []string, budget int, limit limits) (string, usage, error) {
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
	argv := tool.command(job{classpath: s.subjects.classpath, targets: targets, output: output, budget: budget})
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = environment(s.jdk), log, log
	u, err := measure(ctx, cmd, limit)
	return dir, u, err
}

// try runs and judges one trial. What the tool or its tests do wrong is a problem of the trial, not an error.
func (s *session) try(ctx context.Context, tool tool, class string) (trial, error) {
	dir, u, err := s.generate(ctx, tool, []string{class}, s.opts.budget, limitsFor(s.opts.budget, s.opts.grace))
	if err != nil {
		return trial{}, err
	}
	files, output, err := readOutput(dir)
	if err != nil {
		return trial{}, err
	}
	t := trial{class: class, tool: tool.name, usage: u, reported: readRecords(filepath.Join(dir, testsDir))[class]}
	if len(t.problems) > 0 || len(files) == 0 {
		t.log = lastLines(output, logLines)
	}
	t.noteRejections()
	if err := s.judgeSuite(ctx, &t, class, filepath.Join(dir, testsDir), files); err != nil {
		return trial{}, err
	}
	return t, s.keep(filepath.Join(tool.name, class), files, output)
}

// readOutput returns the sources that a tool wrote in a directory that generate returned, and what it printed.
func readOutput(dir string) (files map[string]string, output string, err error) {
	files, err = javatest.ReadSources(filepath.Join(dir, testsDir))
	if err != nil {
		return nil, "", err
	}
	log, err := os.ReadFile(filepath.Join(dir, toolLog))
	return files, string(log), err
}

// judgeSuite adds to t the verdict on files, which are the sources under dir.
func (s *session) judgeSuite(ctx context.Context, t *trial, class, dir string, files map[string]string) (err error) {
	for _, text := range files {
		for range strings.Lines(text) {
			t.lines++
		}
		t.lengths = append(t.lengths, testLengths(text)...)
	}
	t.verdict, err = s.judge.run(ctx, class, dir)
	if t.fault != "" {
		t.problems = append(t.problems, t.fault)
		t.log += firstLines(t.evidence, logLines)
	}
	if err != nil || s.pit == "" {
		return err
	}
	// A suite that is not acceptable kills nothing, but its class's mutants still count.
	if t.fault != "" {
		t.compiled = filepath.Join(s.scratch, "nothing")
	}
	return s.mutate(ctx, t)
}

// keep copies a run's sources and output to a subdirectory of -keep, if that was given.
func (s *session) keep(name string, files map[string]string, output string) error {
	if s.opts.keep == "" {
		return nil
	}
	dir := filepath.Join(s.opts.keep, name)
	return errors.Join(writeFiles(dir, files), writeFiles(dir, map[string]string{toolLog: output}))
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
