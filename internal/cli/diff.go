package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"clew/internal/pipeline"
	"clew/internal/project"
	"clew/internal/report"
)

const (
	diffUsage    = "clew diff REVISION [flags] [TARGET...]"
	diffOldUsage = "clew diff --old OLD_CLASSPATH -c NEW_CLASSPATH [flags] [TARGET...]"
)

const diffHelp = `Compare two versions of some classes, and show the inputs on which they behave differently.
Each method that the change can reach ends as differs, same or bounded. The exit code is 10 if any differs.
In a Maven or Gradle project, Clew compares a Git revision with the working tree, and builds what it needs elsewhere.

Usage:
  ` + diffUsage + `
  ` + diffOldUsage + `

Examples:
  clew diff HEAD
  clew diff origin/main... --markdown comment.md      (since this branch left origin/main)
  clew diff --old old/classes -c target/classes -o src/test/java com.example.Cart
  clew diff library-1.0.jar library-1.1.jar
`

// notForDiff lists the flags of verify that mean nothing in a comparison, which has a search of its own.
var notForDiff = strings.Fields("changed-since verification max-violations error-type-to-find property " + strategyFlags + " " + exportFlags)

// comparedMemory multiplies the default limit on memory, since a comparison has two classpaths and several machines for each.
const comparedMemory = 3

// diffSettings are those of "clew diff".
type diffSettings struct {
	*settings
	markdown string
}

func newDiff() *cobra.Command {
	s := &diffSettings{settings: projectDefaults()}
	s.MaxMemory *= comparedMemory
	s.isVerify, s.Verification.On = true, true
	cmd := &cobra.Command{Use: "diff", Short: "Show how two versions behave differently", Long: diffHelp}
	flags := cmd.Flags()
	flags.Var(text(&s.Comparison.OldClasspath, "PATH"), "old", "the classpath of the old version, in place of a revision")
	flags.Var(text(&s.markdown, "FILE"), "markdown", "write a summary, for a pull request's comment")
	toggle(flags, &s.Comparison.AllMethods, "all-methods", "also compare the methods whose code is unchanged, as after a change to a resource")
	s.define(flags)
	flags.Lookup("output-path").Usage = "directory that receives a test for each difference"
	flags.Lookup("sarif").Usage = "write the differences as SARIF, for code review"
	flags.Lookup("fail-on-bounded").Usage = "exit with 11 if no method differs, but one is not proved the same"
	for _, name := range notForDiff {
		flags.Lookup(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if s.version {
			return printVersion(cmd)
		}
		if err := s.check(cmd, args); err != nil {
			return err
		}
		return s.compare(cmd)
	}
	return cmd
}

// check tells the versions from the targets, and refuses what cannot be compared.
func (s *diffSettings) check(cmd *cobra.Command, args []string) error {
	const usage = "\n  usage: " + diffUsage + "\n  or: " + diffOldUsage
	old := &s.Comparison.OldClasspath
	switch {
	case *old != "" && s.Classpath == "":
		return errors.New("--old needs --classpath (-c), for the new version" + usage)
	case *old == "" && s.Classpath != "":
		return errors.New("--classpath (-c) needs --old, for the old version; with a revision, the build gives both" + usage)
	case *old != "":
	case len(args) > 1 && project.IsArchive(args[0]) && project.IsArchive(args[1]):
		*old, s.Classpath, args = args[0], args[1], args[2:]
	case len(args) == 0 || args[0] == "":
		return errors.New("name the Git revision to compare with, such as HEAD or origin/main" + usage)
	default:
		s.Comparison.Revision, args = args[0], args[1:]
	}
	if i := slices.IndexFunc(notForDiff, s.flags.Changed); i >= 0 {
		return fmt.Errorf("--%s has no meaning for clew diff\n  leave it out", notForDiff[i])
	}
	s.takeTargets(args)
	s.chooseLimits()
	if err := s.checkRun(cmd); err != nil {
		return err
	}
	return checkReportFile("markdown", s.markdown, "clew.md")
}

// compare carries out the comparison. It writes the reports even after a failure, so that none from an earlier run stays.
func (s *diffSettings) compare(cmd *cobra.Command) error {
	opts, stdout, finish, err := s.watch(cmd, "stopping to report what is found so far")
	if err != nil {
		return err
	}
	summary := report.NewSummary(stdout)
	if s.json || s.logLevel == levelOff {
		summary = report.NewSummary(io.Discard)
	}
	summary.Complete, summary.Colour = s.logLevel <= slog.LevelDebug, wantsColour(cmd.OutOrStdout())
	opts.Comparison.Report = summary.AddDiff
	diff, failure := pipeline.Diff(cmd.Context(), opts)
	failure = finish(failure)

	err = errors.Join(failure, summary.FinishDiff(diff, failure), writeSARIF(s.sarif, report.SARIF{Diff: diff, WithBounded: s.failOnBounded, Successful: failure == nil}))
	if s.markdown != "" {
		err = errors.Join(err, project.WriteFile(s.markdown, diff.Markdown(failure)))
	}
	if s.json {
		text, jsonErr := diff.JSON(err)
		err = errors.Join(err, jsonErr, printText(cmd, string(text)))
	}
	switch {
	case err != nil:
		return runError{err}
	case len(diff.With(report.Differs)) > 0:
		return exitChanged
	case len(diff.With(report.Bounded)) > 0 && s.failOnBounded:
		return exitBounded
	}
	return nil
}
