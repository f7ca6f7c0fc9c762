package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clew/internal/java/classfile"
	"clew/internal/pipeline/shard"
	"clew/internal/project"
	"clew/internal/project/buildtool"
)

// projectSettings are the flags of a run over many classes that the pipeline need not know of.
type projectSettings struct {
	reportDir   string
	json, force bool
}

// defineProject declares the flags of a run over many classes.
func (s *settings) defineProject(flags *pflag.FlagSet) {
	flags.Var(list(&s.Exclude, "PATTERNS", parseName), "exclude", "classes, packages or globs to leave out")
	flags.Var(text(&s.ChangedSince, "REF"), "changed-since", "only the classes that a change since this Git branch or commit can affect")
	flags.Var(seconds(&s.TotalBudget, "no budget"), "total-budget", "time for the whole run, shared among the classes")
	flags.Var(text(&s.RuntimeClasspath, "PATH"), "runtime-classpath", "further entries that the classes need to run, and that tests must not name")
	flags.Var(integer(&s.Release, 1, 2*classfile.MaxRelease), "release", "the Java version of the tests (default the subject's)")
	defineBuildArgs(flags, &s.BuildArgs)
	toggle(flags, &s.json, "json", "print the summary as JSON")
	s.defineSteering(flags)
	if s.isVerify {
		return
	}
	toggle(flags, &s.force, "force", "search a class again even if nothing has changed")
	toggle(flags, &s.Accept, "accept", "update the earlier tests that no longer pass or compile")
	flags.Var(text(&s.reportDir, "DIR"), "report", "write an HTML report, as DIR/index.html")
	flags.Var(value[shard.Spec]{
		field: &s.Shard, placeholder: "I/N", parse: func(text string) (shard.Spec, error) { return shard.Parse(text, os.Getenv) },
	}, "shard", "do only part I of N of the classes; auto reads a Slurm array's index, and auto/N a Kubernetes Job's")
}

func defineBuildArgs(flags *pflag.FlagSet, args *[]string) {
	flags.Var(value[[]string]{
		field: args, placeholder: "ARG", format: func([]string) string { return "" },
		parse: func(arg string) ([]string, error) { return append(*args, arg), nil },
	}, "build-arg", "an argument for Maven or Gradle, such as -Pci")
}

// checkProject takes the targets, and fills in the defaults that depend on other flags.
func (s *settings) checkProject(cmd *cobra.Command, usage string, targets []string) error {
	s.takeTargets(targets)
	if err := s.readProperty(); err != nil {
		return err
	}
	switch _, err := buildtool.Find("."); {
	case s.Classpath != "" && len(s.Targets) == 0:
		return fmt.Errorf("name a class, a package, a directory or a JAR\n  usage: %s", usage)
	case s.Classpath != "" || err != nil && len(s.Targets) > 0 && !slices.ContainsFunc(s.Targets, isName):
		if err := require(cmd, usage, "output-path"); err != nil && !s.isVerify {
			return err
		}
	case err != nil:
		return fmt.Errorf("missing --classpath (-c), and there is %w\n  run Clew in a Maven or Gradle project, or use: %s", err, usage)
	}
	if s.Verification.On && (s.reportDir != "" || s.Shard.Count > 0) {
		return errors.New("--report and --shard are for generated tests, not for verification\n  use --sarif or --json")
	}
	s.chooseLimits()
	s.Incremental = !s.force && !s.isVerify
	return nil
}

func (s *settings) takeTargets(targets []string) {
	s.Targets = targets
	if s.className != "" {
		s.Targets = append(s.Targets, s.className)
	}
}

// chooseLimits fills in the limits that depend on others. A clock, or a second thread, would make a run with a work bound unrepeatable.
func (s *settings) chooseLimits() {
	flags := s.flags
	if (s.MaxSteps > 0 || s.TotalBudget > 0) && !flags.Changed("time-budget") {
		s.Budget = 0
	} else if !flags.Changed("time-budget") {
		s.Patience = s.Budget * 2 / 5
	}
	if s.MaxSteps > 0 && s.Budget+s.TotalBudget == 0 && !flags.Changed("workers") && !s.isVerify {
		s.Workers = 1
	}
}

// isName reports whether a target is the name of a class, a package or a source file, which takes a classpath to find.
func isName(target string) bool {
	_, err := os.Stat(target)
	return err != nil && !project.IsArchive(target) || project.IsSource(target)
}
