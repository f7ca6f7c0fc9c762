package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clew/internal/cli/mcp"
	"clew/internal/pipeline"
)

const mcpUsage = "clew mcp [flags] [DIR]"

const mcpHelp = `Serve coding agents over the Model Context Protocol, on standard input and output.
The tools are write_tests, reach_line, verify and diff. They work on the Maven or Gradle project in DIR, by default
the working directory, and write only to its directory of tests. The flags apply to every call; paths in them start from DIR.

Usage:
  ` + mcpUsage + `

Examples:
  claude mcp add clew -- clew mcp
  clew mcp --build-arg=-Pci ~/shop
  clew mcp -c target/classes -o src/test/java
`

// mcpFlags are those of "clew generate" that describe the project or the machine, and not one call.
const mcpFlags = "classpath runtime-classpath output-path build-arg exclude junit-version release config jvm-arg never-call " +
	"seed workers max-steps max-memory solver log-level cpu-profile help"

func newMCP(run Engine) *cobra.Command {
	s := projectDefaults()
	s.MaxMemory *= comparedMemory
	s.define(pflag.NewFlagSet("generate", pflag.ContinueOnError))
	cmd := &cobra.Command{Use: "mcp", Short: "Serve coding agents over the Model Context Protocol", Long: mcpHelp}
	cmd.Flags().SortFlags = false
	for _, name := range strings.Fields(mcpFlags) {
		cmd.Flags().AddFlag(s.flags.Lookup(name))
	}
	var old string
	cmd.Flags().Var(text(&old, "PATH"), "old", "with --classpath, the classpath that the tool diff takes for the old version")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 1:
			return fmt.Errorf("unexpected argument %q\n  usage: %s", args[1], mcpUsage)
		case s.Classpath != "" && s.Output == "":
			return require(cmd, mcpUsage, "output-path")
		case old != "" && s.Classpath == "":
			return errors.New("--old needs --classpath (-c), for the new version\n  in a project, leave out both: the tool diff takes a Git revision")
		case len(args) == 1:
			if err := os.Chdir(args[0]); err != nil {
				return fmt.Errorf("cannot work in %q: %w\n  name the project's directory", args[0], errors.Unwrap(err))
			}
		}
		s.chooseLimits()
		s.Incremental, s.Version, s.Log = true, Version, slog.New(newLogHandler(cmd.ErrOrStderr(), s.logLevel))
		stopProfile, err := startProfiles(s.cpuProfile, "")
		if err != nil {
			return runError{err}
		}
		s.Log.Info("waiting for an MCP client on standard input")
		server := &mcp.Server{Options: s.Options, OldClasspath: old, Run: run, Diff: pipeline.Diff}
		if err := errors.Join(server.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout()), stopProfile()); err != nil {
			return runError{err}
		}
		return nil
	}
	return cmd
}
