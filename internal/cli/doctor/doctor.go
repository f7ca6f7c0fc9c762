// Package doctor tries out what Clew needs of a machine and of a project.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/logic/solve"
	"clew/internal/project"
	"clew/internal/project/buildtool"
	"clew/internal/testcase"
)

// A Grade says how a check went.
type Grade string

// With a Warning, Clew works less well. With a Fault, it does not work.
const (
	Good    Grade = "ok"
	Warning Grade = "warning"
	Fault   Grade = "fault"
)

// A Finding is the outcome of one check. The later lines of its text give the remedy.
type Finding struct {
	Grade         Grade
	Subject, Text string
}

func findingOf(subject, text string, err error, ifFailed Grade) Finding {
	if err != nil {
		return Finding{ifFailed, subject, err.Error()}
	}
	return Finding{Good, subject, text}
}

// Examine runs the checks one at a time, and yields the finding of each as soon as it has it.
func Examine(ctx context.Context, solverFlag string, buildArgs []string) iter.Seq[Finding] {
	return func(yield func(Finding) bool) {
		jdk, err := classpath.FindJDK()
		checks := []func() Finding{
			func() Finding {
				return findingOf("JDK", fmt.Sprintf("Java %d at %s", jdk.Version, jdk.Home), err, Fault)
			},
			func() Finding { return checkSolver(ctx, solverFlag) },
			checkCache,
		}
		if err == nil {
			checks = append(checks,
				func() Finding {
					return findingOf("JVM", "it runs tests, and its guard stops them from ending it", tryJVM(ctx, jdk), Fault)
				},
				func() Finding { return checkProject(ctx, jdk, buildArgs) })
		}
		for _, check := range checks {
			if !yield(check()) {
				return
			}
		}
	}
}

func tryJVM(ctx context.Context, jdk classpath.JDK) error {
	path, err := classpath.Open(jdk, "")
	if err != nil {
		return err
	}
	defer path.Close()
	worker := jvm.Start(jvm.Options{Path: path})
	defer worker.Close()
	call := func(class, name, desc string) testcase.Test {
		member := testcase.Member{Class: class, Name: name, Desc: desc, Static: true}
		return testcase.Test{Steps: []testcase.Step{{Kind: testcase.Call, Member: member, Args: []testcase.Value{testcase.Int(-3)}}}}
	}
	outcomes, err := worker.Replay(ctx, []testcase.Test{call("java/lang/Math", "abs", "(I)I"), call("java/lang/System", "exit", "(I)V")}, jvm.ReplayOptions{})
	if err == nil && (!outcomes[0].Value.Equal(testcase.Int(3)) || outcomes[1].Kind != testcase.Blocked) {
		err = fmt.Errorf("Math.abs(-3) %s, and System.exit %s\n  set JAVA_HOME to another JDK", outcomes[0], outcomes[1])
	}
	return err
}

func checkSolver(ctx context.Context, flag string) Finding {
	path, err := solve.Find(flag)
	if err != nil {
		return findingOf("solver", "", err, Fault)
	}
	if path == "" {
		return Finding{Warning, "solver", "none, so hard conditions stay undecided\n  install Z3 (sudo apt install z3, or brew install z3), or name it with --solver PATH"}
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, solve.Arguments(path)...)
	cmd.WaitDelay = time.Second
	cmd.Stdin = strings.NewReader("(set-logic QF_BV)(declare-const x (_ BitVec 8))(assert (= (bvmul x #x03) #x07))(check-sat)(get-info :version)(exit)\n")
	output, _ := cmd.Output() // The answer is what counts.
	answer, version, _ := strings.Cut(string(output), "\n")
	if strings.TrimSpace(answer) != "sat" {
		return Finding{Warning, "solver", path + " gave no right answer to a simple query\n  install it again, or name another with --solver PATH"}
	}
	return Finding{Good, "solver", path + ", version " + strings.Trim(strings.TrimPrefix(strings.TrimSpace(version), "(:version"), ` ")`)}
}

func checkCache() Finding {
	dir, err := jvm.CacheDir()
	if err != nil || project.Prepare(dir) != nil {
		err = fmt.Errorf("%q is not writable, so every run starts slowly\n  set CLEW_CACHE to a writable directory", dir)
	}
	return findingOf("cache", dir, err, Warning)
}

func checkProject(ctx context.Context, jdk classpath.JDK, buildArgs []string) Finding {
	var warnings strings.Builder
	log := slog.New(onlyWarnings{&warnings})
	build, err := buildtool.Describe(ctx, ".", buildArgs, jdk, log)
	if errors.Is(err, buildtool.ErrNoProject) {
		here, _ := os.Getwd() // Describe has used it.
		return Finding{Good, "project", "none at " + here + "; there, give --classpath and --output-path"}
	}
	var modules []buildtool.Module
	if err == nil {
		modules, err = build.Compiled(false, log)
	}
	if err != nil {
		return findingOf("project", "", err, Fault)
	}
	finding := Finding{Good, "project", build.Name + " at " + build.Root}
	for _, m := range modules {
		junit, err := m.JUnit()
		if err := cmp.Or(err, junit.Refusal); err != nil && !junit.TestNG {
			log.Warn(err.Error())
			continue
		}
		finding.Text += fmt.Sprintf("\n%s: %d classpath entries, %s, Java %d, tests in %s", m.Name, len(m.Classpath), junit, m.JDK.Version, m.Tests)
	}
	buildtool.Caveats(modules, log)
	finding.Text += warnings.String()
	if warnings.Len() > 0 {
		finding.Grade = Warning
	}
	return finding
}

// onlyWarnings is a log that collects the messages of warnings.
type onlyWarnings struct{ text *strings.Builder }

func (onlyWarnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (h onlyWarnings) WithAttrs([]slog.Attr) slog.Handler             { return h }
func (h onlyWarnings) WithGroup(string) slog.Handler                  { return h }

func (h onlyWarnings) Handle(_ context.Context, record slog.Record) error {
	h.text.WriteString("\n" + record.Message)
	return nil
}
