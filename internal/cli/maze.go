package cli

import (
	"github.com/spf13/cobra"

	"clew/internal/pipeline"
)

const mazeUsage = "clew -c CLASSPATH -n CLASS -o DIR [flags]"

// mazeDefaults is all that sets MAZE's form apart. No other code asks which form was typed.
func mazeDefaults() *settings {
	s := sharedDefaults()
	s.Strategy, s.MaxDepth, s.Package, s.JUnit = "DFS", 200, new(""), 5
	s.Conventions = pipeline.Conventions{
		Replace: true, FlatOutput: true, PlainTests: true, NumberedTests: true, RecordEarlyFailure: true,
		PublicOnly: true, IgnoreAnnotations: true, IgnoreSteering: true, NoMocks: true,
		ShortStrings: true, NoPreconditions: true, PlainViolationNames: true, CoverageOfViolations: true,
	}
	return s
}

// newMAZE returns the command "clew" without its subcommands, which takes MAZE's command line.
func newMAZE(run Engine) *cobra.Command {
	s := mazeDefaults()
	cmd := &cobra.Command{
		Use: "clew", Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case s.version:
				return printVersion(cmd)
			case len(args) > 0:
				return strayArgument(cmd, args[0])
			case cmd.Flags().NFlag() == 0:
				return printText(cmd, overview)
			}
			if err := require(cmd, mazeUsage, "classpath", "class-name", "output-path"); err != nil {
				return err
			}
			s.Targets = []string{s.className}
			if s.Method == "all" { // MAZE's word for its default.
				s.Method = ""
			}
			return s.start(cmd, run)
		},
	}
	s.define(cmd.Flags())
	return cmd
}
